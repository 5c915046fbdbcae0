"""`psn refactor`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from psn_tools.cli.interactive import Dialogue
from psn_tools.cli.options import echo_json, format_option, library_argument, tell
from psn_tools.cli.requested import save, shared_file_option
from psn_tools.cli.saving import Destination, destination_options
from psn_tools.libraries.formats.shared_file import WithSharedFile, ready_for_functions
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings
from psn_tools.text.terminal import printable
from psn_tools.tools.refactoring.output import as_json, as_text
from psn_tools.tools.refactoring.planning import refactor
from psn_tools.tools.refactoring.results import Refactor
from rewriter.proposals import Namer


@click.command("refactor")
@library_argument
@destination_options
@click.option(
    "--only",
    multiple=True,
    metavar="KIND,...",
    help="Look only for these: duplication, parametric, behavioral, sibling, subskill, prune.",
)
@click.option("--prune", is_flag=True, help="Also remove aliases and helpers that nothing calls.")
@click.option("--take", multiple=True, metavar="ID,...", help="Try only these refactors.")
@click.option(
    "--skip",
    multiple=True,
    metavar="SKILL|ID,...",
    help="Leave these skills as they are, and pass over these refactors.",
)
@click.option("--name", multiple=True, metavar="OLD=NEW", help="Give a function another name.")
@click.option("--interactive", "-i", is_flag=True, help="Ask about each refactor.")
@click.option(
    "--model", metavar="anthropic:ID|openai:ID", help="Let an LLM suggest names and descriptions."
)
@click.option("--base-url", metavar="URL", help="The model's server.")
@shared_file_option
@format_option()
def command(
    stored: StoredLibrary,
    settings: Settings,
    destination: Destination,
    only: tuple[str, ...],
    prune: bool,
    take: tuple[str, ...],
    skip: tuple[str, ...],
    name: tuple[str, ...],
    interactive: bool,
    model: str | None,
    base_url: str | None,
    shared_file: Path | None,
    output_format: str,
) -> None:
    """Share repeated code, and check that each change keeps behaviour.

    This is a dry run unless --out or --apply is given. Only verified refactors are written.

    \b
    Example:
      psn refactor ckpt/skill
      psn refactor ckpt/skill --interactive --apply
      psn refactor skills.json --take extract-ensureCoal --name ensureCoal=getFuel --out new.json
    """
    stored, names, taken = ready_for_functions(stored, shared_file), _names(name), _listed(take)
    rejected = settings.section("refactor", {"skip": list}).get("skip", [])
    dialogue = Dialogue(stored.library, names) if interactive else None
    with _progress(is_shown=not interactive) as show:
        plan = refactor(
            stored.library,
            only=_listed(only),
            prune=prune,
            take=taken,
            skip=_listed(skip),
            rejected=[each for each in rejected if each not in taken],
            names=names,
            namer=_namer(model, base_url),
            choose=dialogue,
            has_shared_file=isinstance(stored, WithSharedFile),
            seed=settings.seed,
            on_refactor=show,
        )
    outcome = save(stored, destination, plan)
    if output_format == "json":
        echo_json(as_json(plan))
    else:
        click.echo(as_text(plan, is_brief=interactive))
    if dialogue and dialogue.declined:
        tell(dialogue.advice(rejected))
    if outcome:
        click.echo(outcome, err=True)


def _listed(values: tuple[str, ...]) -> list[str]:
    return [each.strip() for listed in values for each in listed.split(",")]


def _names(values: tuple[str, ...]) -> dict[str, str]:
    pairs = [each.partition("=") for each in _listed(values)]
    if not all(old and new for old, _, new in pairs):
        raise click.UsageError("--name takes OLD=NEW, as in --name ensureCoal=getFuel")
    return {old: new for old, _, new in pairs}


def _namer(model: str | None, base_url: str | None) -> Namer | None:
    if model is None:
        if base_url:
            raise click.UsageError("--base-url is for --model")
        return None
    provider, _, name = model.partition(":")
    if provider not in ("anthropic", "openai") or not name:
        raise click.UsageError("--model must be anthropic:ID or openai:ID")
    from psn_tools.agent.models.chat import Service
    from psn_tools.agent.models.naming import ModelNamer
    from psn_tools.agent.models.providers import open_chat

    return ModelNamer(open_chat(model, Service(base_url)))


@contextmanager
def _progress(is_shown: bool) -> Iterator[Callable[[Refactor], None] | None]:
    """The number of steps is not known beforehand, so a terminal gets the latest one."""
    if not (is_shown and sys.stderr.isatty()):
        yield None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("Looking for repeated code") as status:
        yield lambda each: status.update(Text(printable(f"{each.status}: {each.summary}")))
