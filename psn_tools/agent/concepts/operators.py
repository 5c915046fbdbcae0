"""The five things that the agent asks of a model. A request holds all that the model may know."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from psn_tools.agent.concepts.conditions import Condition
from psn_tools.agent.concepts.contracts import Contract
from psn_tools.agent.concepts.tasks import Task
from sandbox.deeds import Deeds
from sandbox.runs import Call, State

R = TypeVar("R")

OPERATORS = ("propose", "write", "reflect", "patch", "judge")

IssueType = Literal[
    "miscounted_resources",
    "api_contract",
    "missing_precondition",
    "missing_check",
    "placement_or_movement",
    "return_value",
    "unchecked_child_effect",
    "parameter_mismatch",
    "invented_api",
    "other",
]


@dataclass(frozen=True)
class Issue:
    """One part of a skill's gradient."""

    type: IssueType
    magnitude: float
    """How grave the issue is, from 0 to 1."""
    direction: str
    evidence: str
    fix: str


@dataclass(frozen=True)
class Blame:
    skill: str
    weight: float
    feedback: str


@dataclass(frozen=True)
class Reflection:
    issues: tuple[Issue, ...]
    children: tuple[Blame, ...]


@dataclass(frozen=True)
class Declared:
    """A skill that a draft defines. Its contract's parameters are read from the code."""

    name: str
    description: str
    contract: Contract


@dataclass(frozen=True)
class Draft:
    code: str
    """The JavaScript. It is empty in a patch that changes nothing."""
    skills: tuple[Declared, ...]
    """The one that was asked for comes last."""
    summary: str


@dataclass(frozen=True)
class Judgement:
    reason: str
    success: bool


@dataclass(frozen=True)
class Known:
    """A skill of the network, as a model is shown it."""

    name: str
    description: str
    contract: Contract
    code: str
    rank: int = 0
    """0 for the skill that is most to the point. Prompts leave out the highest ranks first."""

    @property
    def purpose(self) -> str:
        """The description's first sentence. Voyager wraps it in a function's head and a comment."""
        text = self.description.partition("//")[2] or self.description
        text = re.sub(r"^\s*(The|This) (main )?function (is about )?", "", text)
        return re.split(r"(?<=\.)\s|\n", text.strip())[0]


@dataclass(frozen=True)
class Proposal:
    """An earlier patch of a skill, and what became of it."""

    issues: tuple[Issue, ...]
    summary: str
    outcome: str


@dataclass(frozen=True)
class Refused:
    """A draft that the gate has just refused."""

    code: str
    feedback: str
    number: int = 1
    """Which draft for one request this is, from 1."""


@dataclass(frozen=True, kw_only=True)
class Request(Generic[R]):
    operator: ClassVar[str]
    reply_type: ClassVar[type[Any]]

    state: State
    nonce: str = ""
    """Differs for each call of a run. It seeds a model that is random, and is in no prompt."""
    allowance: int | None = None
    """The tokens that the budget has left."""

    def lack_in(self, reply: R) -> str:
        """What a well-formed reply lacks to be of any use."""
        return ""


@dataclass(frozen=True, kw_only=True)
class Propose(Request[Task]):
    operator, reply_type = "propose", Task

    mastered: tuple[Task, ...]
    failed: tuple[str, ...]
    catalogue: tuple[Known, ...]
    facts: tuple[str, ...] = ()
    clock: str = ""
    last: Task | None = None
    outcome: str = ""
    """Why the last task failed. Empty if it succeeded."""
    refused: tuple[str, ...] = ()
    """The proposals that were just refused, each with the reason."""


@dataclass(frozen=True, kw_only=True)
class Write(Request[Draft]):
    operator, reply_type = "write", Draft

    task: str
    goal: tuple[Condition, ...]
    """What is lacking, not the level to reach. Empty if only a model can judge the task."""
    catalogue: tuple[Known, ...]
    """The skills that the new one may call."""
    facts: tuple[str, ...]
    failures: tuple[str, ...]
    """How the latest tries at this task failed."""
    taken: tuple[str, ...]
    """The names that the draft may not define."""
    whole: bool = False
    """The skill is to do the whole task, and is called with no arguments."""
    tries: int = 0
    """How often the task has failed."""
    refused: Refused | None = None

    def lack_in(self, reply: Draft) -> str:
        return "" if reply.code.strip() else "the reply has no code"


@dataclass(frozen=True, kw_only=True)
class Reflect(Request[Reflection]):
    operator, reply_type = "reflect", Reflection

    skill: Known
    call: Call
    feedback: str
    children: tuple[Known, ...]
    """The skills that it called in this run."""
    diagnoses: tuple[Issue, ...]
    """What the rules make of the call."""
    facts: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Patch(Request[Draft]):
    operator, reply_type = "patch", Draft

    skill: Known
    issues: tuple[Issue, ...]
    reports: tuple[str, ...]
    """What has just been changed in its children."""
    earlier: tuple[Proposal, ...]
    catalogue: tuple[Known, ...]
    facts: tuple[str, ...]
    refused: Refused | None = None


@dataclass(frozen=True, kw_only=True)
class Judge(Request[Judgement]):
    operator, reply_type = "judge", Judgement

    task: str
    before: State
    deeds: Deeds
    actions: tuple[Call, ...]
    """The calls of primitives and of the bot's methods, but for those that only look or talk."""
    claims: tuple[str, ...]
    """What the skills themselves said."""
    remarks: tuple[str, ...]


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    input: int = 0
    """The tokens read, the cached ones included."""
    output: int = 0
    cached: int = 0

    @property
    def tokens(self) -> int:
        return self.input + self.output

    def __add__(self, other: Usage) -> Usage:
        return Usage(
            *(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True))
        )


@dataclass(frozen=True)
class Answer(Generic[R]):
    reply: R | None
    """None if the model declined, was cut short or made no sense."""
    usage: Usage = Usage(calls=1)
    problem: str = ""
    unavailable: bool = False
    """The service or the model is of no use. That stops the run, and counts against no task."""
    transcript: tuple[str, ...] = ()
    """What a language model was sent and what it replied, in turns."""
    system: str = ""


class Model(Protocol):
    def answer(self, request: Request[R]) -> Answer[R]:
        """Answers a request. A model that is not an LLM must always answer the same one alike."""
