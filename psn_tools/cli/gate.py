"""`psn gate`."""

from __future__ import annotations

import re
import sys
from typing import BinaryIO

import click

from analyzer.errors import PsnError
from psn_tools.cli.options import echo_json, format_option, is_given, library_argument, tell
from psn_tools.cli.unchecked import HOW_TO_ADMIT, unchecked_option
from psn_tools.gate.gate import Gate, gate_settings
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.formats.writing import write_in_place
from psn_tools.libraries.inputs import MAX_TEXT_BYTES, decode, read_stream
from psn_tools.libraries.settings import Settings
from psn_tools.libraries.world_files import checked_world
from psn_tools.text.terminal import hint
from psn_tools.tools.execution.inputs import read_arguments, read_world
from psn_tools.tools.gating import verdict_as_json, verdict_as_text
from sandbox.world import World


@click.command("gate")
@library_argument
@click.argument("file", type=click.File("rb"))
@click.option("--preserve", is_flag=True, help="The edit must behave as the old version did.")
@click.option("--apply", is_flag=True, help="Write an accepted edit to the library.")
@click.option(
    "--skill",
    "skills",
    multiple=True,
    metavar="NAME",
    help="A skill that the reply is meant to write.  [default: its main function]",
)
@click.option("--description", default="", help="The description to store with --apply.")
@click.option(
    "--world", metavar="FILE|JSON", help="Also try it from here: a world, or a Voyager event file."
)
@click.option(
    "--goal", "goals", multiple=True, metavar="ITEM=N", help="What the bot must then end up with."
)
@click.option("--args", metavar="JSON", default="[]", help="Its arguments there, as a list.")
@unchecked_option
@format_option()
def command(
    stored: StoredLibrary,
    settings: Settings,
    file: BinaryIO,
    preserve: bool,
    apply: bool,
    skills: tuple[str, ...],
    description: str,
    world: str | None,
    goals: tuple[str, ...],
    args: str,
    refuse_unchecked: bool | None,
    output_format: str,
) -> None:
    """Judge a new or edited skill.

    FILE holds code, or a model's whole reply; - reads standard input.

    \b
    Example:
      psn gate ckpt/skill reply.md
      psn gate ckpt/skill tidier.js --preserve --apply
      psn gate ckpt/skill reply.md --world ckpt/events/last --goal furnace=1
    """
    if description and apply and not stored.keeps_descriptions:
        raise PsnError(f"{stored.path}: scripts have no place for a --description; use a comment")
    source = getattr(file, "name", "standard input")
    reply = decode(read_stream(file, source, MAX_TEXT_BYTES), source)
    with Gate(stored.library, **gate_settings(settings, refuse_unchecked)) as gate:
        verdict = gate.check(
            reply,
            preserve=preserve,
            skills=skills,
            description=description,
            world=None if world is None else _start(world, settings.seed),
            goal=dict(map(_goal, goals)),
            args=read_arguments(args),
        )
        written = write_in_place(stored, gate.accept(verdict)) if apply and verdict.accepted else []
    if output_format == "json":
        echo_json(verdict_as_json(verdict))
    else:
        click.echo(verdict_as_text(verdict, stored.library))
    if verdict.unchecked and not verdict.accepted:
        tell(HOW_TO_ADMIT)
    if not skills and any(each.rule == "replaces-function" for each in verdict.findings):
        tell("If the reply is meant to edit several skills, name each with --skill.")
    if written:
        tell(f"Written. {hint('undo', stored.path)} takes it back.")
    elif apply and verdict.accepted:
        tell("The library has this code already.")
    sys.exit(0 if verdict.accepted else 1)


def _start(world: str, seed: int) -> World:
    value = read_world(world, seed)
    return checked_world(value | {"seed": seed} if is_given("seed") else value, "--world")


def _goal(text: str) -> tuple[str, int]:
    if not (match := re.fullmatch(r"(?:minecraft:)?(\w+)(?:=([0-9]{1,9}))?", text)):
        raise PsnError(f"--goal takes ITEM=N, such as furnace=1, not {text!r}")
    return match[1], int(match[2] or 1)
