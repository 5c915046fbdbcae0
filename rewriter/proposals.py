"""What the rewriter hands to the gate, and what the maintainer wishes of it."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

from analyzer.edits import Edit
from analyzer.library import Skill
from analyzer.program import Program
from analyzer.tree import Node
from rewriter.naming.words import some_of

DUPLICATION = "duplication"
PARAMETRIC = "parametric-coverage"
BEHAVIORAL = "behavioral-coverage"
SIBLINGS = "sibling-specializations"
SUBSKILL = "common-subskill"
KINDS = (DUPLICATION, PARAMETRIC, BEHAVIORAL, SIBLINGS, SUBSKILL)
PRUNE = "prune"
RENAME = "rename"
EXTRACT = "extract"
INLINE = "inline"

Edits = tuple[tuple[str, Edit], ...]
"""Edits, each with the name of the skill that it belongs to."""


@dataclass(frozen=True)
class Place:
    """The statements of one skill that a proposal replaces."""

    skill: str
    statements: tuple[Node, ...]


@dataclass(frozen=True)
class Proposal:
    """One refactor. Its edits are to the original library, and overlap no other proposal's."""

    id: str
    """The action and the function concerned, as in `extract-ensureSticks`."""
    kind: str
    title: str
    places: tuple[Place, ...]
    edits: Edits = ()
    """An edit to a function that another proposal adds counts only if that proposal is taken."""
    added: Skill | None = None
    home: str = ""
    """The entry in which the added function stands, unless that is an entry of its own."""
    removed: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    """The skills that the edited code starts to call."""
    divisible: bool = True
    """Whether the edits to one skill are valid without those to the others."""
    obstacle: str = ""
    """Why the proposal can be shown but not applied."""
    withheld: tuple[tuple[str, str], ...] = ()
    """The skills that are left unedited, each with the rule whose finding an edit would hide."""

    @property
    def callers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(place.skill for place in self.places))

    @property
    def key(self) -> str:
        """A hash of the replaced code, so that a refusal lapses when that code changes."""
        replaced = sorted((p.skill, [node.text for node in p.statements]) for p in self.places)
        digest = hashlib.sha256(ascii((self.kind, self.uses, replaced)).encode())
        return f"{self.kind}:{digest.hexdigest()[:16]}"

    def summary(self, skills: Collection[str]) -> str:
        """One line, which names those of its callers that are among the skills."""
        callers = some_of(name for name in self.callers if name in skills)
        return f"{self.title} {callers}" if self.divisible else self.title

    def without(self, skills: Collection[str]) -> Proposal | None:
        """The proposal less these skills, or None if too little is left.

        A new function needs two calls.
        """
        if not any(skill in skills for skill, _ in self.edits):
            return self
        places = tuple(place for place in self.places if place.skill not in skills)
        if not self.divisible or len(places) <= (self.added is not None):
            return None
        edits = tuple(edit for edit in self.edits if edit[0] not in skills)
        return replace(self, places=places, edits=edits)


@dataclass(frozen=True)
class Candidate:
    """A proposal before the work of writing it, which may still find that it cannot be done."""

    gain: int
    write: Callable[[], Proposal | None]


@dataclass(frozen=True)
class Skipped:
    """Repeated code that cannot be shared safely."""

    places: tuple[tuple[str, int], ...]
    """Each skill, with the line at which the code starts."""
    reason: str


@dataclass(frozen=True)
class Draft:
    """A new function that is to be named. Its name is empty if no rule could give a true one."""

    name: str
    description: str
    code: str
    callers: tuple[str, ...]


@dataclass(frozen=True)
class Promise:
    """After this call of a new function, the bot is to hold `count` of `item`."""

    program: Program
    function: str
    arguments: tuple[object, ...]
    item: str
    count: int
    means: tuple[tuple[str, str], ...]
    """How the function gets the items: each verb with its thing."""


Namer = Callable[[Draft], tuple[str, str] | None]
"""Suggests a name and a description, or declines."""


@dataclass(frozen=True)
class Wishes:
    kinds: Collection[str] = KINDS
    around: Collection[str] | None = None
    """Only these skills are looked at."""
    skip: Collection[str] = ()
    """These skills are not changed."""
    names: Mapping[str, str] = field(default_factory=dict)
    """Names for new functions, keyed by the name that each would otherwise get."""
    namer: Namer | None = None
    falls_short: Callable[[Promise], bool] | None = None
    """Says whether a promise is broken. The caller supplies this, as the rewriter runs nothing."""
    has_shared_file: bool = False
    """New functions have a place although the library's keys are fixed."""
