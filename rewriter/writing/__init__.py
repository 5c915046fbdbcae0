"""Turns a match into source text, as edits to the code that is there."""
