"""The Programmatic Skill Network agent. `loop.py` is the method; nothing here knows a game."""
