"""Cheats and escapes."""
