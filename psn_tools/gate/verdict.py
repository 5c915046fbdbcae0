"""What the gate answers."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from analyzer.findings import Finding
from analyzer.library import ChangeSet, Library
from psn_tools.gate.rehearsing import Rehearsal
from sandbox.differential.compare import Basis, Comparison

Stage = Literal["parse", "lint", "sandbox", "replay", "job", "compare", "rehearsal"]


@dataclass(frozen=True)
class Verdict:
    accepted: bool
    stage: Stage
    """The stage that refused, or the last one that ran."""
    findings: tuple[Finding, ...]
    """The findings that the change introduces. Errors refuse it; warnings and notes do not."""
    feedback: str
    """The refusal as text for the model's next prompt. Empty if the change is accepted."""
    changes: ChangeSet
    """The entries as they were judged. Run this code, and not the reply's."""
    library: Library = field(repr=False)
    """The library with the change."""
    unchecked: tuple[str, ...] = ()
    """What the sandbox could not try. It refuses the change, unless the gate is told otherwise."""
    comparisons: tuple[Comparison, ...] = ()
    """Each affected skill compared with its old version, if the change had to preserve
    behaviour."""
    rehearsal: Rehearsal | None = None
    """How the skill fared from a given world, if one was given and all other stages passed."""

    @property
    def basis(self) -> Basis | None:
        """What a yes rests on: `proof` if every skill was proved to behave as before."""
        if not self.accepted:
            return None
        is_proved = all(each.basis == "proof" for each in self.comparisons)
        return "proof" if self.stage == "compare" and is_proved else "runs"
