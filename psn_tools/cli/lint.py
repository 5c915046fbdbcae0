"""`psn lint`."""

from __future__ import annotations

import atexit
import gc
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from analyzer.errors import PsnError
from analyzer.program import Program
from psn_tools.cli.options import PATH, echo_json, format_option, settings_options, tell
from psn_tools.libraries.formats.reading import open_libraries, open_text
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.inputs import MAX_TEXT_BYTES, read_stream
from psn_tools.libraries.settings import Settings
from psn_tools.text.terminal import coloured_diff, counted, hint, library_diff
from psn_tools.tools.linting.baseline import Baseline
from psn_tools.tools.linting.cache import LintCache
from psn_tools.tools.linting.checking import (
    Linter,
    configured_baseline,
    configured_rules,
    configured_severities,
)
from psn_tools.tools.linting.interchange import as_github, as_json, as_sarif
from psn_tools.tools.linting.text import Linted, as_text

if TYPE_CHECKING:
    from psn_tools.tools.linting.fixing import Repair

_STDIN = Path("-")
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


@click.command("lint")
@click.argument("paths", metavar="PATH...", type=PATH, nargs=-1, required=True)
@settings_options("paths")
@format_option("sarif", "github")
@click.option("--fix", is_flag=True, help="Apply the fixes that have one right answer.")
@click.option("--diff", is_flag=True, help="Show what --fix would change, and write nothing.")
@click.option("--select", multiple=True, metavar="RULE,...", help="Report only these rules.")
@click.option("--ignore", multiple=True, metavar="RULE,...", help="Do not report these rules.")
@click.option("--baseline", type=PATH, help="Do not report the findings recorded in this file.")
@click.option("--write-baseline", type=PATH, help="Record the present findings in this file.")
@click.option("--stdin-filename", type=PATH, help="The file that standard input stands for.")
@click.option("--statistics", is_flag=True, help="Count the findings of each rule.")
@click.option("--no-cache", is_flag=True, help="Neither read nor keep findings in the cache.")
def command(
    paths: tuple[Path, ...],
    stdin_filename: Path | None,
    settings: Settings,
    output_format: str,
    fix: bool,
    diff: bool,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    baseline: Path | None,
    write_baseline: Path | None,
    statistics: bool,
    no_cache: bool,
) -> None:
    """Find the defects in a library. The exit status is 1 if any is an error.

    Give any files and folders of one project, or - for standard input.

    \b
    Example:
      psn lint ckpt/skill
      psn lint ckpt/skill --fix
      psn lint ckpt/skill --statistics
      psn lint src/bot.ts src/tools
      psn lint skills.json --ignore unreachable-code --format sarif > psn.sarif
    """
    _refuse_clashes(**click.get_current_context().params)
    _spare_the_collector()
    cache = LintCache(() if no_cache or _STDIN in paths else paths)
    libraries = _opened(paths, stdin_filename, settings)
    rules = configured_rules(settings, select, ignore)
    if _STDIN in paths and not stdin_filename:
        rules -= {"key-mismatch"}  # The code has no name for its function to differ from.
    if write_baseline:
        _record(libraries, Linter(rules), write_baseline)
        return
    known = Baseline.read(baseline) if baseline else configured_baseline(settings)
    linter = Linter(rules, known, configured_severities(settings))
    if diff:
        raise SystemExit(max([_show_fixes(stored, linter, settings) for stored in libraries]))
    if fix:
        for stored in libraries:
            _apply_fixes(stored, linter, settings)
        libraries = open_libraries(paths, settings)
    results = [_linted(stored, linter, cache) for stored in libraries]
    cache.save()
    (_count if statistics else _report)(results, output_format)
    raise SystemExit(int(any(each.severity == "error" for _, found in results for each in found)))


def _refuse_clashes(paths: Sequence[Path], output_format: str, **flags: object) -> None:
    fix, diff, records = flags["fix"], flags["diff"], flags["write_baseline"]
    if records and (fix or diff or flags["baseline"]):
        raise click.UsageError("--write-baseline does not go with --fix, --diff or --baseline")
    if diff and output_format != "text":
        raise click.UsageError(f"--diff prints a diff, so not --format {output_format}")
    if _STDIN in paths and (fix or len(paths) > 1):
        raise click.UsageError("- goes neither with other paths nor with --fix; try --diff")
    if flags["statistics"] and (diff or records or output_format not in ("text", "json")):
        raise click.UsageError("--statistics is text or JSON, without --diff or --write-baseline")


def _linted(stored: StoredLibrary, linter: Linter, cache: LintCache) -> Linted:
    program = Program(stored.library)
    return Linted(stored, linter.reported(program, cache.findings(stored.path, program)))


def _opened(paths: Sequence[Path], name: Path | None, settings: Settings) -> list[StoredLibrary]:
    if _STDIN in paths:
        data = read_stream(sys.stdin.buffer, "standard input", MAX_TEXT_BYTES)
        libraries = [open_text(data, name, settings)]
    else:
        libraries = open_libraries(paths, settings)
    for note in dict.fromkeys(note for stored in libraries for note in stored.notes):
        tell(note)
    return libraries


def _spare_the_collector() -> None:
    """Makes garbage collection rare, as syntax trees live until the end anyway."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _record(libraries: list[StoredLibrary], linter: Linter, path: Path) -> None:
    stored, *others = libraries
    if others:
        raise PsnError(f"a baseline is of one library, and {others[0].path} is a second")
    findings = linter.findings(Program(stored.library))
    Baseline.of(findings, stored.library).write(path, stored.copy_access())
    tell(f"Recorded {counted(len(findings), 'finding')} in {path}.")


def _show_fixes(stored: StoredLibrary, linter: Linter, settings: Settings) -> int:
    """Shows what `--fix` would change. Gives the exit status: 1 if there is something to fix."""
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


def _count(results: Sequence[Linted], output_format: str) -> None:
    from psn_tools.tools.linting.statistics import as_table, statistics

    if output_format == "text":
        click.echo(as_table(results))
    else:
        echo_json({**as_json(results), "statistics": [vars(row) for row in statistics(results)]})


def _report(results: Sequence[Linted], output_format: str) -> None:
    if output_format == "text":
        click.echo(as_text(results))
    elif output_format == "github":
        click.echo(as_github(results), nl=False)
    else:
        echo_json((as_json if output_format == "json" else as_sarif)(results))
