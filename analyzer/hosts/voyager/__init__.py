"""Voyager and its forks: scripts in one scope, over a few primitives."""
