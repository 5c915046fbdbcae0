"""Chooses a task, and the skills that should do it."""
