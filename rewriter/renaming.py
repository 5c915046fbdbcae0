"""Gives a skill another name, in its own code and in all that uses it."""

from __future__ import annotations

import re
from dataclasses import replace
from difflib import get_close_matches

from analyzer.edits import Edit, apply_edits
from analyzer.errors import PsnError
from analyzer.library import ChangeSet
from analyzer.program import Program
from rewriter.matching.outline import Outline, is_offered, outline_of
from rewriter.naming.functions import is_free
from rewriter.naming.words import is_identifier
from rewriter.writing.aliases import rewiring


def renamed(program: Program, skill: str, name: str) -> ChangeSet:
    """Where entries may not come or go, the key stays and only the function is renamed."""
    outline = _outline(program, skill)
    main = outline.entry.main_binding
    assert main is not None
    _check_name(program, outline, name)
    declaration = main.declarations[0]
    edits = [(outline.name, Edit(declaration.start, declaration.end, name))]
    for old in dict.fromkeys([main.name, outline.name]):
        if old in program.exports(outline.entry):
            for caller, use, edit in rewiring(program, outline.name, old, name):
                if edit is None:
                    raise PsnError(f"{caller} has a `{name}` of its own at line {use.line}")
                edits.append((caller, edit))
    skills = {
        each.name: replace(
            each, code=apply_edits(each.code, (e for n, e in edits if n == each.name))
        )
        for each in map(program.library.skills.__getitem__, program.in_order(n for n, _ in edits))
    }
    own = skills.pop(outline.name)
    key = own.name if program.library.fixed_keys else name
    mention = rf"(?<![\w$]){re.escape(main.name)}(?=\()"
    own = replace(own, name=key, description=re.sub(mention, name, own.description))
    return ChangeSet((own, *skills.values()), (outline.name,) if key != outline.name else ())


def _outline(program: Program, skill: str) -> Outline:
    by_function = {entry.main_name: entry.name for entry in program.entries.values()}
    key = skill if skill in program.entries else by_function.get(skill)
    if key is None:
        close = get_close_matches(skill, list(program.entries), n=1)
        hint = f"; did you mean {close[0]!r}?" if close else ""
        raise PsnError(f"the library has no skill named {skill!r}{hint}")
    outline = outline_of(program, key)
    main = outline.entry.main_binding
    if main is None:
        raise PsnError(f"{skill} has no function to rename; see `psn lint`")
    if len(program.declarers(main.name)) > 1 or not is_offered(program, outline, main):
        raise PsnError(f"`{main.name}` is declared more than once; see `psn lint`")
    if main.reassigned or any(main.name in helper.scopes.free for helper in program.helpers):
        raise PsnError(f"`{main.name}` is assigned to, or used by a helper file")
    return outline


def _check_name(program: Program, outline: Outline, name: str) -> None:
    if not is_identifier(name):
        raise PsnError(f"{name!r} cannot be the name of a JavaScript function")
    without = program.updated(ChangeSet(remove=(outline.name,)))
    in_entry = name in outline.scopes.top.bindings or name in outline.scopes.free
    if in_entry or not is_free(without, name):
        raise PsnError(f"the name `{name}` is already in use in the library or its host")
