"""The values that all parts of the agent share."""
