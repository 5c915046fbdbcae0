"""What the rewriter hands to the gate, and what it learns from a refusal."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from analyzer.library import ChangeSet
from analyzer.tree import Node

DUPLICATION = "duplication"
PARAMETRIC = "parametric-coverage"
BEHAVIORAL = "behavioral-coverage"
SIBLINGS = "sibling-specializations"
SUBSKILL = "common-subskill"
KINDS = (DUPLICATION, PARAMETRIC, BEHAVIORAL, SIBLINGS, SUBSKILL)
PRUNE = "prune"
RENAME = "rename"


@dataclass(frozen=True)
class Place:
    """The statements of one skill that a proposal replaces."""

    skill: str
    statements: tuple[Node, ...]


@dataclass(frozen=True)
class Proposal:
    kind: str
    summary: str
    changes: ChangeSet
    places: tuple[Place, ...]
    uses: tuple[str, ...] = ()
    """Skills that it starts to call and does not change."""

    @property
    def skills(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.changes.names, *self.uses]))

    @property
    def key(self) -> str:
        """The same in every process, and whatever else changes in the skills."""
        replaced = sorted((p.skill, [node.text for node in p.statements]) for p in self.places)
        digest = hashlib.sha256(ascii((self.kind, self.uses, replaced)).encode())
        return f"{self.kind}:{digest.hexdigest()[:16]}"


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


@dataclass
class Exclusions:
    """Code that is to stay as it is. It is known by its text, since lines move."""

    _marks: dict[str, set[tuple[str, str]]] = field(default_factory=dict)

    def add(self, skill: str, statements: Iterable[Node]) -> None:
        self._marks.setdefault(skill, set()).update(_marks(statements))

    def covers(self, skill: str, statements: Iterable[Node]) -> bool:
        """Whether any part of the statements is excluded."""
        return skill in self._marks and not self._marks[skill].isdisjoint(_marks(statements))


def _marks(statements: Iterable[Node]) -> Iterator[tuple[str, str]]:
    """Each statement with the first line of what it stands in, as one `return;` is not another."""
    for node in (each for statement in statements for each in statement.walk()):
        if node.type.endswith(("_statement", "_declaration")):
            holder = next(a for a in node.ancestors() if a.type != "statement_block")
            yield node.text, holder.text.partition("\n")[0] if holder.parent else ""
