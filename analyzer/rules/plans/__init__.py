"""Whether what a skill checks and fetches is enough for what it then does."""
