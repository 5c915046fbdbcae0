"""A run on disk: one SQLite file."""
