"""Code that provably never runs, so that no world is asked to reach it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from analyzer.entries import Entry
from analyzer.program import Program
from analyzer.scopes import Binding
from sandbox.search.coverage import Site


def that_can_run(program: Program, sites: Iterable[Site]) -> tuple[Site, ...]:
    """Without the sites in helpers that nothing mentions."""
    return tuple(site for site in sites if not _is_dead(program, site))


def _is_dead(program: Program, site: Site) -> bool:
    entry = site.part.entry
    return any(
        helper.scope.kind != "entry" or not _is_wanted(program, entry, helper.name)
        for helper in _unmentioned_helpers(entry)
        if helper.function and helper.function.contains(site.node)
    )


@lru_cache(maxsize=512)
def _unmentioned_helpers(entry: Entry) -> list[Binding]:
    """Those that their own entry never mentions."""
    if "eval" in entry.scopes.free:
        return []
    bindings = dict.fromkeys(entry.scopes.declared.values())
    helpers = (b for b in bindings if b.function and b.kind != "name" and not b.references)
    return [helper for helper in helpers if helper is not entry.main_binding]


def _is_wanted(program: Program, home: Entry, name: str) -> bool:
    """Other code mentions it, or it may be what the host runs for another entry's skill."""
    others = [entry for entry in program.entries.values() if entry.name != home.name]
    return (
        any(name in helper.scopes.free for helper in program.helpers)
        or any(other != home.name for other in program.mentioners(name))
        or any(entry.main_name == name for entry in others)
    )
