"""`python -m psn_tools` is the `psn` command."""

from psn_tools.cli.main import main

main(prog_name="psn")
