"""`psn run`."""

from __future__ import annotations

import sys
from contextlib import closing
from dataclasses import replace
from typing import Any

import click

from analyzer.errors import PsnError
from analyzer.hosts.registry import profile
from analyzer.program import Program
from psn_tools.cli.environment_options import environment_options, require_minecraft
from psn_tools.cli.options import echo_json, format_option, is_given, library_argument, tell
from psn_tools.cli.unchecked import HOW_TO_ADMIT, unchecked_option
from psn_tools.games import Connection, open_environment
from psn_tools.gate.gate import gate_settings, vet
from psn_tools.gate.verdict import Verdict
from psn_tools.libraries.formats.reading import open_library
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.inputs import parse_json
from psn_tools.libraries.settings import Settings
from psn_tools.libraries.world_files import checked_world
from psn_tools.text.terminal import printable
from psn_tools.text.wording import describe_counts
from psn_tools.tools.execution import running
from psn_tools.tools.execution.inputs import read_arguments, read_world
from sandbox.runs import Run
from sandbox.world import World


@click.command("run")
@library_argument
@click.argument("skill")
@click.option("--args", metavar="JSON", default="[]", help="The arguments after `bot`, as a list.")
@click.option("--inventory", metavar="JSON", help='What the bot starts with: {"oak_log": 3}.')
@click.option("--world", metavar="FILE|JSON", help="The start: a world, or a Voyager event file.")
@environment_options
@unchecked_option
@format_option()
def command(
    stored: StoredLibrary,
    settings: Settings,
    skill: str,
    args: str,
    inventory: str | None,
    world: str | None,
    env: str | None,
    joining: dict[str, Any],
    refuse_unchecked: bool | None,
    output_format: str,
) -> None:
    """Run one skill, and show what it called.

    Before a real game runs a skill, it and all that it calls must pass the gate.

    \b
    Example:
      psn run examples/library makeStoneAxe --inventory '{"cobblestone": 3, "stick": 2}'
      psn run examples/library fellBirchTrees --env minecraft --server localhost:25565
    """
    require_minecraft(env, joining)
    if env == "crafter" and settings.host is None:
        settings = replace(settings, host="crafter")
        stored = open_library(stored.path, settings)
    library = stored.library
    running.require_skills(library, [skill], str(stored.path))
    arguments = read_arguments(args)
    if env == "minecraft" and (world or inventory):
        raise PsnError("--world and --inventory are for the sandbox; a server has its own world")
    if env in (None, "sandbox") and refuse_unchecked is not None:
        raise PsnError("--allow-unchecked is for a real game; the sandbox runs any skill")
    start = _start(world, inventory, settings.seed)
    if env in (None, "sandbox"):
        result = running.run(library, skill, args=arguments, world=start)
        _mention_overflow(start, result)
    else:
        verdict = vet(library, skill, **gate_settings(settings, refuse_unchecked))
        _require_acceptance(verdict, skill, output_format)
        connection = Connection(**joining)
        with closing(open_environment(str(env), library.host, start, connection)) as environment:
            result = environment.run(Program(library), skill, arguments)
    if output_format == "json":
        echo_json(running.as_json(result))
    else:
        click.echo(running.as_text(result, profile(library.host)))
    sys.exit(result.status != "ok")


def _start(world: str | None, inventory: str | None, seed: int) -> World:
    if world is None and inventory is None:
        return World(seed)
    value = read_world(world, seed) if world else {"seed": seed}
    if is_given("seed"):
        value["seed"] = seed
    if inventory is not None:
        value["inventory"] = parse_json(inventory, "--inventory")
    return checked_world(value, "--inventory")


def _mention_overflow(start: World, result: Run) -> None:
    held = result.trace.before.inventory if result.trace else start.inventory
    left_out = {i: n - held.get(i, 0) for i, n in start.inventory.items() if n > held.get(i, 0)}
    if left_out := {item: n for item, n in left_out.items() if item not in result.state.vitals}:
        tell(f"The inventory had no room for {describe_counts(left_out)}.")


def _require_acceptance(verdict: Verdict, skill: str, output_format: str) -> None:
    if verdict.accepted:
        for reason in verdict.unchecked:
            tell(f"Running {skill} in part unchecked: {reason}.")
        return
    if output_format == "json":
        echo_json({"status": "error", "inventory": {}, "trace": None, "refused": verdict.feedback})
    reasons = verdict.feedback.partition("\n")[2]
    click.echo(printable(f"The gate refused {skill}, so it was not run:\n{reasons}"), err=True)
    if verdict.unchecked:
        tell(HOW_TO_ADMIT)
    sys.exit(1)
