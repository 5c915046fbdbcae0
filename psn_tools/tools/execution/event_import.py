"""Turns the successes in a Voyager checkpoint's `events/` into tests of the user's own."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from analyzer.errors import PsnError
from analyzer.library import DataFile
from analyzer.nodes import fragment_value
from analyzer.program import Program
from psn_tools.games import game_for
from psn_tools.libraries.formats.stored import StoredLibrary
from psn_tools.libraries.inputs import read_json
from psn_tools.libraries.observations import observed_world
from psn_tools.libraries.skill_tests import FORMAT_VERSION, as_json, read_tests
from psn_tools.libraries.transaction import write_files
from psn_tools.libraries.world_files import brief_world
from psn_tools.text.terminal import counted
from sandbox.jobs.code import SkillCode
from sandbox.jobs.expectations import SkillTest, run_tests
from sandbox.jobs.goals import Goal
from sandbox.jobs.promises import read_promise
from sandbox.sandbox import Sandbox
from sandbox.world import Case, World

_NAME = re.compile(r"(.+)_(\d{8}_\d{6})")
_TELLING = 8
"""The fewest characters in a text that identifies a skill."""


@dataclass(frozen=True)
class _Attempt:
    name: str
    task: str
    said: tuple[str, ...]
    """What the bot said. Empty if the attempt ended with an error."""
    after: World


def import_events(stored: StoredLibrary, folder: Path) -> str:
    """Adds the recorded successes to the library's tests, and says what it did.

    An event file does not hold the program, so the skill is told by what the bot said. A test is
    kept only if the skill passes it today, as an observation does not show all of the world.
    """
    program = Program(stored.library)
    known = {test.name for tests in read_tests(stored.library).values() for test in tests}
    attempts = _attempts(folder)
    with Sandbox(game_for(stored.library.host)) as sandbox:
        choices = [
            list(_tests_of(sandbox, program, before, attempt))
            for before, attempt in pairwise(attempts)
            if attempt.name not in known
        ]
        passed = (
            next((t for t in tests if not next(run_tests(sandbox, program, [t])).failure), None)
            for tests in choices
        )
        added = list(filter(None, passed))
    if added:
        _append(stored, added)
    lost = sum(map(bool, choices)) - len(added)
    report = f"Read {counted(len(attempts), 'attempt')}, and added {counted(len(added), 'test')}"
    report += f" to {stored.tests_path}."
    return report + (f" Left out {lost} that the sandbox does not repeat." if lost else "")


def _attempts(folder: Path) -> list[_Attempt]:
    """The attempts in a folder of events, in the order of the times in their names."""
    files = [(m[2], m[1], path) for path in folder.iterdir() if (m := _NAME.fullmatch(path.name))]
    if not files:
        raise PsnError(f"{folder} holds no event file, such as Craft_1_chest_20230519_140512")
    return [_attempt(task, path) for _, task, path in sorted(files)]


def _attempt(task: str, path: Path) -> _Attempt:
    events = read_json(path)
    after = observed_world(events, 0, str(path))
    pairs = [e for e in events if isinstance(e, list) and len(e) == 2 and isinstance(e[1], dict)]
    said = tuple(str(seen.get("onChat", "")) for kind, seen in pairs if kind == "onChat")
    has_failed = any(kind == "onError" for kind, _ in pairs)
    return _Attempt(path.name, task.replace("_", " "), () if has_failed else said, after)


def _tests_of(
    sandbox: Sandbox, program: Program, before: _Attempt, attempt: _Attempt
) -> Iterator[SkillTest]:
    """A test for each skill that may have made the attempt, if that gained what the task asked
    for."""
    gains = Counter(attempt.after.inventory) - Counter(before.after.inventory)
    for skill in _speakers(program, attempt.said):
        code = SkillCode(sandbox.game, program, skill)
        promise = read_promise(code, attempt.task)
        asked = (
            [g for g in promise.readings if g.kind == "gained"] if promise and not code.args else []
        )
        # A task may be met by what the bot already had, and a drop's size is luck.
        goals = [
            Goal((n,), min(gains[n], goal.count)) for goal in asked for n in goal.names if gains[n]
        ]
        if goals and all(goal.among(attempt.after.inventory) >= goal.count for goal in asked):
            yield SkillTest(skill, attempt.name, Case(before.after), tuple(goals))


def _speakers(program: Program, said: tuple[str, ...]) -> list[str]:
    """The skills whose code holds the bot's last words, those that hold most of the rest first."""

    def share(name: str, lines: tuple[str, ...]) -> int:
        texts = {
            fragment_value(n).strip()
            for n in program.skills[name].source.of_type("string_fragment")
        }
        telling = (text for text in texts if len(text) >= _TELLING and " " in text)
        return sum(len(text) for text in telling if any(text in line for line in lines))

    names = [name for name, each in program.skills.items() if each.main and share(name, said[-1:])]
    return sorted(names, key=lambda name: -share(name, said))


def _append(stored: StoredLibrary, tests: list[SkillTest]) -> None:
    old, path = stored.library.tests, stored.tests_path
    content: dict[str, Any] = as_json(old) if old else {"format": FORMAT_VERSION, "tests": []}
    content["tests"] += (
        {
            "skill": test.skill,
            "name": test.name,
            "gained": {goal.names[0]: goal.count for goal in test.goals},
            "world": brief_world(test.case.world),
        }
        for test in tests
        if test.case
    )
    data = (json.dumps(content, indent=2) + "\n").encode()
    write_files({path: data}, None if old else stored.privacy())
    stored.library = replace(stored.library, tests=DataFile(str(path), data))
