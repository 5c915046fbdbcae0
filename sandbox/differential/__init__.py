"""Runs two versions of a skill in the same worlds, and looks for one in which they differ."""
