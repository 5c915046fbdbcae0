"""What a run has on record. These are stored as JSON: a change needs a default or a migration."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from analyzer.library import ChangeSet, Library
from psn_tools.agent.concepts.contracts import Contract
from psn_tools.agent.concepts.operators import Issue, Usage
from psn_tools.agent.concepts.options import LearnOptions

Cause = Literal["imported", "written", "patched", "refactored", "rolled back", "discarded"]


@dataclass(frozen=True)
class Version:
    skill: str
    iteration: int
    """0 for the library that the run started from."""
    code: str | None
    """None where the skill was removed."""
    description: str
    cause: Cause
    reason: str
    issues: tuple[Issue, ...] = ()
    """The gradient behind a patch."""


@dataclass(frozen=True)
class Gradient:
    skill: str
    depth: int
    """0 for the skill that the plan called."""
    weight: float
    feedback: str
    issues: tuple[Issue, ...]
    outcome: Literal["patched", "unchanged", "frozen", "refused"]
    """What became of the patch. `frozen`: maturity gating skipped it. `refused`: the gate did."""


@dataclass(frozen=True)
class Repair:
    """One pass of REFLECT after one failure. Its gradients come leaves first."""

    rehearsal: bool
    gradients: tuple[Gradient, ...]


@dataclass(frozen=True)
class Refusal:
    operator: str
    skill: str
    stage: str
    """The gate's stage, or `reply` where the model's reply held no usable code."""
    rules: tuple[str, ...]
    feedback: str


@dataclass(frozen=True)
class RefactorRecord:
    key: str
    kind: str
    skills: tuple[str, ...]
    status: str
    """`verified`, which was applied, `rejected` or `unverified`."""
    reason: str
    summary: str
    diff: str
    inverse: ChangeSet


@dataclass(frozen=True)
class Standing:
    """A skill at the end of an iteration."""

    successes: int
    runs: int
    calls: tuple[str, ...]


@dataclass
class Iteration:
    number: int
    """Counted from 1. Number 0 holds what the import of a starting library did."""
    task: str = ""
    success: bool = False
    feedback: str = ""
    fault: str | None = None
    """What the environment or the model's service did wrong. It is no success and no failure."""
    ran: bool = False
    """Whether anything reached the environment."""
    steps: tuple[str, ...] = ()
    reused: bool = False
    """The plan needed no new skill."""
    executed: tuple[str, ...] = ()
    """The skills that ran in the environment."""
    episode: int | None = None
    rehearsals: list[bool] = field(default_factory=list)
    repairs: list[Repair] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    refactors: list[RefactorRecord] = field(default_factory=list)
    rollbacks: list[str] = field(default_factory=list)
    """The keys of earlier refactors that were taken back."""
    milestones: list[str] = field(default_factory=list)
    """The milestones reached for the first time."""
    retention: dict[str, bool] = field(default_factory=dict)
    """How each mastered task went that was tried again."""
    usage: dict[str, Usage] = field(default_factory=dict)
    """By operator."""
    skills: dict[str, Standing] = field(default_factory=dict)
    """The whole network."""
    overruled: str | None = None
    """The user's reason for setting `success`."""


@dataclass(frozen=True)
class ModelCall:
    operator: str
    reply: Any
    """The reply as JSON, or None if there was no usable one."""
    usage: Usage
    problem: str = ""
    unavailable: bool = False
    transcript: tuple[str, ...] = ()
    """Each prompt, and then its reply."""
    system: str = ""


@dataclass(frozen=True)
class PaidReply:
    """A reply of the iteration under way."""

    request: str
    """A hash of the model's name and the prompt."""
    text: str
    usage: Usage
    ending: Literal["complete", "cut short", "refused", "off schema", "too long", "failed"]


@dataclass(frozen=True)
class RunRecord:
    """A run as reports see it. Traces and model calls stay in the file."""

    options: LearnOptions
    library: Library
    contracts: Mapping[str, Contract]
    opening: Iteration
    iterations: tuple[Iteration, ...]
    versions: tuple[Version, ...]
    milestones: tuple[str, ...]
    """All of the game's milestones, reached or not."""
    figures: Mapping[str, Any]
    """The game's own, such as `{"crafter": {...}}`."""
