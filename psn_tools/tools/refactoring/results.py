"""What came of a proposal, and of a whole library."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from analyzer.graph import r_struct, token_count
from analyzer.library import ChangeSet, Library
from analyzer.program import Program
from rewriter.proposals import RENAME, Skipped
from sandbox.differential.compare import Basis

Status = Literal["verified", "rejected", "unverified"]


@dataclass(frozen=True)
class Refactor:
    kind: str
    skills: tuple[str, ...]
    """The skills that the refactor adds, changes or starts to call."""
    status: Status
    """`rejected` if a check failed, and `unverified` if one could not come to an answer."""
    reason: str
    summary: str
    """The refactor in one line."""
    key: str
    """A key that is equal for the same proposal, in any process."""
    diff: str = field(repr=False)
    changes: ChangeSet = field(repr=False)
    inverse: ChangeSet = field(repr=False)
    """The changes that take the refactor back, from the library as it is right after it."""
    saved: int = 0
    """The tokens saved."""
    worlds: int = 0
    """The worlds in which the old and the new code were compared, over all skills."""
    coverage: float = 0.0
    """The mean share of the compared skills' branches that ran."""
    id: str = ""
    """The name by which to take or skip the refactor. It stays the same as the library grows."""
    basis: Basis | None = None
    """What `verified` rests on: a `proof` for every skill, or `runs` for some."""
    function: str = ""
    """The one that it adds, if any."""
    withheld: tuple[tuple[str, str], ...] = ()
    """The skills that are left unedited, each with the rule whose finding an edit would hide."""


@dataclass(frozen=True)
class Size:
    skills: int
    tokens: int
    """The number of tokens, without comments."""
    r_struct: float
    """The share of skills with more than one caller."""

    @classmethod
    def of(cls, program: Program) -> Size:
        return cls(len(program.skills), token_count(program), r_struct(program))


@dataclass(frozen=True)
class RefactorPlan:
    refactors: tuple[Refactor, ...]
    """The refactors in order. Each diff is against the library with the verified ones before it."""
    library: Library = field(repr=False)
    """The library with the verified refactors."""
    before: Size
    after: Size
    skipped: tuple[Skipped, ...] = ()
    """Repeated code that is not safe to share. Its lines are those of `library`."""

    @property
    def former_names(self) -> dict[str, str]:
        """The old names of the renamed skills, by their new names."""
        renames = (e.changes for e in self.refactors if (e.kind, e.status) == (RENAME, "verified"))
        return {each.put[0].name: each.remove[0] for each in renames if each.remove}
