"""The Programmatic Skill Network agent."""
