"""Every constant and switch of the method. The defaults are the paper's, where it has one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from analyzer.errors import PsnError
from psn_tools.text.validation import describe_invalid

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0)]
Positive = Annotated[int, Field(ge=1)]


@dataclass(frozen=True, kw_only=True)
class LearnOptions:
    """A run's options, fixed for its life except for `ADJUSTABLE`.

    `docs/agent.md` explains each.
    """

    model: str = "symbolic"
    env: Literal["sandbox", "minecraft", "crafter"] = "sandbox"
    host: str | None = None
    game_version: str | None = None
    helpers: tuple[str, ...] = ()
    seed: int = 0
    start: str | None = None
    """The path of the library to start from."""
    inventory: dict[str, Positive] = field(default_factory=dict, hash=False)
    """What the bot starts with in the sandbox."""
    noise: Share = 0.0
    """How often the symbolic model makes a mistake on purpose."""

    context: Positive | None = None
    """The model's, in tokens. None until the server refuses a prompt."""
    request_tokens: Positive = 4500
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    effort: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] | None = None
    plain_json: bool = False
    propose_model: str | None = None
    write_model: str | None = None
    reflect_model: str | None = None
    patch_model: str | None = None
    judge_model: str | None = None

    curriculum: Literal["game", "model"] = "game"
    goals: tuple[str, ...] = ()
    """What the game's curriculum leads to, if not to its usual end."""
    tasks: str | None = None
    """The path of a task file, which takes the place of the curriculum."""
    task_attempts: Positive = 4

    planner: bool = True
    """If off, every task gets a new skill."""
    beta: float = 8.0
    rewrite_after: Count = 3
    """A task gets a new skill each time it has failed this often. 0 for never."""

    keep: Literal["all", "successes", "nothing"] = "all"
    """Which of the skills written in an iteration outlast it."""
    catalogue: bool = True
    """If off, the model is shown only the related skills."""
    overwrite: bool = False
    """Whether a new skill may take the place of an old one with its name."""
    related: Count = 5
    memory: Count = 1
    """How many failed tries at a task the writer is shown."""
    knowledge: bool = True

    checks: bool = True
    """If off, the gate only parses. For experiments in the sandbox."""
    refuse_unchecked: bool = True
    gate_retries: Count = 3
    rehearsals: Count = 3
    """How often new code may be tried in the sandbox before its real run. 0 for no rehearsal."""
    replay: bool = True

    optimizer: bool = True
    blame_floor: Share = 0.3
    buffer: Count = 5
    gating: bool = True
    gamma: float = 5.0
    epsilon: Share = 0.1
    maturity: float = 0.6
    calibration_traces: Positive = 3
    calibration_successes: Positive = 2

    refactor: bool = True
    refactor_every: Positive = 5
    refactors_at_once: Positive = 3
    rollback_window: Positive = 3
    rollback_drop: Share = 0.2

    retention: bool = True


OPTION_NAMES = tuple(each.name for each in fields(LearnOptions))
ADJUSTABLE = frozenset(
    {"context", "request_tokens", "temperature", "effort", "plain_json"}
    | {name for name in OPTION_NAMES if name.endswith("_model")}
)
"""The settings of how the model is asked, which a resume may change."""


def read_options(table: Mapping[str, Any], where: str) -> LearnOptions:
    """Read a user's table, whose keys may have dashes. `where` begins an error's message."""
    values = {key.replace("-", "_"): value for key, value in table.items()}
    for key in values.keys() - OPTION_NAMES:
        known = ", ".join(map(spelled, OPTION_NAMES))
        raise PsnError(f"{where}: unknown setting {spelled(key)!r}; there are {known}")
    try:
        return TypeAdapter(LearnOptions).validate_python(values)
    except ValidationError as error:
        raise PsnError(f"{where}: {describe_invalid(error, spell=spelled)}") from None


def spelled(option: str) -> str:
    """The option's name as users write it."""
    return option.replace("_", "-")
