"""From edits and a new function to a change set."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from dataclasses import replace

from analyzer.edits import Edit
from analyzer.entries import Entry
from analyzer.library import ChangeSet, Skill
from analyzer.program import Program
from analyzer.tree import Node
from rewriter.flow.purity import import_of
from rewriter.matching.outline import Outline, outline_of
from rewriter.naming.words import words
from rewriter.writing.comments import span_of
from rewriter.writing.layout import WIDTH, removal, tidied

Edits = Iterable[tuple[str, Edit]]
"""Each with the skill that it belongs to."""


def edited(program: Program, edits: Edits) -> ChangeSet:
    by_skill: dict[str, list[Edit]] = {}
    for skill, edit in edits:
        by_skill.setdefault(skill, []).append(edit)
    skills = (program.library[name] for name in program.in_order(by_skill))
    changed = (replace(skill, code=tidied(skill.code, by_skill[skill.name])) for skill in skills)
    return ChangeSet(tuple(_without_idle_imports(program, skill) for skill in changed))


def with_function(program: Program, changes: ChangeSet, function: Skill) -> ChangeSet | None:
    """Where entries may not come, the function moves in with the first of its callers."""
    comment = "".join(f"// {line}\n" for line in textwrap.wrap(function.description, WIDTH - 3))
    only_repeats_name = words(function.description) == words(function.name)
    code = function.code if only_repeats_name else comment + function.code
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


def _without_idle_imports(program: Program, skill: Skill) -> Skill:
    """Those that only the code which moved out needed."""
    if "require" not in program.entries[skill.name].scopes.free:
        return skill
    idle_before = {node.text for node in _idle_imports(outline_of(program, skill.name))}
    outline = Outline(Entry(skill), program.host)
    source, removals = outline.source, list[Edit]()
    for statement in _idle_imports(outline):
        if statement.text not in idle_before:
            start, end = span_of(outline, statement, statement)
            stands_alone = source.data[end : end + 2] == b"\n\n"
            removals.append(removal(source, start if stands_alone else statement.start, end))
    return replace(skill, code=tidied(skill.code, removals))


def _idle_imports(outline: Outline) -> list[Node]:
    """A name at the top of an entry may be there for other entries."""
    bindings = [each for each in outline.scopes.declared.values() if each.scope.kind != "entry"]
    needed = {import_of(binding) for binding in bindings if binding.references}
    return [each for each in dict.fromkeys(map(import_of, bindings)) if each and each not in needed]


def _in_the_style_of(model: str, function: Skill) -> str:
    """Voyager keeps a description as the body of a function, which its prompts then show."""
    if not model.startswith(("async function ", "function ")):
        return function.description
    main = Entry(function).main
    assert main is not None
    head = function.code.encode()[: main["body"].start].decode()
    return f"{head}{{\n    // {function.description}\n}}"
