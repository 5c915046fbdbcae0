"""Replaces each call of a function with that function's code."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.edits import Edit
from analyzer.errors import PsnError
from analyzer.nodes import FUNCTION_DECLARATIONS, outermost
from analyzer.program import Program
from analyzer.tree import Node
from rewriter.matching.outline import Outline
from rewriter.naming.words import some_of
from rewriter.proposals import INLINE, Place, Proposal, Wishes
from rewriter.requests.expansion import Expansion
from rewriter.requests.extracting import check_editable
from rewriter.requests.finding import Function, functions_named, uses_of
from rewriter.writing.comments import span_of
from rewriter.writing.layout import removal


def inlining_of(program: Program, wishes: Wishes, *, name: str, keep: bool) -> Proposal:
    """The proposal to inline a function.

    Its entry is removed, unless keys are fixed or the entry holds more.
    """
    function, *others = functions_named(program, name)
    home, binding = function
    if others:
        raise PsnError(f"several functions are named {name}; choose one, as in {home.name}.{name}")
    calls = list(_calls(program, function))
    if not calls:
        raise PsnError(f"nothing calls {name}")
    taken: dict[str, set[str]] = {}
    edits = [
        (outline.name, Expansion(function, outline, call, taken).edit()) for outline, call in calls
    ]
    _check_apart(edits)
    removed: tuple[str, ...] = ()
    if binding is not home.entry.main_binding:
        edits += [(home.name, _removal(function))] if not keep else []
    elif not (keep or program.library.fixed_keys or len(home.source.root.children) > 1):
        removed = (home.name,)
    places = tuple(Place(outline.name, (call,)) for outline, call in calls)
    title = f"Inline {binding.name} into {some_of(dict.fromkeys(each.skill for each in places))}"
    return Proposal(
        f"inline-{name}", INLINE, title, places, tuple(edits), removed=removed, divisible=False
    )


def _calls(program: Program, function: Function) -> Iterator[tuple[Outline, Node]]:
    home, binding = function
    check_editable(home)
    if binding.reassigned or binding.function is None:
        raise PsnError(f"`{binding.name}` is assigned to, so a call may run other code")
    for outline, use in uses_of(program, function):
        callee = outermost(use.node)
        place = f"{outline.name}:{use.node.line}"
        if outline is home and binding.function.contains(callee):
            raise PsnError(f"`{binding.name}` calls itself at {place}")
        if callee.role != "function" or callee.parent is None:
            raise PsnError(f"`{binding.name}` is passed around as a value at {place}")
        yield outline, callee.parent


def _check_apart(edits: list[tuple[str, Edit]]) -> None:
    reach: dict[str, int] = {}
    for skill, edit in sorted(edits, key=lambda each: each[1].start):
        if edit.start < reach.get(skill, 0):
            raise PsnError(f"in {skill}, one of the calls stands inside another")
        reach[skill] = edit.end


def _removal(function: Function) -> Edit:
    outline, binding = function
    around = binding.declarations[0].ancestors()
    statement = next(each for each in around if each.type.endswith("declaration"))
    if statement.type not in FUNCTION_DECLARATIONS and len(statement.children) > 1:
        raise PsnError(f"`{binding.name}` is declared together with other names; pass --keep")
    return removal(outline.source, *span_of(statement, statement))
