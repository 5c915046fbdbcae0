"""A library as its host links it: what each name means, and which entry uses which."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import Any, TypeVar, cast

from analyzer.entries import Entry
from analyzer.frozen import frozen
from analyzer.hosts.registry import profile
from analyzer.library import ChangeSet, Library
from analyzer.modules.resolution import Exported, Modules
from analyzer.scopes import Binding, Reference
from analyzer.tree import Node

__all__ = ["Definition", "Entry", "HostGlobal", "Program"]

T = TypeVar("T")
_Index = dict[str, tuple[Entry, ...]]


@frozen
class Definition:
    """A name that an entry, or one of the user's helper files, declares."""

    entry: Entry
    binding: Binding | None
    """None if the entry has a syntax error, so that nothing more is known."""


@frozen
class HostGlobal:
    """A name that the host provides: a primitive, a global or a built-in."""

    name: str


class Program:
    """Immutable. Asking about one skill costs what that skill uses, not the whole library."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.settings, self.fixed_keys = library.host, library.fixed_keys
        self.host = profile(library.host)
        self.entries: Mapping[str, Entry] = {skill.name: Entry(skill) for skill in library}
        self.helpers = tuple(Entry(helper) for helper in library.host.helpers)
        """The user's helper files. Hosts load them with the primitives, after the library."""
        self._rank = {name: rank for rank, name in enumerate(self.entries)}
        self._declaring = _index(self.entries.values(), self._offered)
        self._mentioning = _index(self.entries.values(), self._mentions)
        self._assigning = _index(self.entries.values(), _assigned_members)
        scripts = (helper for helper in self.helpers if not helper.is_module)
        self._helper_names = {name: each for each in scripts for name in each.outline.declared}
        self._memo: dict[object, Any] = {}

    def updated(self, changes: ChangeSet) -> Program:
        """The program with the change applied, sharing all that the change leaves alone."""
        entries, rank = dict(self.entries), dict(self._rank)
        gone = [entries[name] for name in dict.fromkeys(changes.names) if name in entries]
        for name in changes.remove:
            entries.pop(name, None)
            rank.pop(name, None)
        come = {skill.name: Entry(skill) for skill in changes.put}
        for name in come:
            rank.setdefault(name, next(reversed(rank.values()), -1) + 1)
        new = copy(self)
        new.library = self.library.apply(changes)
        new.entries, new._rank, new._memo = entries | come, rank, {}
        new._declaring = _reindex(self._declaring, gone, come.values(), self._offered)
        new._mentioning = _reindex(self._mentioning, gone, come.values(), self._mentions)
        new._assigning = _reindex(self._assigning, gone, come.values(), _assigned_members)
        return new

    def memo(self, key: object, compute: Callable[[], T]) -> T:
        """Keep the result of an analysis for as long as this program lives."""
        if key not in self._memo:
            self._memo[key] = compute()
        return cast(T, self._memo[key])

    @property
    def modules(self) -> Modules:
        return self.memo(Modules, lambda: Modules((*self.helpers, *self.entries.values())))

    @property
    def skills(self) -> Mapping[str, Entry]:
        """What can be run, by name: each script or body, and each function that a module exports.

        The `name` of a module's skill is that of the module, which is its key in `entries`.
        """
        return self.memo("skills", self._skills) if self.modules.by_path else self.entries

    def skills_in(self, entries: Iterable[str]) -> list[str]:
        """The names of the skills that these entries hold."""
        if not self.modules.by_path:
            return list(entries)
        homes = set(entries)
        return [name for name, skill in self.skills.items() if skill.name in homes]

    def resolve(self, entry: Entry, identifier: Node) -> Definition | HostGlobal | None:
        """What an identifier means when the code runs. None stands for an undefined name.

        In a shared scope, even an entry's own top-level name means the last declaration of it.
        An import means the declaration that it leads to, if it leads to one.
        """
        binding = entry.scopes.binding(identifier)
        if binding is None:
            return self.lookup(identifier.text, entry)
        if self.host.linker.joins and binding.scope.kind == "entry" and not entry.is_module:
            return self.lookup(binding.name, entry)
        if binding.kind == "import":
            found = self.modules.follow(entry.name, entry.interface.imports[binding.name])
            if isinstance(found, Exported) and found.node:
                theirs = found.entry.scopes.binding(found.node)
                return Definition(found.entry, theirs) if theirs else Definition(entry, binding)
        return Definition(entry, binding)

    def function(self, entry: Entry, identifier: Node) -> tuple[Entry, Node] | None:
        """The function that a name is declared as, and the entry that holds it."""
        meaning = self.resolve(entry, identifier)
        if isinstance(meaning, Definition) and meaning.binding and meaning.binding.function:
            return meaning.entry, meaning.binding.function
        return None

    def lookup(self, name: str, user: Entry | None = None) -> Definition | HostGlobal | None:
        """What a name means to an entry that does not declare it. A module sees only Node's."""
        if user and user.is_module:
            return HostGlobal(name) if name in self.host.module_globals else None
        if owner := self.owner(name):
            is_helper = name in self._helper_names
            return Definition(
                owner, (owner.top_level_names() if is_helper else self.exports(owner))[name]
            )
        host = self.host
        is_given = name in host.primitives or name in host.globals or name in host.imports
        return HostGlobal(name) if is_given else None

    def owner(self, name: str) -> Entry | None:
        """The helper or entry whose declaration a script gets by this name. Nothing is parsed."""
        if name in self._helper_names:
            return self._helper_names[name]
        if name not in self._declaring or name in self.host.primitives:
            return None
        return self.memo(("owner", name), lambda: self.declarers(name)[-1])

    def declarers(self, name: str) -> list[Entry]:
        """The entries that offer this name to the others, in load order. The last one wins."""
        return sorted(self._declaring.get(name, ()), key=lambda entry: self._rank[entry.name])

    def exports(self, entry: Entry) -> Mapping[str, Binding | None]:
        """The names that other entries can use. Those of a broken entry have no binding."""
        if self.host.linker.offers == "nothing" or entry.is_module:
            return {}
        if self.host.linker.joins or entry.source.problems:
            return entry.top_level_names()
        main = entry.main_binding
        return {entry.name: main, main.name: main} if main else {}

    def shared_names(self) -> list[str]:
        """Every name that entries and helpers offer to the others."""
        return [*self._declaring, *self._helper_names]

    def mentioners(self, name: str) -> tuple[str, ...]:
        """The entries that use or declare this shared name."""
        return self.in_order(entry.name for entry in self._mentioning.get(name, ()))

    def assigners(self, member: str) -> list[Entry]:
        """The entries and helpers that assign to a member of this name, on whatever object."""
        helpers = (each for each in self.helpers if member in _assigned_members(each))
        return [*self._assigning.get(member, ()), *helpers]

    def outward_references(self, entry: Entry) -> Iterator[Reference]:
        """The references whose meaning other entries or the host decide."""
        for references in entry.scopes.free.values():
            yield from references
        if self.host.linker.joins and not entry.is_module:
            for binding in entry.scopes.top.bindings.values():
                yield from binding.references

    def callees(self, name: str) -> tuple[str, ...]:
        """The other entries whose declarations this one calls, passes on or reads."""
        return self.memo(("callees", name), lambda: self._used_by(self.entries[name]))

    def callers(self, name: str) -> tuple[str, ...]:
        return self.in_order(user for user in self._near(name) if name in self.callees(user))

    def imported_by(self, entry: Entry) -> list[Entry]:
        """The modules that a module imports, or that the host imports for a script's use."""
        if entry.is_module:
            return self.modules.imported_by(entry)
        wanted = (each for name, each in self.host.imports.items() if name in entry.outline.free)
        return [found for each in wanted if (found := self.modules.target("", each.specifier))]

    def has_dependence(self) -> bool:
        """Whether any entry uses a name that only another entry declares."""
        names = (name for entry in self.entries.values() for name in entry.outline.free)
        return any(self.owner(name) and name not in self._helper_names for name in names)

    def primitives(self, name: str) -> tuple[str, ...]:
        """The host's primitives that an entry uses directly."""
        entry = self.entries[name]
        uses = () if entry.is_module else [each.node for each in self.outward_references(entry)]
        owners = (use for use in uses if use.role == "object")
        used = [*(use.text for use in uses), *(use.parent.text for use in owners if use.parent)]
        return tuple(sorted({each for each in used if each in self.host.primitives}))

    def dependencies(self, names: Iterable[str]) -> tuple[str, ...]:
        """These entries and all that they or the helper files need, in load order."""
        needed = (name for helper in self.helpers for name in self._used_by(helper))
        return self._closure([*names, *needed], self._needs)

    def dependents(self, names: Iterable[str]) -> tuple[str, ...]:
        """These entries and all that need them, in load order."""
        return self._closure(names, self._needed_by)

    def in_order(self, names: Iterable[str]) -> tuple[str, ...]:
        """Each name once, in load order."""
        return tuple(sorted(set(names), key=self._rank.__getitem__))

    def _needs(self, name: str) -> tuple[str, ...]:
        """The entries that this one calls, and the later one that replaces its main function."""
        entry = self.entries[name]
        winners = self.declarers(entry.main_name or "")[-1:] if self.host.linker.joins else []
        return (*self.callees(name), *(winner.name for winner in winners))

    def _needed_by(self, name: str) -> Iterator[str]:
        return (user for user in self._near(name) if name in self._needs(user))

    def _near(self, name: str) -> Iterator[str]:
        """The entries that might use this one."""
        entry = self.entries[name]
        if entry.is_module:
            users = self.modules.importers(entry)
            yield from (user.name for user in users if self.entries.get(user.name) is user)
        for mention in self.host.imports if entry.is_module else self._offered(entry):
            yield from (user.name for user in self._mentioning.get(mention, ()))

    def _skills(self) -> dict[str, Entry]:
        """A skill whose name is taken twice is called `path:name`, and a default one `path`."""
        entries = self.entries.items()
        found = {name: e for name, e in entries if not e.is_module or e.source.problems}
        exported = [each for entry in self.entries.values() for each in entry.exported_functions]
        names = [each.main_name if each.export == "default" else each.export for each in exported]
        taken = Counter([*names, *found])
        for name, each in zip(names, exported, strict=True):
            unique = name if name and taken[name] == 1 else f"{each.name}:{name}"
            found[each.name if name == "default" else unique] = each
        return found

    def _closure(
        self, names: Iterable[str], step: Callable[[str], Iterable[str]]
    ) -> tuple[str, ...]:
        pending = list(names)
        seen = set(pending)
        while pending:
            fresh = set(step(pending.pop())) - seen
            seen |= fresh
            pending += fresh
        return self.in_order(seen)

    def _used_by(self, entry: Entry) -> tuple[str, ...]:
        own = entry.outline.own_used if self.host.linker.joins else ()
        names = () if entry.is_module else (*entry.outline.free, *own)
        owners = [owner for name in names if (owner := self.owner(name))]
        owners += self.imported_by(entry)
        others = (each for each in owners if each is not entry)
        return self.in_order(each.name for each in others if self.entries.get(each.name) is each)

    def _offered(self, entry: Entry) -> Sequence[str]:
        """The names of `exports`, for which nothing need be parsed."""
        if self.host.linker.offers == "nothing" or entry.is_module:
            return ()
        outline = entry.outline
        if self.host.linker.joins or outline.is_broken:
            return outline.declared
        return list(dict.fromkeys((entry.name, outline.main))) if outline.main else ()

    def _mentions(self, entry: Entry) -> set[str]:
        return {*entry.outline.free, *self._offered(entry)}


def _assigned_members(entry: Entry) -> Sequence[str]:
    return entry.outline.assigned_members


def _index(entries: Iterable[Entry], names: Callable[[Entry], Iterable[str]]) -> _Index:
    index: dict[str, list[Entry]] = {}
    for entry in entries:
        for name in names(entry):
            index.setdefault(name, []).append(entry)
    return {name: tuple(found) for name, found in index.items()}


def _reindex(
    old: _Index, gone: list[Entry], come: Iterable[Entry], names: Callable[[Entry], Iterable[str]]
) -> _Index:
    index = dict(old)
    for name, leaving in _index(gone, names).items():
        kept = list(index.pop(name))
        for entry in leaving:
            kept.remove(entry)
        if kept:
            index[name] = tuple(kept)
    for name, arriving in _index(come, names).items():
        index[name] = (*index.get(name, ()), *arriving)
    return index
