"""`psn lint`."""

from __future__ import annotations

import atexit
import gc
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from analyzer.errors import PsnError
from analyzer.findings import Finding
from analyzer.program import Program
from psn_tools.cli.options import PATH, echo_json, format_option, library_argument, tell
from psn_tools.libraries.formats.reading import open_library
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.settings import Settings
from psn_tools.text.terminal import coloured_diff, counted, hint, library_diff
from psn_tools.tools.linting.baseline import Baseline
from psn_tools.tools.linting.checking import Linter, chosen_rules
from psn_tools.tools.linting.interchange import as_github, as_json, as_sarif
from psn_tools.tools.linting.text import as_text

if TYPE_CHECKING:
    from psn_tools.tools.linting.fixing import Repair

_SETTINGS = {"select": list, "ignore": list, "baseline": str}
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


@click.command("lint")
@library_argument
@format_option("sarif", "github")
@click.option("--fix", is_flag=True, help="Apply the fixes that have one right answer.")
@click.option("--diff", is_flag=True, help="Show what --fix would change, and write nothing.")
@click.option("--select", multiple=True, metavar="RULE,...", help="Report only these rules.")
@click.option("--ignore", multiple=True, metavar="RULE,...", help="Do not report these rules.")
@click.option("--baseline", type=PATH, help="Do not report the findings recorded in this file.")
@click.option("--write-baseline", type=PATH, help="Record the present findings in this file.")
def command(
    stored: StoredLibrary,
    settings: Settings,
    output_format: str,
    fix: bool,
    diff: bool,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    baseline: Path | None,
    write_baseline: Path | None,
) -> None:
    """Find the defects in a library. The exit status is 1 if any is an error.

    \b
    Example:
      psn lint ckpt/skill
      psn lint ckpt/skill --fix
      psn lint skills.json --ignore unreachable-code --format sarif > psn.sarif
    """
    if write_baseline and (fix or diff or baseline):
        raise click.UsageError("--write-baseline does not go with --fix, --diff or --baseline")
    if diff and output_format != "text":
        raise click.UsageError(f"--diff prints a diff, so not --format {output_format}")
    _spare_the_collector()
    rules = _rules(settings, select, ignore)
    if write_baseline:
        _record(stored, Linter(rules), write_baseline)
        return
    linter = Linter(rules, _baseline(settings, baseline))
    if diff:
        raise SystemExit(_show_fixes(stored, linter, settings))
    if fix:
        _apply_fixes(stored, linter, settings)
        stored = open_library(stored.path, settings)
    findings = linter.findings(Program(stored.library))
    _report(findings, stored, output_format)
    raise SystemExit(int(any(finding.severity == "error" for finding in findings)))


def configured_linter(settings: Settings) -> Linter:
    """What `psn lint` uses when it is given no flags."""
    return Linter(_rules(settings, (), ()), _baseline(settings, None))


def _spare_the_collector() -> None:
    """Syntax trees live until the end, so searching them for garbage, even at exit, is waste."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _rules(settings: Settings, select: Sequence[str], ignore: Sequence[str]) -> frozenset[str]:
    """--select replaces the choice in the settings file; --ignore adds to it."""
    table = settings.section("lint", _SETTINGS)
    try:
        configured = chosen_rules(table.get("select", ()), table.get("ignore", ()))
    except PsnError as error:
        raise PsnError(f"{settings.file}: [lint] {error}") from None
    from_flags = chosen_rules(select, ignore)
    return from_flags if select else from_flags & configured


def _baseline(settings: Settings, flag: Path | None) -> Baseline:
    if flag:
        return Baseline.read(flag)
    name = settings.section("lint", _SETTINGS).get("baseline")
    return Baseline.read(settings.file.parent / name) if name and settings.file else Baseline()


def _record(stored: StoredLibrary, linter: Linter, path: Path) -> None:
    findings = linter.findings(Program(stored.library))
    Baseline.of(findings, stored.library).write(path, stored.copy_access())
    tell(f"Recorded {counted(len(findings), 'finding')} in {path}.")


def _show_fixes(stored: StoredLibrary, linter: Linter, settings: Settings) -> int:
    """Gives the exit status: 1 if there is something to fix."""
    repaired = _repair(stored, linter, settings)
    if repaired.fixed:
        click.echo(coloured_diff(library_diff(stored.library, repaired.library)))
    tell(f"--fix would repair {counted(repaired.fixed, 'finding')}.")
    return int(repaired.fixed > 0)


def _apply_fixes(stored: StoredLibrary, linter: Linter, settings: Settings) -> None:
    from psn_tools.libraries.formats.writing import write_in_place

    repaired = _repair(stored, linter, settings)
    changed = write_in_place(stored, repaired.library)
    way_back = f" {hint('undo', stored.path)} takes that back." if changed else ""
    tell(f"Repaired {counted(repaired.fixed, 'finding')}.{way_back}")


def _repair(stored: StoredLibrary, linter: Linter, settings: Settings) -> Repair:
    from psn_tools.tools.linting.fixing import (
        repair,  # It loads the sandbox, which is slow to import.
    )

    repaired = repair(stored.library, linter, settings)
    for skills, reason in repaired.refused.items():
        tell(f"The gate refused the fixes to {', '.join(skills)}:\n{reason}\n")
    return repaired


def _report(findings: Sequence[Finding], stored: StoredLibrary, output_format: str) -> None:
    if output_format == "text":
        click.echo(as_text(findings, stored))
    elif output_format == "github":
        click.echo(as_github(findings, stored), nl=False)
    else:
        echo_json((as_json if output_format == "json" else as_sarif)(findings, stored))
