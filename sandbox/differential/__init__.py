"""Runs two versions of a skill in the same worlds, and looks for one that parts them."""
