"""Records what the rules read of a library, so that their findings can be kept.

From an entry, a rule can reach only the entries that its names resolve to, and so on from those.
It learns anything else by a `question`, whose answer is recorded. A rule that reads the library in
any other way makes the findings depend on all of it: that is slow, but never stale.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial, wraps
from hashlib import sha256
from typing import Any, TypeVar

from analyzer.entries import Entry
from analyzer.modules.resolution import Modules
from analyzer.program import Definition, HostGlobal, Program

T = TypeVar("T")
Answers = dict[str, str]
"""Each answer as JSON, by the name of its question, a space and its subject."""

_QUESTIONS: dict[str, Callable[[Program, str], object]] = {}


class Watched(Program):
    """A program for the rules. It shares no analysis with the whole one, which would hide reads."""

    def __init__(self, whole: Program) -> None:
        self.whole = whole
        self.answers: Answers = {}
        self.host, self.settings, self.fixed_keys = whole.host, whole.settings, whole.fixed_keys
        self._memo = {}

    def __getattr__(self, name: str) -> Any:
        """Every inherited method that looks at the library ends up here."""
        _everything(self, "")
        return getattr(self.whole, name)

    @property
    def modules(self) -> Modules:
        return self.whole.modules

    def lookup(self, name: str, user: Entry | None = None) -> Definition | HostGlobal | None:
        if user is None or name not in user.mentions:
            _everything(self, "")
        return self.whole.lookup(name, user)


def question(compute: Callable[[Program, str], T]) -> Callable[[Program, str], T]:
    """Marks a function that reads the whole library and gives JSON data.

    When an answer changes, every entry is linted again, so it should say no more than is needed.
    """
    name = f"{compute.__module__}.{compute.__name__}"

    @wraps(compute)
    def answer(program: Program, subject: str) -> T:
        if not isinstance(program, Watched):
            return program.memo((compute, subject), partial(compute, program, subject))
        found = answer(program.whole, subject)
        if (key := f"{name} {subject}") not in program.answers:
            program.answers[key] = json.dumps(found)
        return found

    _QUESTIONS[name] = answer
    return answer


def still_hold(answers: Answers, program: Program) -> bool:
    """Whether this program gives the same answers."""
    asked = ((*key.split(" ", 1), answer) for key, answer in answers.items())
    return all(
        name in _QUESTIONS and json.dumps(_QUESTIONS[name](program, subject)) == answer
        for name, subject, answer in asked
    )


def digest(value: object) -> str:
    """A hash of plain data, whose `repr` shows all of it."""
    return sha256(repr(value).encode()).hexdigest()[:32]


@question
def _everything(program: Program, _: str) -> str:
    return digest(list(program.library))
