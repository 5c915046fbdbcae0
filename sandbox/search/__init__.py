"""Finds the worlds and arguments that take a skill down each of its branches."""
