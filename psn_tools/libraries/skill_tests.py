"""Reads the user's own tests from the file beside a library."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from analyzer.errors import PsnError, did_you_mean
from analyzer.hosts.profile import Host
from analyzer.hosts.registry import profile
from analyzer.library import DataFile, Library
from analyzer.program import Program
from psn_tools.libraries.inputs import decode, parse_json
from psn_tools.libraries.world_files import world_json
from psn_tools.text.validation import describe_invalid
from sandbox.deeds import Deeds
from sandbox.jobs.expectations import SkillTest
from sandbox.jobs.goals import ANY, BED, Goal, GoalKind
from sandbox.world import Case, world_from_json

FORMAT_VERSION = 1
MOST_TESTS = 10_000
Tests = Mapping[str, Sequence[SkillTest]]
"""The user's tests, by skill."""
_KINDS: dict[str, GoalKind] = {kind: kind for kind in get_args(GoalKind) if kind != "nearby"}


class _Entry(BaseModel):
    """One test as it is written. Its other keys are kinds of goal."""

    model_config = ConfigDict(extra="allow", strict=True)

    skill: str
    name: str = ""
    task: str = ""
    world: Any = None
    args: list[Any] = []


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    format: int = FORMAT_VERSION
    tests: Annotated[list[_Entry], Field(max_length=MOST_TESTS)]


def read_tests(library: Library) -> Tests:
    by_skill: dict[str, list[SkillTest]] = {}
    if file := library.tests:
        for number, entry in enumerate(_checked(file).tests, 1):
            test = _test(entry, number, profile(library.host), f"{file.path}: test {number}")
            by_skill.setdefault(test.skill, []).append(test)
    return by_skill


def as_json(file: DataFile) -> Any:
    return parse_json(decode(file.data, file.path), file.path)


def require_tested_skills(program: Program, tests: Tests) -> None:
    """Refuses a test of a skill that does not exist.

    Only the gate lets a test wait for its skill.
    """
    for name in tests:
        if name not in program.skills and program.library.tests:
            hint = did_you_mean(name, program.skills)
            raise PsnError(f"{program.library.tests.path}: the library has no skill {name!r}{hint}")


def goals_from(tables: Mapping[str, Any], host: Host, where: str) -> tuple[Goal, ...]:
    """Goals from tables such as `{"gained": {"chest": 1}}`. `a|b` counts two names together."""
    goals = []
    for key, table in tables.items():
        if key not in _KINDS:
            raise PsnError(f"{where}: {key!r} is no kind of goal; there are {', '.join(_KINDS)}")
        counts = dict.fromkeys(map(str, table), 1) if isinstance(table, list | tuple) else table
        if not isinstance(counts, Mapping) or not all(
            type(n) is int and n > 0 for n in counts.values()
        ):
            raise PsnError(f'{where}: {key} takes counts of at least 1, such as {{"chest": 1}}')
        goals += [Goal(tuple(names.split("|")), n, _KINDS[key]) for names, n in counts.items()]
    for goal in goals:
        known = _names_for(goal.kind, host)
        if unknown := next((name for name in goal.names if known and name not in known), None):
            hint = did_you_mean(unknown, known)
            raise PsnError(f"{where}: the game has no {unknown!r} for {goal.kind}{hint}")
    return tuple(goals)


def _checked(file: DataFile) -> _File:
    value = as_json(file)
    if (
        isinstance(value, dict)
        and (version := value.get("format", FORMAT_VERSION)) != FORMAT_VERSION
    ):
        raise PsnError(f"{file.path}: format {version!r}; this psn reads only {FORMAT_VERSION}")
    try:
        return _File.model_validate(value)
    except ValidationError as error:
        raise PsnError(f"{file.path}: {describe_invalid(error)}") from None


def _test(entry: _Entry, number: int, host: Host, where: str) -> SkillTest:
    goals, name = goals_from(entry.model_extra or {}, host, where), entry.name or f"number {number}"
    if entry.world is None:
        if entry.args or not (goals or entry.task):
            raise PsnError(f"{where} needs a world, or else a goal or a task and no args")
        if goals and entry.task:
            raise PsnError(f"{where} has goals and a task; keep one of the two")
        return SkillTest(entry.skill, name, None, goals, entry.task)
    if not goals or entry.task:
        raise PsnError(f'{where} has a world, so it needs a goal such as "gained", and no task')
    world = world_from_json(world_json(entry.world, where))
    known = _names_for("inventory", host)
    if unknown := next((item for item in world.inventory if known and item not in known), None):
        raise PsnError(f"{where}: the game has no item {unknown!r}{did_you_mean(unknown, known)}")
    return SkillTest(entry.skill, name, Case(world, tuple(entry.args)), goals)


def _names_for(kind: GoalKind, host: Host) -> set[str]:
    """The names that a kind of goal may use. Empty where the game's data does not say."""
    if kind == "moved":
        return set(Deeds().movement())
    if host.game is None or kind in ("vital", "achievement"):
        return set()
    game = host.game
    tables: dict[GoalKind, Iterable[str]] = {
        "placed": game.blocks,
        "dug": game.blocks,
        "killed": game.mobs,
        "fed": game.mobs,
        "fled": game.mobs,
        "slept": [BED],
        "eaten": game.foods,
        "reached": [*game.blocks, *game.mobs],
    }
    return {*tables.get(kind, game.items), ANY}
