"""For your own pytest and Hypothesis suites.

@given(worlds(items=["oak_log"], blocks=["oak_log"]))
def test_my_refactor(world):
    assert_equivalent(old, new, "chopLogs", world=world)
"""

from __future__ import annotations

import atexit
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from hypothesis import strategies as st

from analyzer.errors import PsnError
from analyzer.library import Library
from analyzer.program import Program
from psn_tools.games import game_for
from psn_tools.libraries.observations import Start
from psn_tools.libraries.skill_tests import goals_from, read_tests
from psn_tools.libraries.world_files import as_world
from psn_tools.text.wording import describe_case
from psn_tools.tools.execution.comparing import skills_to_compare
from psn_tools.tools.execution.faults import require_known_faults
from psn_tools.tools.execution.running import require_skills
from sandbox.differential.agreement import difference, ending, is_conclusive
from sandbox.differential.compare import Comparison, compare
from sandbox.games import Game
from sandbox.jobs.expectations import SkillTest, brief_of, run_tests
from sandbox.jobs.judging import Brief, judge
from sandbox.sandbox import Sandbox
from sandbox.talk import talking_calls
from sandbox.world import Case, Fault, World

__all__ = ["assert_delivers", "assert_equivalent", "worlds"]

_ITEMS = (
    *("oak_log", "oak_planks", "stick", "crafting_table", "cobblestone", "furnace", "coal"),
    *("raw_iron", "iron_ingot", "wooden_pickaxe", "stone_pickaxe", "iron_pickaxe"),
)
_BLOCKS = ("oak_log", "stone", "coal_ore", "iron_ore", "crafting_table", "furnace")


def worlds(
    *,
    items: Sequence[str] = _ITEMS,
    blocks: Sequence[str] = _BLOCKS,
    mobs: Sequence[str] = (),
    failing: Sequence[str] = (),
    max_count: int = 16,
) -> st.SearchStrategy[World]:
    """Worlds in which the bot holds some of the `items`, with `blocks` and `mobs` near or far.

    `failing` names primitives, or methods such as `bot.pathfinder.goto`, that may throw. Worlds
    shrink toward empty hands on bare ground.
    """
    faults = st.builds(Fault, st.sampled_from(failing), nth=st.none() | st.integers(1, 3))
    return st.builds(
        World,
        seed=st.integers(0, 7),
        inventory=_counts(items, max_count),
        terrain=st.sampled_from(["flat", "natural"]),
        nearby=_counts([*blocks, *mobs], max_count),
        distant=_counts([*blocks, *mobs], max_count),
        faults=st.lists(faults, max_size=2).map(tuple) if failing else st.just(()),
    )


def _counts(names: Sequence[str], most: int) -> st.SearchStrategy[dict[str, int]]:
    # One tool is as good as many, and each would take a slot of its own.
    single = ("axe", "sword", "shovel", "hoe", "shears", "shield", "bow", "helmet", "boots")
    optional = {name: st.integers(1, 1 if name.endswith(single) else most) for name in names}
    return st.fixed_dictionaries({}, optional=optional)


def assert_delivers(
    library: Library,
    skill: str,
    *,
    world: Start | None = None,
    args: Sequence[Any] = (),
    seed: int = 0,
    **goals: Mapping[str, int] | Sequence[str],
) -> None:
    """Fail unless the skill meets the goals, such as `gained={"chest": 1}`, from this world.

    Without a `world`, its verdict must be `works`: by these goals, or else by its own promise.
    """
    __tracebackhide__ = True
    require_skills(library, [skill])
    sandbox, program = _sandbox(game_for(library.host)), Program(library)
    wanted = goals_from(goals, program.host, "assert_delivers")
    if world is None and not args:
        brief = Brief(goals=wanted) if wanted else brief_of(read_tests(library).get(skill, ()))
        if (job := judge(sandbox, program, skill, brief, seed)).verdict != "works":
            where = f" ({describe_case(job.cause.case)})" if job.cause else ""
            raise AssertionError(f"the verdict on {skill} is {job.verdict}: {job.reason}{where}")
        return
    if not wanted:
        raise PsnError('assert_delivers needs a goal with a world, such as gained={"chest": 1}')
    case = Case(World(seed) if world is None else as_world(world, seed), tuple(args))
    (result,) = run_tests(sandbox, program, [SkillTest(skill, skill, case, wanted)])
    if result.failure:
        raise AssertionError(f"{skill}, {describe_case(case)}: {result.failure.message}")


def assert_equivalent(
    old: Library,
    new: Library,
    skill: str | None = None,
    *,
    world: Start | None = None,
    args: Sequence[Any] = (),
    ignore_chat: bool = False,
    seed: int = 0,
) -> None:
    """Fail unless the skill, or every skill of `old`, behaves the same in both libraries.

    With a `world`, each version runs once, there, with `args`. Without one, worlds are searched
    for as by `psn compare`. What could not be compared fails too.
    """
    __tracebackhide__ = True
    sandbox, versions = _sandbox(game_for(old.host)), (Program(old), Program(new))
    names, failed = skills_to_compare(*versions, [skill] if skill else [])
    if failed:
        raise AssertionError("\n".join(map(_not_compared, failed)))
    if not names:
        raise AssertionError("the libraries have no skill in common")
    if world is not None or args:
        start = World(seed) if world is None else as_world(world, seed)
        require_known_faults(versions[0], start.faults)
        for name in names:
            _agree_in(sandbox, versions, name, Case(start, tuple(args)), ignore_chat)
        return
    for result in compare(sandbox, *versions, names, seed=seed, ignore_chat=ignore_chat):
        if found := result.counterexample:
            raise _differs(result.name, found.case, found.step, found.old, found.new)
        if result.verdict != "equivalent":
            raise AssertionError(_not_compared(result))


def _not_compared(result: Comparison) -> str:
    return f"{result.name} could not be compared: {result.reason}"


def _agree_in(
    sandbox: Sandbox, versions: Sequence[Program], name: str, case: Case, ignore_chat: bool
) -> None:
    __tracebackhide__ = True
    old, new = (sandbox.probe(version, name, [case], patient=True)[0] for version in versions)
    if found := difference(
        old, new, talking_calls(versions[0].host) if ignore_chat else frozenset()
    ):
        raise _differs(name, case, found.step, found.old, found.new)
    for outcome in (old, new):
        if not is_conclusive(outcome):
            raise AssertionError(f"{name} could not be compared: it {ending(outcome)}")


def _differs(name: str, case: Case, step: int, old: str, new: str) -> AssertionError:
    where = f"{name} differs at step {step}, {describe_case(case)}"
    return AssertionError(f"{where}\n  old: {old}\n  new: {new}")


@cache
def _sandbox(game: Game) -> Sandbox:
    """The sandbox for a game, shared by a whole suite."""
    sandbox = Sandbox(game)
    atexit.register(sandbox.close)
    return sandbox
