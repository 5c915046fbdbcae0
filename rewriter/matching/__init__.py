"""Which code is the same, and in what it differs."""
