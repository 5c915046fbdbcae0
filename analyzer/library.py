"""The values that everything else passes around: skills, libraries and changes to them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from analyzer.tree import Form


@dataclass(frozen=True)
class Skill:
    """One entry of a library. Its code may hold several top-level declarations."""

    name: str
    code: str
    description: str = ""
    successes: int = 0
    runs: int = 0
    form: Form = "script"
    """A module is named by its path below the project's root."""

    @property
    def value(self) -> float:
        """The paper's V: the smoothed success rate, less its uncertainty."""
        return (self.successes + 1) / (self.runs + 2) - 1 / math.sqrt(self.runs + 1)


@dataclass(frozen=True)
class HostSettings:
    """The program that loads a library, with whatever the user has added to it."""

    name: str = "voyager"
    game_version: str | None = None
    """None stands for the version that the host itself uses."""
    helpers: tuple[Skill, ...] = ()
    """JavaScript that the host loads beside the library. It is never linted or changed.

    Of a project of modules, these are the files that the library's own files import."""
    sources: tuple[Skill, ...] = ()
    """Files of the project from which the host reads its own API."""
    own_primitives: tuple[str, ...] = ()
    """The primitives that the library itself declares, when it is the host's own code."""
    globals: tuple[str, ...] = ()
    bot_members: tuple[str, ...] = ()
    linking: str | None = None
    """Whether the files are loaded together: `shared`, `separate` or `unknown`. None stands for
    the host's own way."""


@dataclass(frozen=True)
class ChangeSet:
    """Entries to add or replace, and entries to remove, as one step."""

    put: tuple[Skill, ...] = ()
    remove: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (*(skill.name for skill in self.put), *self.remove)

    def __bool__(self) -> bool:
        return bool(self.put or self.remove)


@dataclass(frozen=True)
class DataFile:
    """A file that belongs to a library, as it was read."""

    path: str
    data: bytes


@dataclass(frozen=True)
class Library:
    """Skills by name, in the order in which their host loads them. Iterating gives the skills."""

    skills: Mapping[str, Skill] = field(default_factory=dict)
    host: HostSettings = HostSettings()
    fixed_keys: bool = False
    """Entries may not come or go, because the host checks them against a vector database."""
    tests: DataFile | None = field(default=None, repr=False)
    """The user's own tests, from the file beside the library."""
    imported_data: Mapping[tuple[str, str], object] = field(
        default_factory=dict, repr=False, compare=False
    )
    """The content of each file that is not code, by the module that imports it and its path."""

    @classmethod
    def of(
        cls, skills: Iterable[Skill], host: HostSettings | None = None, *, fixed_keys: bool = False
    ) -> Library:
        return cls({skill.name: skill for skill in skills}, host or HostSettings(), fixed_keys)

    def __iter__(self) -> Iterator[Skill]:
        return iter(self.skills.values())

    def __len__(self) -> int:
        return len(self.skills)

    def __contains__(self, name: object) -> bool:
        return name in self.skills

    def __getitem__(self, name: str) -> Skill:
        return self.skills[name]

    def apply(self, changes: ChangeSet) -> Library:
        """The library as it would be. Replaced entries keep their place; new ones go last."""
        skills = dict(self.skills)
        for name in changes.remove:
            skills.pop(name, None)
        skills.update((skill.name, skill) for skill in changes.put)
        return replace(self, skills=skills)

    def changes_to(self, other: Library) -> ChangeSet:
        """The change that turns this library into the other."""
        return ChangeSet(
            put=tuple(skill for skill in other if self.skills.get(skill.name) != skill),
            remove=tuple(name for name in self.skills if name not in other),
        )
