"""Decides which entries the code of a reply becomes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from analyzer.edits import Edit, apply_edits
from analyzer.entries import Entry
from analyzer.library import ChangeSet, Skill
from analyzer.nodes import FUNCTIONS, is_async, property_name, same_code, unwrap
from analyzer.program import Definition, Program
from analyzer.tree import Node
from psn_tools.gate.pieces import Piece, needed, pieces_of
from psn_tools.gate.splicing import spliced

UNNAMED = "reply"


def place(code: str, program: Program, skills: Sequence[str], description: str) -> ChangeSet:
    """Each function in `skills`, or else the main one, is an entry with the helpers that it needs.

    A function of that name in the library is thereby edited, wherever it lives.
    """
    reply = Entry(Skill(UNNAMED, code))
    if reply.source.problems or reply.main_name is None:
        name = next(iter([*skills, *reversed(reply.source.declared_despite_problems)]), UNNAMED)
        return ChangeSet(put=(Skill(name, code),))
    asked = (_function_name(program, name) for name in skills)
    functions = [name for name in asked if name in reply.scopes.top.bindings] or [_main(reply)]
    pieces = pieces_of(reply)
    pieces = [p for p in pieces if p.declares & set(functions) or _belongs(p, reply, program)]
    homes: dict[str, list[Piece]] = {}
    for function in functions:
        others = set(functions) - {function}
        own = needed([p for p in pieces if not p.declares & others], {function})
        homes.setdefault(_home(program, function), []).extend(own)
    placed = {piece for own in homes.values() for piece in own}
    homes[_home(program, functions[0])] += (piece for piece in pieces if piece not in placed)
    put = (_skill(program, name, _only(reply, own), description) for name, own in homes.items())
    return ChangeSet(put=tuple(put))


def unwritten(code: str, program: Program, skills: Sequence[str]) -> str | None:
    """A function that the code had to declare and does not.

    If it declares one of `skills`, it may leave out others that the library has already.
    """
    reply = Entry(Skill(UNNAMED, code))
    if reply.source.problems or reply.main_name is None:
        return None
    functions = [_function_name(program, name) for name in skills]
    absent = [name for name in functions if name not in reply.scopes.top.bindings]
    if len(absent) < len(functions):
        absent = [name for name in absent if not program.declarers(name)]
    return next(iter(absent), None)


def _function_name(program: Program, skill: str) -> str:
    entry = program.entries.get(skill)
    return (entry.main_name if entry else None) or skill


def _home(program: Program, function: str) -> str:
    if function in program.entries:
        return function
    return next((entry.name for entry in reversed(program.declarers(function))), function)


def _main(reply: Entry) -> str:
    """The last async function that no other function of the reply uses."""
    declarations = [piece for piece in pieces_of(reply) if piece.declares]
    used = {name for piece in declarations for name in piece.uses - piece.declares}
    return max(
        (is_async(function), binding.name not in used, function.start, binding.name)
        for binding in reply.scopes.top.bindings.values()
        if (function := binding.function)
    )[-1]


def _belongs(piece: Piece, reply: Entry, program: Program) -> bool:
    """Whether a statement is kept: an example call, an export or a copy of a skill's function is
    not."""
    if piece.node.type == "expression_statement":
        return not _is_example(piece.node.children[0], reply)
    if len(piece.declares) != 1:
        return True
    (name,) = piece.declares
    existing = program.lookup(name)
    if not isinstance(existing, Definition) or existing.binding is None:
        return True
    theirs, ours = existing.binding.function, reply.scopes.top.bindings[name].function
    return not (theirs and ours and same_code(theirs, ours))


def _is_example(expression: Node, reply: Entry) -> bool:
    expression = unwrap(expression)
    if expression.type == "await_expression":
        return _is_example(expression.children[0], reply)
    if expression.type == "assignment_expression":
        plain = all(n.type != "call_expression" for n in expression.walk())
        return plain and expression["left"].text.startswith(("module.exports", "exports."))
    callees = [n["function"] for n in expression.walk() if n.type == "call_expression"]
    deeds = [callee.text for callee in callees if not _only_wraps(callee)]
    return bool(deeds) and all(name in reply.scopes.top.bindings for name in deeds)


def _only_wraps(callee: Node) -> bool:
    """Whether a callee only wraps an example, as `.catch(…)` or `(async () => { … })()` does."""
    is_chained = property_name(callee) in ("then", "catch", "finally")
    return is_chained or unwrap(callee).type in FUNCTIONS or callee.text.startswith("console.")


def _only(entry: Entry, kept: list[Piece]) -> str:
    dropped = (piece for piece in pieces_of(entry) if piece not in kept)
    return apply_edits(entry.skill.code, (Edit(p.start, p.end, "") for p in dropped)).strip()


def _skill(program: Program, name: str, code: str, description: str) -> Skill:
    old = program.entries.get(name)
    if old is None:
        return Skill(name, code, description)
    merged = spliced(program, old, Entry(Skill(name, code)))
    ending = "\n" if old.skill.code.endswith("\n") else ""
    return replace(
        old.skill, code=merged + ending, description=description or old.skill.description
    )
