"""The arguments and flags that several commands share."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from analyzer.hosts.linkers import LINKINGS
from psn_tools.libraries.formats.reading import open_library
from psn_tools.libraries.settings import Settings, find_settings

Command = Callable[..., Any]
PATH = click.Path(path_type=Path)

_SETTING_KEYS = ("host", "game_version", "helpers", "linking", "seed")
_SETTING_FLAGS = (
    click.option(
        "--host",
        metavar="voyager|psn|crafter",
        help="The program that loads the library.  [default: by the library's form]",
    ),
    click.option(
        "--game-version", metavar="VERSION", help="Minecraft's version.  [default: the host's]"
    ),
    click.option(
        "--helpers",
        type=PATH,
        multiple=True,
        help="JavaScript that your host loads beside the library: a file or a folder.",
    ),
    click.option(
        "--linking",
        type=click.Choice(LINKINGS),
        help="Whether your host loads the files together, or one at a time.",
    ),
    click.option("--seed", type=int, help="Seeds every random choice.  [default: 0]"),
)


def settings_options(near: str) -> Callable[[Command], Command]:
    """Adds the shared flags, and passes `settings`, looked up from the path argument `near`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_settings(**values: Any) -> Any:
            flags = {key: values.pop(key) for key in _SETTING_KEYS}
            return command(settings=find_settings(values[near]).overridden(**flags), **values)

        decorated: Command = with_settings
        for flag in reversed(_SETTING_FLAGS):
            decorated = flag(decorated)
        return decorated

    return decorate


def library_argument(command: Command) -> Command:
    """Adds LIB and the shared flags, and passes `stored` and `settings`."""

    @wraps(command)
    def with_library(lib: Path, settings: Settings, **values: Any) -> Any:
        return command(stored=open_library(lib, settings), settings=settings, **values)

    return click.argument("lib", type=PATH)(settings_options("lib")(with_library))


def format_option(*more: str) -> Callable[[Command], Command]:
    """Adds `--format text|json` with any more choices, and passes `output_format`."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(["text", "json", *more]),
        default="text",
        show_default=True,
        help="How to print the result.",
    )


def echo_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))
