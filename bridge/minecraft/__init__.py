"""A real Mineflayer bot, in a Node process of its own."""
