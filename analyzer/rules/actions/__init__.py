"""Whether the bot is ready for an action: near enough, with the right item, and not busy."""
