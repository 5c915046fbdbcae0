"""The learning method. `loop.py` is one iteration; nothing here knows a game."""
