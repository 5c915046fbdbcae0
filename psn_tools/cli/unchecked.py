"""The flag that admits code which the sandbox cannot try."""

from __future__ import annotations

import click

HOW_TO_ADMIT = "To admit what is unchecked, pass --allow-unchecked."

unchecked_option = click.option(
    "--refuse-unchecked/--allow-unchecked",
    default=None,
    help="What becomes of code that the sandbox cannot try.  [default: refuse]",
)
