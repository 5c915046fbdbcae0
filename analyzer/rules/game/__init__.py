"""Facts of the game. On a host without game data these rules find nothing."""
