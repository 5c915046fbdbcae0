"""The first stage: is it JavaScript, and is it a skill?"""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.edits import apply_edits
from analyzer.entries import Entry
from analyzer.findings import Finding
from analyzer.modules.lowering import lowering
from psn_tools.gate.change import Change
from psn_tools.gate.objections import at_line

_SYNTAX_ERROR = "syntax-error"


def check_syntax(change: Change) -> Iterator[Finding]:
    for entry in change.edited:
        for problem in entry.source.problems:
            start, end = entry.source.position(problem.start), entry.source.position(problem.end)
            yield Finding(entry.name, *start, *end, _SYNTAX_ERROR, "error", problem.message)
        was_data = entry.name in change.old.entries and not change.existed(entry.name)
        needs_none = entry.is_module or (was_data and entry.skill.code)
        if not entry.source.problems and entry.main is None and not needs_none:
            message = (
                "there is no function; write the whole skill in JavaScript,"
                " as `async function name(bot) { … }`"
            )
            yield at_line(entry, 1, "no-function", message)


def check_with_second_parser(change: Change) -> Iterator[Finding]:
    """For rewritten code: esprima shares nothing with the parser that the rewriter trusts.

    It knows less of the language, so it has no say about a change to code that it cannot read.
    """
    refusals = [(entry, error) for entry in change.edited if (error := _esprima_error(entry))]
    originals = (change.old.entries[n] for n in change.changes.names if n in change.old.entries)
    if refusals and not any(map(_esprima_error, originals)):
        for entry, (line, message) in refusals:
            yield at_line(entry, line, _SYNTAX_ERROR, f"esprima refuses the code: {message}")


def _esprima_error(entry: Entry) -> tuple[int, str] | None:
    import esprima

    source = entry.source
    code = apply_edits(source.code, lowering(source)) if entry.is_module else source.code
    try:
        esprima.parseScript(f"async function entry() {{{code}\n}}")
    except esprima.Error as error:
        return error.lineNumber, str(error).partition(": ")[2]
    except RecursionError:
        return 1, "it is nested too deeply"
    return None
