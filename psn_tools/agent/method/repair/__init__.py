"""Blames and patches skills after a failure."""
