"""From edits and a new function to a change set."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from dataclasses import replace

from analyzer.edits import Edit
from analyzer.entries import Entry
from analyzer.library import ChangeSet, Skill
from analyzer.program import Program
from rewriter.writing.layout import WIDTH, tidied

Edits = Iterable[tuple[str, Edit]]
"""Each with the skill that it belongs to."""


def edited(program: Program, edits: Edits) -> ChangeSet:
    by_skill: dict[str, list[Edit]] = {}
    for skill, edit in edits:
        by_skill.setdefault(skill, []).append(edit)
    skills = (program.library[name] for name in program.in_order(by_skill))
    return ChangeSet(tuple(replace(s, code=tidied(s.code, by_skill[s.name])) for s in skills))


def with_function(program: Program, changes: ChangeSet, function: Skill) -> ChangeSet | None:
    """Where entries may not come, the function moves in with the first of its callers."""
    comment = "".join(f"// {line}\n" for line in textwrap.wrap(function.description, WIDTH - 3))
    code = comment + function.code
    first, *others = changes.put
    if not program.library.fixed_keys:
        code += "\n" * first.code.endswith("\n")
        description = _in_the_style_of(first.description, function)
        return ChangeSet((Skill(function.name, code, description), *changes.put))
    host = replace(first, code=f"{code}\n\n{first.code}")
    if (others and not program.host.shared_scope) or Entry(host).main_name != Entry(
        first
    ).main_name:
        return None
    return ChangeSet((host, *others))


def saving(program: Program, changes: ChangeSet) -> int:
    """In tokens."""
    before = (program.entries[name] for name in changes.names if name in program.entries)
    after = map(Entry, changes.put)
    return sum(e.source.token_count for e in before) - sum(e.source.token_count for e in after)


def _in_the_style_of(model: str, function: Skill) -> str:
    """Voyager keeps a description as the body of a function, which its prompts then show."""
    if not model.startswith(("async function ", "function ")):
        return function.description
    main = Entry(function).main
    assert main is not None
    head = function.code.encode()[: main["body"].start].decode()
    return f"{head}{{\n    // {function.description}\n}}"
