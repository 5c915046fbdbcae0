"""What a skill does in the game, in which order and to what, read from the host's roles."""
