"""Code that provably never runs, so that no world is asked to reach it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from analyzer.entries import Entry
from analyzer.modules.reach import out_of_reach
from analyzer.program import Program
from analyzer.scopes import Binding
from analyzer.tree import Node
from sandbox.search.coverage import Site, replaced_functions

_DATA = frozenset({"object", "pair", "array", "parenthesized_expression"})


def that_can_run(program: Program, skill: str, sites: Iterable[Site]) -> tuple[Site, ...]:
    """The sites, less those in helpers that nothing mentions or that a later function replaces."""
    unreached = out_of_reach(program, program.skills[skill])
    sites = (site for site in sites if not any(each.contains(site.node) for each in unreached))
    return tuple(site for site in sites if not _is_dead(program, site))


def is_never_read(program: Program, skill: str, entry: Entry, node: Node) -> bool:
    """Whether a node is plain data in a variable that no code of the skill's can read."""
    holder = next((each for each in node.ancestors() if each.type not in _DATA), node)
    binding = entry.scopes.binding(holder["name"]) if holder.type == "variable_declarator" else None
    if binding is None or "eval" in entry.scopes.free:
        return False
    if binding.scope.kind == "entry" and _is_wanted(program, entry, binding.name):
        return False
    unreached = out_of_reach(program, program.skills[skill])
    reads = (use.node for use in binding.references if use.reads)
    return all(any(function.contains(read) for function in unreached) for read in reads)


def _is_dead(program: Program, site: Site) -> bool:
    entry = site.part.entry
    replaced = program.memo(("replaced", entry.name), lambda: _replaced(program, entry.name))
    return site.node.index in replaced or any(
        helper.scope.kind != "entry" or not _is_wanted(program, entry, helper.name)
        for helper in _unmentioned_helpers(entry)
        if helper.function and helper.function.contains(site.node)
    )


def _replaced(program: Program, name: str) -> set[int]:
    functions = (
        replaced_functions(program, program.entries[name]) if name in program.entries else ()
    )
    return {index for function in functions for index in range(function.index, function.stop)}


@lru_cache(maxsize=512)
def _unmentioned_helpers(entry: Entry) -> list[Binding]:
    """The helpers that their own entry never mentions, except in other such helpers."""
    if "eval" in entry.scopes.free:
        return []
    bindings = dict.fromkeys(entry.scopes.declared.values())
    main = entry.main_binding
    helpers = {b: b.function for b in bindings if b.function and b.kind != "name" and b is not main}
    dead: dict[Binding, Node] = {}

    def is_unmentioned(helper: Binding) -> bool:
        # One that other entries can call keeps alive what it mentions.
        graves = [body for each, body in dead.items() if each.scope.kind != "entry"]
        return all(any(body.contains(use.node) for body in graves) for use in helper.references)

    while fresh := {b: body for b, body in helpers.items() if b not in dead and is_unmentioned(b)}:
        dead |= fresh
    return list(dead)


def _is_wanted(program: Program, home: Entry, name: str) -> bool:
    """Whether other code mentions a name, or the host may run it for another entry's skill."""
    if home.is_module:
        return home.scopes.top.bindings[name] in home.exported_bindings
    others = [entry for entry in program.entries.values() if entry.name != home.name]
    return (
        any(name in helper.scopes.free for helper in program.helpers)
        or any(other != home.name for other in program.mentioners(name))
        or any(entry.main_name == name for entry in others)
    )
