"""`psn compare`."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from analyzer.entries import Entry
from analyzer.hosts.projects import is_code
from analyzer.library import Library
from psn_tools.cli.options import PATH, echo_json, format_option, opened, settings_options
from psn_tools.libraries.imported_data import with_imported_data
from psn_tools.libraries.settings import Settings
from psn_tools.text.terminal import printable, progress_bar
from psn_tools.text.wording import describe_case, describe_evidence
from psn_tools.tools.execution.comparing import compare
from psn_tools.tools.execution.inputs import case_as_json, replay_command
from sandbox.differential.compare import Comparison
from sandbox.differential.trial import Counterexample

_COLOURS = {"equivalent": "green", "different": "red", "inconclusive": "yellow", "removed": "red"}


@click.command("compare")
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
@settings_options("old")
@click.option("--skill", "skills", multiple=True, metavar="NAME", help="Only this skill.")
@click.option("--ignore-chat", is_flag=True, help="Let the versions say different things.")
@format_option()
def command(
    old: Path,
    new: Path,
    settings: Settings,
    skills: tuple[str, ...],
    ignore_chat: bool,
    output_format: str,
) -> None:
    """Prove two versions of a library alike, or run them against each other.

    The status is 0 only if every skill is equivalent. An inconclusive comparison is no pass, nor
    is a skill or an export that NEW lacks.

    \b
    Example:
      psn compare old/skills.json new/skills.json --skill craftTorches
    """
    before = with_imported_data(opened(old, settings))
    after = _under_one_name(before, with_imported_data(opened(new, settings)), old, new)
    with progress_bar("Comparing") as progress:
        results = compare(
            before,
            _on_the_host_of(before, after),
            skills=skills,
            seed=settings.seed,
            ignore_chat=ignore_chat,
            progress=progress,
        )
    other_host = ["--host", before.host.name] if before.host.name != after.host.name else []
    by_stem = is_code(old) and is_code(new) and not any(Entry(each).is_module for each in before)
    output = _Output((old, new), [*settings.as_flags(), *other_host], by_stem)
    if output_format == "json":
        shared = [output.as_json(result) for result in results if result.verdict != "removed"]
        removed = [result.name for result in results if result.verdict == "removed"]
        echo_json({"skills": shared, "removed": removed})
    else:
        for result in results:
            click.echo("\n".join(output.lines(result)))
        verdicts = Counter[str](result.verdict for result in results)
        click.echo("\n" + ", ".join(f"{verdicts[v]} {v}" for v in _COLOURS) + ".")
    sys.exit(any(result.verdict != "equivalent" for result in results))


def _on_the_host_of(before: Library, after: Library) -> Library:
    """The new library on the old one's host, as a copy may lie far from the host's files."""
    scripts = (each for each in before.host.helpers if not Entry(each).is_module)
    helpers = {each.name: each for each in (*scripts, *after.host.helpers)}
    return replace(after, host=replace(before.host, helpers=tuple(helpers.values())))


def _under_one_name(before: Library, after: Library, old: Path, new: Path) -> Library:
    """Gives two single files the same skill name, whatever the files are called."""
    if is_code(old) and is_code(new) and len(before) == len(after) == 1:
        (name,), (skill,) = before.skills, after
        return replace(after, skills={name: replace(skill, name=name)})
    return after


@dataclass(frozen=True)
class _Output:
    paths: tuple[Path, Path]
    flags: list[str]
    by_stem: bool
    """The skill is a single script, which is named by its file."""

    def as_json(self, result: Comparison) -> dict[str, Any]:
        missed = [dict(zip(("version", "skill", "line"), m, strict=True)) for m in result.missed]
        example: dict[str, Any] | None = None
        if found := result.counterexample:
            example = {"step": found.step, "old": found.old, "new": found.new}
            example |= case_as_json(found.case) | {"replay": self._replays(result.name, found)}
        return {**vars(result), "counterexample": example, "missed": missed}

    def lines(self, result: Comparison) -> Iterator[str]:
        verdict = click.style(f"{result.verdict:12}", fg=_COLOURS[result.verdict], bold=True)
        evidence = describe_evidence(result)
        yield f"{verdict} {printable(result.name)}  {click.style(evidence, dim=True)}"
        details = [result.reason] if result.reason else []
        if found := result.counterexample:
            details += f"{describe_case(found.case)}, step {found.step} is", f"  old: {found.old}"
            details += f"  new: {found.new}", *self._replays(result.name, found)
        yield from (f"    {printable(line)}" for line in details)

    def _replays(self, skill: str, found: Counterexample) -> list[str]:
        return [
            replay_command(path, path.stem if self.by_stem else skill, found.case, self.flags)
            for path in self.paths
        ]
