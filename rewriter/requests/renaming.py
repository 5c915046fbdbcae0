"""Gives a function another name, where it is declared and in all that uses it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from analyzer.edits import Edit, apply_edits
from analyzer.errors import PsnError
from analyzer.library import ChangeSet
from analyzer.program import Program
from rewriter.matching.outline import outline_of
from rewriter.naming.functions import is_free
from rewriter.naming.words import is_identifier
from rewriter.requests.finding import Function, functions_named, uses_of
from rewriter.writing.layout import renaming


def renamed(program: Program, old: str, name: str) -> ChangeSet:
    """The changes that rename a function. A skill's key changes too, unless keys are fixed."""
    functions = _with_namesakes(program, functions_named(program, old))
    edits: dict[str, dict[Edit, None]] = {}
    for function in functions:
        _check(program, function, name)
        for skill, edit in _edits(program, function, name):
            edits.setdefault(skill, {})[edit] = None
    skills = {
        key: replace(program.library[key], code=apply_edits(program.library[key].code, edits[key]))
        for key in program.in_order(edits)
    }
    mains = [each for each in functions if each[1] is each[0].entry.main_binding]
    if not mains:
        return ChangeSet(tuple(skills.values()))
    if len(mains) > 1:
        raise PsnError(f"`{mains[0][1].name}` is declared more than once; see `psn lint`")
    outline, main = mains[0]
    own = skills.pop(outline.name)
    key = own.name if program.library.fixed_keys else name
    mention = rf"(?<![\w$]){re.escape(main.name)}(?=\()"
    own = replace(own, name=key, description=re.sub(mention, name, own.description))
    return ChangeSet((own, *skills.values()), (outline.name,) if key != outline.name else ())


def _with_namesakes(program: Program, functions: list[Function]) -> list[Function]:
    """Adds other top-level functions of the same name, which a shared scope treats as one."""
    found = dict.fromkeys(functions)
    for outline, binding in functions:
        if program.host.linker.joins and binding.scope is outline.scopes.top:
            for entry in program.declarers(binding.name):
                found[outline_of(program, entry.name), entry.scopes.top.bindings[binding.name]] = (
                    None
                )
    return list(found)


def _check(program: Program, function: Function, name: str) -> None:
    outline, binding = function
    if not is_identifier(name):
        raise PsnError(f"{name!r} cannot be the name of a JavaScript function")
    if outline.terms.local(binding.declarations[0]):
        inside = (node for node in binding.scope.node.walk() if node.type.endswith("identifier"))
        is_taken = any(node.text == name and node.role != "property" for node in inside)
    else:
        if binding.reassigned or any(binding.name in each.scopes.free for each in program.helpers):
            raise PsnError(f"`{binding.name}` is assigned to, or used by a helper file")
        without = program.updated(ChangeSet(remove=(outline.name,)))
        is_here = name in outline.scopes.top.bindings or name in outline.scopes.free
        is_taken = is_here or not is_free(without, name)
    if is_taken:
        raise PsnError(f"the name `{name}` is already in use in the library or its host")


def _edits(program: Program, function: Function, name: str) -> Iterator[tuple[str, Edit]]:
    home, binding = function
    yield from ((home.name, renaming(node, name)) for node in binding.declarations)
    callers = {home.name: home}
    for outline, use in uses_of(program, function):
        if use.scope.lookup(name):
            raise PsnError(f"{outline.name} has a `{name}` of its own at line {use.node.line}")
        callers[outline.name] = outline
        yield outline.name, renaming(use.node, name)
    # The comments that psn writes in wrappers and aliases name the function.
    old = re.escape(binding.name.encode())
    mention = re.compile(rb"// (?:Does the same as )?(" + old + rb")(?:\(|\.$)")
    for skill, outline in callers.items():
        for comment in outline.source.comments:
            if found := mention.match(comment.text.encode()):
                yield (
                    skill,
                    Edit(comment.start + found.start(1), comment.start + found.end(1), name),
                )
