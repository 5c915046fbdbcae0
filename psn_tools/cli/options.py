"""The arguments and flags that several commands share."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from analyzer.hosts.linkers import LINKINGS
from analyzer.hosts.registry import host_names, profile
from psn_tools.libraries.formats.reading import open_library
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings, find_settings
from psn_tools.text.terminal import printable

Command = Callable[..., Any]
PATH = click.Path(path_type=Path)

_SETTING_KEYS = ("host", "game_version", "helpers", "linking", "seed")
_SETTING_FLAGS = (
    click.option(
        "--host",
        metavar="|".join(host_names()),
        help="The program that loads the library.  [default: detected]",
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
            path = values[near][0] if isinstance(values[near], tuple) else values[near]
            path = values.get("stdin_filename") or path
            return command(settings=settings_for(path, **flags), **values)

        decorated: Command = with_settings
        for flag in reversed(_SETTING_FLAGS):
            decorated = flag(decorated)
        return decorated

    return decorate


def library_argument(command: Command) -> Command:
    """Adds LIB and the shared flags, and passes `stored` and `settings`."""

    @wraps(command)
    def with_library(lib: Path, settings: Settings, **values: Any) -> Any:
        return command(stored=opened(lib, settings), settings=settings, **values)

    return click.argument("lib", type=PATH)(settings_options("lib")(with_library))


def settings_for(path: Path, **flags: Any) -> Settings:
    """Names the settings file, if it says anything that the flags do not override."""
    found = find_settings(path)
    settings = found.overridden(**flags)
    if in_force := [key for key in found.keys if flags.get(key.replace("-", "_")) in (None, ())]:
        tell(f"Settings from {found.file}: {', '.join(in_force)}.")
    return settings


def opened(path: Path, settings: Settings) -> StoredLibrary:
    stored = open_library(path, settings)
    for note in stored.notes:
        tell(note)
    profile(stored.library.host).require(str(click.get_current_context().command.name))
    return stored


def is_given(parameter: str) -> bool:
    """Whether the running command got this flag."""
    return click.get_current_context().params.get(parameter) is not None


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
    # A CI runner finds "##[" anywhere in a line. Escaped, it is the same JSON.
    click.echo(re.sub(r"#(?=#(?:vso)?\[)", r"\\u0023", json.dumps(value, indent=2)))


def tell(message: str) -> None:
    click.echo(printable(message), err=True)
