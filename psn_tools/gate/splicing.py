"""Puts an edit into the entry that it edits, and leaves the rest of that entry as it is."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.entries import Entry
from analyzer.program import Program
from psn_tools.gate.pieces import Piece, needed, pieces_of

_BLANK_LINE = "\n\n"


def spliced(program: Program, old: Entry, new: Entry) -> str:
    """The old code, with each statement of the reply in the place of the one that it replaces.

    The reply's own order holds. An old comment stays unless the reply has one in its place.
    """
    if old.source.problems:
        return new.skill.code
    pieces, edits = pieces_of(old), pieces_of(new)
    kept = _left_standing(program, old, new, pieces, edits)
    body = "".join(_statements(pieces, edits, kept))
    code = (body + (_ending(new, edits) or _ending(old, pieces))).strip()
    header = _header(pieces)
    return code if header in code else header + _BLANK_LINE + code


def _statements(pieces: list[Piece], edits: list[Piece], kept: set[Piece]) -> Iterator[str]:
    olds = {key: piece for piece in pieces for key in _keys(piece)}
    twins = {edit: olds[key] for edit in edits for key in _keys(edit) if key in olds}
    reach = {twins[edit]: count for count, edit in enumerate(edits, 1) if edit in twins}
    done = 0
    for piece in pieces:
        if piece in kept:
            yield _text(piece, None)
        elif reach.get(piece, 0) > done:
            yield from (_text(edit, twins.get(edit)) for edit in edits[done : reach[piece]])
            done = reach[piece]
    yield from (_text(edit, None) for edit in edits[done:])


def _keys(piece: Piece) -> list[str]:
    """What makes two statements versions of each other: a declared name, or else their text."""
    return sorted(piece.declares) or [piece.node.text]


def _text(piece: Piece, replaced: Piece | None) -> str:
    """A statement with its comments, or else with those of the one that it replaces."""
    is_bare = not piece.lead.strip()
    led = replaced if replaced and is_bare and (replaced.lead.strip() or not piece.start) else piece
    lead = led.lead if led.start else _BLANK_LINE + led.lead.lstrip()
    if "\n" not in lead:
        lead = "\n" + lead.lstrip()  # The line before may now end in a comment.
    return lead + piece.node.text + (piece.remark or (replaced.remark if replaced else ""))


def _header(pieces: list[Piece]) -> str:
    """The comments that a blank line parts from the first statement, such as a licence."""
    lead = next((piece.lead for piece in pieces), "")
    return lead.rpartition(_BLANK_LINE)[0].strip()


def _ending(entry: Entry, pieces: list[Piece]) -> str:
    """The comments after the last statement."""
    end = max((piece.end for piece in pieces), default=0)
    return entry.source.data[end:].decode().rstrip()


def _left_standing(
    program: Program, old: Entry, new: Entry, pieces: list[Piece], edits: list[Piece]
) -> set[Piece]:
    """The old statements, less those that the reply replaces or leaves without a use."""
    shared = [n for n in program.exports(old) if len(program.mentioners(n)) > 1]
    served = set(needed(pieces, [old.main_name or "", *shared]))
    again = {key for edit in edits for key in _keys(edit)}
    left = [p for p in pieces if again.isdisjoint(_keys(p)) and not _is_outdated(p, old, new)]
    unrelated = [piece for piece in left if piece not in served]
    main = old.name if old.name in new.scopes.top.bindings else old.main_name or ""
    used = [main, *shared, *new.scopes.free, *(name for p in unrelated for name in p.uses)]
    return {*unrelated, *needed(left, used)}


def _is_outdated(piece: Piece, old: Entry, new: Entry) -> bool:
    """Whether a statement sets up a value that the reply declares again.

    A call of the main function at load time goes too, as it would in a reply.
    """
    if piece.declares:
        return False
    bindings = new.scopes.top.bindings
    callees = {n["function"].text for n in piece.node.walk() if n.type == "call_expression"}
    sets_up = any(name in bindings and not bindings[name].function for name in piece.uses)
    return sets_up or old.main_name in callees
