"""The `psn` command: one module for each subcommand."""
