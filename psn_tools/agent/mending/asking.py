"""The request for a patch, and the edits that answer it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from analyzer.entries import Entry
from analyzer.library import ChangeSet
from analyzer.program import Program
from analyzer.rules.registry import RULES
from psn_tools.agent.concepts.operators import Refused, Request
from psn_tools.agent.mending.defects import Defect
from sandbox.runs import State

_LONGEST_SHOWN = 16_000
"""Characters. Of a longer entry, only the functions with a defect are shown."""
_MOST_DEFECTS = 10


@dataclass(frozen=True)
class Replacement:
    skill: str
    old: str
    new: str


@dataclass(frozen=True)
class Mending:
    cause: str
    """It comes first, so that the model finds the cause before it edits."""
    edits: tuple[Replacement, ...]


@dataclass(frozen=True, kw_only=True)
class Mend(Request[Mending]):
    operator, reply_type = "mend", Mending

    skill: str
    code: str
    defects: tuple[tuple[Defect, str], ...]
    """Each with the text of its line."""
    facts: tuple[str, ...]
    """Why the rules that were broken exist."""
    heads: tuple[str, ...]
    """Of the functions that it calls."""
    sources: tuple[tuple[str, str], ...]
    """The name and code of skills that may hold the cause, the likeliest first."""
    callers: tuple[str, ...] = ()
    """The sources that are shown because the refused patch broke them."""
    refused: Refused | None = None


class MisfitError(Exception):
    """An edit cannot be placed. The message is for the model."""


def request_for(
    program: Program, name: str, defects: Sequence[Defect], refused: Refused | None = None
) -> Mend:
    entry, shown = program.entries[name], defects[:_MOST_DEFECTS]
    lines = entry.skill.code.split("\n")
    rules = (RULES[rule] for rule in dict.fromkeys(each.rule for each in shown) if rule in RULES)
    callees = (program.entries[callee] for callee in program.callees(name))
    callers = _named_callers(program, name, refused.feedback) if refused else []
    sources = (
        (each, program.library[each].code) for each in callers + _suspects(program, name, shown)
    )
    return Mend(
        state=State(),
        skill=name,
        code=_excerpt(program, entry, shown),
        defects=tuple((each, lines[each.line - 1] if each.line else "") for each in shown),
        facts=tuple(f"{rule.name}: {rule.summary} {rule.why}" for rule in rules),
        heads=tuple(head for callee in callees for head in _heads(callee, entry)),
        sources=tuple((each, code) for each, code in sources if len(code) <= _LONGEST_SHOWN),
        callers=tuple(callers),
        refused=refused,
    )


def _excerpt(program: Program, entry: Entry, defects: Sequence[Defect]) -> str:
    if len(entry.skill.code) <= _LONGEST_SHOWN or entry.source.problems:
        return entry.skill.code
    mains = (program.skills[each.skill].main for each in defects if each.skill in program.skills)
    lines = {each.line for each in defects if each.line} | {main.line for main in mains if main}
    return "\n\n".join(
        node.text
        for node in entry.source.root.children
        if node.type == "import_statement"
        or any(node.line <= line <= entry.source.line_of(node.end) for line in lines)
    )


def _heads(callee: Entry, caller: Entry) -> Iterator[str]:
    used = {node.text for node in caller.source.of_type("identifier", "property_identifier")}
    for name, binding in callee.scopes.top.bindings.items():
        if name in used and (function := binding.function):
            head = callee.source.data[function.start : function["body"].start].decode()
            yield head if function.field("name") else f"{name} = {head}"


def _named_callers(program: Program, name: str, feedback: str) -> list[str]:
    """The skills above this one that the objections to a patch speak of."""
    words, needed = set(re.findall(r"[\w$./-]*[\w$]", feedback)), program.dependencies([name])
    return [each for each in program.dependents([name]) if each in words and each not in needed]


def _suspects(program: Program, name: str, defects: Sequence[Defect]) -> list[str]:
    """The callees that may hold the cause of a defect, and then their own."""
    entry, callees = program.entries[name], program.callees(name)
    uses = (
        (use.node, program.function(entry, use.node)) for use in program.outward_references(entry)
    )
    calls = [
        (node.line, found[0].name) for node, found in uses if found and found[0].name in callees
    ]
    direct = [callee for defect in defects for callee in _callees_behind(defect, calls)]
    direct += callees if any(defect.line is None for defect in defects) else ()
    below = [each for callee in direct for each in program.callees(callee)]
    return [each for each in dict.fromkeys([*direct, *below]) if each != name]


def _callees_behind(defect: Defect, calls: Sequence[tuple[int, str]]) -> list[str]:
    """Those on its line. A run may also fail by what an earlier call did, so those come next."""
    last = defect.line or 0
    first = 0 if defect.case else last
    return [callee for line, callee in sorted(calls, reverse=True) if first <= line <= last]


def changes_of(program: Program, name: str, edits: Iterable[Replacement]) -> ChangeSet:
    """A patch may edit the entry that it is for, and those that this one needs."""
    codes = {each: program.library[each].code for each in program.dependencies([name])}
    for number, edit in enumerate(edits, 1):
        if edit.skill not in codes:
            raise MisfitError(f"edit {number}: `skill` must be {name}, or a skill that it calls")
        codes[edit.skill] = _edited(codes[edit.skill], edit, number)
    changed = (each for each, code in codes.items() if code != program.library[each].code)
    return ChangeSet(tuple(replace(program.library[each], code=codes[each]) for each in changed))


def _edited(code: str, edit: Replacement, number: int) -> str:
    """Models often get the white space wrong, so any will do if the exact text is not there."""
    old, new = edit.old, edit.new.replace("\r\n", "\n")
    if not old.strip():
        raise MisfitError(f"edit {number}: `old` is empty; copy the text that is to be replaced")
    pattern = re.escape(old)
    if old not in code:
        pattern, new = r"\s+".join(map(re.escape, old.split())), new.strip()
    places = list(re.finditer(pattern, code))
    if not places:
        raise MisfitError(f"edit {number}: `old` is not in {edit.skill}; copy it exactly")
    if len(places) > 1:
        raise MisfitError(
            f"edit {number}: `old` is in {edit.skill} {len(places)} times; add the lines around it"
        )
    return code[: places[0].start()] + new + code[places[0].end() :]
