"""Mindcraft and its forks: a checkout, and the bodies that a model writes for it."""
