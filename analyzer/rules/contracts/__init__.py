"""Misused contracts."""
