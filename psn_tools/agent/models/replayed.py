"""Answers from the record of an earlier run, so that it can be played again with no model."""

from __future__ import annotations

from collections import defaultdict, deque
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

from psn_tools.agent.concepts.operators import Answer, Request, Usage
from psn_tools.agent.store.reading import read_calls
from psn_tools.agent.store.records import ModelCall

R = TypeVar("R")


class ReplayedModel:
    """A model that gives each operator its recorded replies, in order within each iteration."""

    def __init__(self, run: Path) -> None:
        self._run = run
        self._calls: dict[tuple[int, str], deque[ModelCall]] = defaultdict(deque)
        for iteration, call in read_calls(run):
            self._calls[iteration, call.operator].append(call)

    def answer(self, request: Request[R]) -> Answer[R]:
        iteration = int(request.nonce.split(":")[-2])
        if not (recorded := self._calls[iteration, request.operator]):
            problem = f"{self._run} has no such `{request.operator}` call in iteration {iteration}"
            return Answer(None, Usage(), problem, unavailable=True)
        call = recorded.popleft()
        reply = call.reply and TypeAdapter(request.reply_type).validate_python(call.reply)
        return Answer(
            reply, call.usage, call.problem, transcript=call.transcript, system=call.system
        )
