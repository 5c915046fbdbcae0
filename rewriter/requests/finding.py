"""Finds the skill or the function that a maintainer names."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NoReturn

from analyzer.errors import PsnError, did_you_mean
from analyzer.program import Definition, Program
from analyzer.scopes import Binding, Reference
from rewriter.matching.outline import Outline, outline_of

Function = tuple[Outline, Binding]


def skill_named(program: Program, name: str) -> Outline:
    """The skill with this key, or with a main function of this name."""
    by_function = {entry.main_name: entry.name for entry in program.entries.values()}
    key = name if name in program.entries else by_function.get(name)
    if key is None:
        _refuse("the library has no skill named", name, program.entries)
    return outline_of(program, key)


def functions_named(program: Program, name: str) -> list[Function]:
    """A skill's main function, or else all of this name. `SKILL.NAME` looks only in that skill."""
    if name in program.entries:
        outline = outline_of(program, name)
        if outline.entry.main_binding is None:
            raise PsnError(f"{name} has no function; see `psn lint`")
        return [(outline, outline.entry.main_binding)]
    skill, _, own = name.rpartition(".")
    skills = [skill_named(program, skill).name] if skill else program.entries
    every = [
        (outline_of(program, each), binding)
        for each in skills
        for binding in dict.fromkeys(program.entries[each].scopes.declared.values())
        if binding.function
    ]
    if not (found := [each for each in every if each[1].name == own]):
        subject = f"{skill or 'the library'} has no function named"
        _refuse(subject, own, (binding.name for _, binding in every))
    return found


def uses_of(program: Program, function: Function) -> Iterator[tuple[Outline, Reference]]:
    """The uses of a function in its own entry, and in any other where its name leads there."""
    home, binding = function
    if home.entry.skill.form == "body" or binding in home.entry.exported_bindings:
        raise PsnError(
            f"`{binding.name}` is exported, or stands in a bare body; psn cannot edit it"
        )
    yield from ((home, use) for use in binding.references)
    if binding.scope is not home.scopes.top:
        return
    is_main = binding is home.entry.main_binding
    for name in dict.fromkeys([binding.name, *[home.name] * is_main]):
        for caller in program.in_order([home.name, *program.mentioners(name)]):
            outline = outline_of(program, caller)
            for use in outline.scopes.free.get(name, ()):
                meaning = program.resolve(outline.entry, use.node)
                if isinstance(meaning, Definition) and meaning.entry.name == home.name:
                    yield outline, use


def _refuse(subject: str, name: str, known: Iterable[str]) -> NoReturn:
    raise PsnError(f"{subject} {name!r}{did_you_mean(name, known)}")
