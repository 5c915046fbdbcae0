"""Places the reply of a model that writes bodies: as a body, or in one of the host's modules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from analyzer.edits import Edit, apply_edits
from analyzer.entries import Entry
from analyzer.library import ChangeSet, Skill
from analyzer.program import Program
from analyzer.tree import Node
from psn_tools.gate.placement import UNNAMED


def place_body(code: str, program: Program, skills: Sequence[str], description: str) -> ChangeSet:
    """A reply is a body, unless it exports a function that a module has, or `skills` names one.

    A name in `skills` may be that of a body, of a module's function or of a whole module.
    """
    asked = next(iter(skills), None)
    known = program.entries.get(asked or "")
    if known:
        told = description or known.skill.description
        return ChangeSet(put=(replace(known.skill, code=code, description=told),))
    reply = Entry(Skill(UNNAMED, code, form="module"))
    if home := _module_for(reply, program, asked):
        return ChangeSet(put=(replace(home.skill, code=_merged(home, reply)),))
    names = (f"{UNNAMED}{number if number > 1 else ''}" for number in count(1))
    name = asked or next(each for each in names if each not in program.entries)
    return ChangeSet(put=(Skill(name, code, description, form="body"),))


def _module_for(reply: Entry, program: Program, asked: str | None) -> Entry | None:
    exported = [each.export for each in reply.exported_functions if each.export]
    for name in [asked] if asked else exported:
        if (skill := program.skills.get(name)) and skill.is_module:
            return program.entries[skill.name]
    # A new function joins the first of the modules that the host gives to bodies.
    homes = (program.modules.target("", each.specifier) for each in program.host.imports.values())
    return next(filter(None, homes), None) if asked in exported else None


def _merged(home: Entry, reply: Entry) -> str:
    """A module with a reply merged in.

    Each declaration replaces the one of its name, or goes last. Broken code goes last whole.
    """
    code, edits, added = home.skill.code, [], []
    if reply.source.problems or not reply.scopes.top.bindings:
        return f"{code.rstrip()}\n\n{reply.skill.code.strip()}\n"
    old, start = _declarations(home), 0
    names = {statement: name for name, statement in _declarations(reply).items()}
    for statement in reply.source.root.children:
        if replaced := old.get(names.get(statement, "")):
            keeps_export = replaced.type == "export_statement" != statement.type
            edits.append(
                Edit(replaced.start, replaced.end, "export " * keeps_export + statement.text)
            )
        else:
            added.append(reply.source.data[start : statement.end].decode().strip())
        start = statement.end
    code = apply_edits(code, edits)
    return "\n\n".join([code.rstrip(), *added]) + "\n" if added else code


def _declarations(entry: Entry) -> dict[str, Node]:
    """The top-level statement that declares each name."""
    bindings = (each for each in entry.scopes.top.bindings.values() if each.declarations)
    return {each.name: [*each.declarations[0].ancestors()][-2] for each in bindings}
