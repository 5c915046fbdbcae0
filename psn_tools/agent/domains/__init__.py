"""The games that the agent can learn."""
