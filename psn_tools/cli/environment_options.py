"""The flags that say where skills run."""

from __future__ import annotations

from dataclasses import fields
from functools import wraps
from typing import Any

import click
from click.core import ParameterSource

from analyzer.errors import PsnError
from psn_tools.cli.options import Command
from psn_tools.games import ENVIRONMENTS, Connection

_FLAGS = (
    click.option(
        "--env", type=click.Choice(ENVIRONMENTS), help="Where skills run.  [default: sandbox]"
    ),
    click.option(
        "--server",
        metavar="HOST:PORT",
        default=Connection.server,
        show_default=True,
        help="For --env minecraft: the server to join.",
    ),
    click.option(
        "--username", default=Connection.username, show_default=True, help="The bot's name."
    ),
    click.option(
        "--auth",
        type=click.Choice(["offline", "microsoft"]),
        default=Connection.auth,
        show_default=True,
        help="How the bot signs in.",
    ),
    click.option(
        "--time-limit",
        metavar="SECONDS",
        type=click.FloatRange(0, min_open=True),
        default=Connection.time_limit,
        show_default=True,
        help="When a skill on a real bot is stopped.",
    ),
)


def environment_options(command: Command) -> Command:
    """Passes `env`, None unless it is given, and `joining`: the given fields of `Connection`."""

    @wraps(command)
    def with_connection(**values: Any) -> Any:
        source = click.get_current_context().get_parameter_source
        flags = {each.name: values.pop(each.name) for each in fields(Connection)}
        given = {name: flags[name] for name in flags if source(name) != ParameterSource.DEFAULT}
        return command(joining=given, **values)

    decorated: Command = with_connection
    for flag in reversed(_FLAGS):
        decorated = flag(decorated)
    return decorated


def require_minecraft(env: str | None, joining: dict[str, Any]) -> None:
    """Refuse the flags of a real bot where no real bot runs."""
    if joining and env != "minecraft":
        flag = next(iter(joining)).replace("_", "-")
        raise PsnError(f"--{flag} is for a real bot; add --env minecraft, or leave it out")
