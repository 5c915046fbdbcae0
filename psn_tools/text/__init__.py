"""Text for terminals and prompts."""
