"""Decides which entries the code of a reply becomes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from analyzer.edits import Edit, apply_edits
from analyzer.entries import Entry
from analyzer.library import ChangeSet, Skill
from analyzer.nodes import FUNCTIONS, is_async, property_name, same_code, unwrap
from analyzer.program import Definition, Program
from analyzer.tree import Node

UNNAMED = "reply"


@dataclass(frozen=True)
class _Piece:
    """A top-level statement, with the comments before it."""

    node: Node
    start: int
    """In bytes, as a node's own offsets are."""
    declares: frozenset[str]
    uses: frozenset[str]

    @property
    def text(self) -> str:
        return self.node.source.data[self.start : self.node.end].decode().strip()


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
    pieces = _pieces(reply)
    pieces = [p for p in pieces if p.declares & set(functions) or _belongs(p, reply, program)]
    homes: dict[str, list[_Piece]] = {}
    for function in functions:
        others = set(functions) - {function}
        own = _needed([p for p in pieces if not p.declares & others], {function})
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
    declarations = [piece for piece in _pieces(reply) if piece.declares]
    used = {name for piece in declarations for name in piece.uses - piece.declares}
    return max(
        (is_async(function), binding.name not in used, function.start, binding.name)
        for binding in reply.scopes.top.bindings.values()
        if (function := binding.function)
    )[-1]


def _pieces(entry: Entry) -> list[_Piece]:
    pieces: list[_Piece] = []
    for node in entry.source.root.children:
        bindings = [b for each in node.walk() if (b := entry.scopes.declared.get(each))]
        declares = frozenset(b.name for b in bindings if b.scope.kind == "entry")
        references = [r for each in node.walk() if (r := entry.scopes.references.get(each))]
        uses = frozenset(r.name for r in references if not r.binding or not r.binding.scope.parent)
        pieces.append(_Piece(node, pieces[-1].node.end if pieces else 0, declares, uses))
    return pieces


def _belongs(piece: _Piece, reply: Entry, program: Program) -> bool:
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


def _needed(pieces: list[_Piece], names: Iterable[str]) -> list[_Piece]:
    """The pieces that declare these names, and all that those use."""
    declaring: dict[str, list[_Piece]] = {}
    for piece in pieces:
        for name in piece.declares:
            declaring.setdefault(name, []).append(piece)
    pending, found = list(names), set()
    while pending:
        for piece in declaring.pop(pending.pop(), ()):
            found.add(piece)
            pending += piece.uses
    return [piece for piece in pieces if piece in found]


def _only(entry: Entry, kept: list[_Piece]) -> str:
    dropped = (piece for piece in _pieces(entry) if piece not in kept)
    return apply_edits(entry.skill.code, (Edit(p.start, p.node.end, "") for p in dropped)).strip()


def _skill(program: Program, name: str, code: str, description: str) -> Skill:
    old = program.entries.get(name)
    if old is None:
        return Skill(name, code, description)
    merged = _spliced(program, old, Entry(Skill(name, code)))
    ending = "\n" if old.skill.code.endswith("\n") else ""
    return replace(
        old.skill, code=merged + ending, description=description or old.skill.description
    )


def _spliced(program: Program, old: Entry, new: Entry) -> str:
    """The old entry, with the reply in the place of the last statement that it declares again."""
    pieces, declared = _pieces(old), new.scopes.top.bindings.keys()
    place = max((p.start for p in pieces if p.declares & declared), default=len(old.source.data))
    kept = _left_standing(program, old, new)
    before = [p.text for p in kept if p.start < place]
    code = "\n\n".join([*before, new.skill.code, *(p.text for p in kept[len(before) :])])
    header = _header(old)
    return code if header in code else f"{header}\n\n{code}"


def _header(entry: Entry) -> str:
    """The comments that a blank line parts from the first statement, such as a licence."""
    first = next(iter(entry.source.root.children), None)
    lead = entry.source.data[: first.start if first else 0].decode()
    return lead.rpartition("\n\n")[0].strip()


def _left_standing(program: Program, old: Entry, new: Entry) -> list[_Piece]:
    """The old statements, less those that the reply replaces or leaves without a use."""
    pieces = _pieces(old)
    shared = [n for n in program.exports(old) if len(program.mentioners(n)) > 1]
    served = set(_needed(pieces, [old.main_name or "", *shared]))
    left = [piece for piece in pieces if not _is_replaced(piece, old, new)]
    unrelated = [piece for piece in left if piece not in served]
    main = old.name if old.name in new.scopes.top.bindings else old.main_name or ""
    used = [main, *shared, *new.scopes.free, *(name for p in unrelated for name in p.uses)]
    kept = {*unrelated, *_needed(left, used)}
    return [piece for piece in pieces if piece in kept]


def _is_replaced(piece: _Piece, old: Entry, new: Entry) -> bool:
    """Whether the reply declares or repeats an old statement, or declares a value that it set up.

    A call of the main function at load time goes too, as it would in a reply.
    """
    bindings = new.scopes.top.bindings
    if piece.declares:
        return not piece.declares.isdisjoint(bindings)
    if any(name in bindings and not bindings[name].function for name in piece.uses):
        return True
    callees = {n["function"].text for n in piece.node.walk() if n.type == "call_expression"}
    repeats = (same_code(piece.node, each) for each in new.source.root.children)
    return old.main_name in callees or any(repeats)
