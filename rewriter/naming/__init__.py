"""Names and descriptions for what a refactor creates."""
