"""psn learn"""

from __future__ import annotations

import sys
import tomllib
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

from analyzer.errors import PsnError
from psn_tools.agent.concepts.options import LearnOptions, read_options
from psn_tools.agent.models.chat import Service
from psn_tools.agent.session.progress_text import describe_iteration
from psn_tools.agent.session.running import DEFAULT_ITERATIONS, Ending, learn
from psn_tools.agent.store.reading import read_checkpoint, read_run, read_stored_options
from psn_tools.agent.store.records import Iteration
from psn_tools.cli.environment_options import environment_options, require_minecraft
from psn_tools.cli.options import PATH, echo_json, format_option, settings_for, tell
from psn_tools.cli.unchecked import unchecked_option
from psn_tools.games import Connection
from psn_tools.libraries.inputs import parse_json
from psn_tools.text.terminal import counted, printable

_CLEAR = "\x1b[K"  # To the end of the line. click drops it where there is no terminal.
_STATUS = {"outage": 1, "faults": 1, "interrupted": 130}
_WHY = {
    "done": "",
    "no more tasks": "There are no more tasks. ",
    "budget": "The token budget is spent. ",
    "outage": "Stopped: {}. The same command resumes. ",
    "faults": "Stopped after several faults in a row: {}. The same command resumes. ",
    "interrupted": "Interrupted. The same command resumes. ",
}


@click.command("learn")
@click.argument("run", type=PATH)
@click.option(
    "--model",
    metavar="M",
    help="anthropic:ID, openai:ID, symbolic (not an LLM; needs no key) or replay:RUN.",
)
@click.option(
    "--iterations",
    type=click.IntRange(0),
    metavar="N",
    help=f"Learn until the run holds so many.  [default: {DEFAULT_ITERATIONS}]",
)
@click.option(
    "--episodes", type=click.IntRange(0), metavar="N", help="The same for Crafter's episodes."
)
@click.option("--from", "start", type=PATH, metavar="LIB", help="The library to start from.")
@click.option(
    "--goal",
    "goals",
    metavar="ITEM",
    multiple=True,
    help="Where the curriculum leads.  [default: the four pickaxes]",
)
@click.option(
    "--tasks", type=PATH, help="A TOML file of your own tasks, in place of the curriculum."
)
@click.option("--inventory", metavar="JSON", help="What the bot starts with, in the sandbox.")
@click.option(
    "--set",
    "assignments",
    metavar="NAME=VALUE",
    multiple=True,
    help="Any constant or switch of the method, such as gating=false.",
)
@click.option(
    "--budget", type=click.IntRange(0), metavar="TOKENS", help="Stop once the run has used so many."
)
@click.option(
    "--base-url",
    metavar="URL",
    help="The model's server, such as http://127.0.0.1:8080/v1. The run remembers it.",
)
@click.option(
    "--max-tokens",
    type=click.IntRange(1),
    default=Service.max_tokens,
    show_default=True,
    help="For one reply.",
)
@click.option(
    "--host", metavar="voyager|psn|crafter", help="Whose primitives skills use.  [default: psn]"
)
@click.option(
    "--game-version", metavar="VERSION", help="Minecraft's version.  [default: the host's]"
)
@click.option(
    "--helpers",
    type=PATH,
    multiple=True,
    help="JavaScript that your host loads beside the library.",
)
@click.option("--seed", type=int, help="Seeds the world and every random choice.  [default: 0]")
@environment_options
@unchecked_option
@format_option()
def command(
    run: Path,
    iterations: int | None,
    episodes: int | None,
    assignments: tuple[str, ...],
    budget: int | None,
    base_url: str | None,
    max_tokens: int,
    joining: dict[str, Any],
    output_format: str,
    **flags: Any,
) -> None:
    """Let the agent learn skills into the folder RUN. The same command resumes.

    \b
    Example:
      psn learn runs/first --model symbolic --iterations 20
      psn learn runs/claude --model anthropic:claude-sonnet-5-6 --budget 2000000
    """
    if flags["inventory"] is not None:
        flags["inventory"] = parse_json(flags["inventory"], "--inventory")
    options = _options(run, flags, assignments)
    require_minecraft(options.env, joining)
    if iterations is None and episodes is None and (played := _replayed(options.model)):
        iterations = len(read_run(played).iterations)
    if options.model == "symbolic":
        click.echo(
            "The symbolic model is a program that works from the game's rules, not an LLM.",
            err=True,
        )
    if options.refuse_unchecked is False:
        tell("This run admits code that the sandbox cannot check (refuse-unchecked = false).")
    ending = learn(
        run,
        options,
        iterations=iterations,
        episodes=episodes,
        budget=budget,
        connection=_connection(run, joining),
        service=Service(base_url, max_tokens),
        watch=_show,
        notify=tell,
        waiting=_show_request,
    )
    if output_format == "json":
        echo_json(asdict(ending))
    else:
        click.echo(_summary(run, ending))
    raise SystemExit(_STATUS.get(ending.stop, 0))


def _options(run: Path, flags: dict[str, Any], assignments: tuple[str, ...]) -> LearnOptions:
    """The options from flags, then from the settings file, then from the stored run."""
    stored, settings = read_stored_options(run), settings_for(run)
    table = dict(settings.tables.get("learn", {}))
    read_options(table, f"{settings.file}: [learn]")
    gate = settings.section("gate", {"refuse-unchecked": bool})
    shared = {
        "host": settings.host,
        "game_version": settings.game_version,
        "seed": settings.seed,
        "helpers": settings.helpers,
    }
    given = _present({**shared, **gate} if stored is None else {}) | table | _present(flags)
    given |= dict(map(_assignment, assignments))
    if stored is None and "model" not in given:
        raise PsnError("a new run needs --model: symbolic, anthropic:ID or openai:ID")
    if stored is None and (played := _replayed(given["model"])):
        stored = read_run(played).options
        given = {"model": given["model"]}
    return read_options({**(vars(stored) if stored else {}), **given}, "--set")


def _connection(run: Path, joining: dict[str, Any]) -> Connection | None:
    """The run's own connection, changed by the flags. None if nothing names its server."""
    known = read_checkpoint(run).connection if read_stored_options(run) else Connection()
    if known is None and "server" not in joining:
        return None
    return replace(known or Connection(), **joining)


def _replayed(model: object) -> Path | None:
    """The run that a `replay:` model repeats. It gives the settings and the default length."""
    provider, _, path = str(model).partition(":")
    return Path(path) if provider == "replay" and path else None


def _present(values: dict[str, Any]) -> dict[str, Any]:
    def plain(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(plain, value))
        return str(value.resolve()) if isinstance(value, Path) else value

    return {key: plain(value) for key, value in values.items() if value not in (None, ())}


def _assignment(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise PsnError(f"--set {text}: write NAME=VALUE")
    try:
        return name.strip(), tomllib.loads(f"value = {value}")["value"]
    except tomllib.TOMLDecodeError:
        return name.strip(), value.strip()


def _show_request(operator: str, tokens: int) -> None:
    """Shows that the model is being asked. On a terminal, the next line overwrites this one."""
    text = click.style(f"{'':6}asking the model to {operator} ({tokens:,} tokens so far)", dim=True)
    click.echo(f"{_CLEAR}{text}\r" if sys.stderr.isatty() else f"{text}\n", nl=False, err=True)


def _show(log: Iteration, tokens: int) -> None:
    if log.number or log.skills or log.refusals:
        click.echo(_CLEAR + describe_iteration(log, tokens), err=True)


def _summary(run: Path, ending: Ending) -> str:
    why = _WHY[ending.stop].format(printable(ending.detail).rstrip("."))
    tokens = f" and has used {counted(ending.tokens, 'token')}" if ending.tokens else ""
    return f"{why}{run} holds {counted(ending.iterations, 'iteration')}{tokens}."
