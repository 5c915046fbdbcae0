"""Answers from the record of an earlier run, so that it can be played again with no model."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

from psn_tools.agent.concepts.operators import Answer, Request, Usage
from psn_tools.agent.store.reading import read_calls
from psn_tools.agent.store.records import ModelCall

R = TypeVar("R")


class ReplayedModel:
    def __init__(self, run: Path) -> None:
        self._run = run
        self._calls: dict[int, list[ModelCall]] = defaultdict(list)
        for iteration, call in read_calls(run):
            self._calls[iteration].append(call)

    def answer(self, request: Request[R]) -> Answer[R]:
        iteration, position = map(int, request.nonce.split(":")[-2:])
        recorded = self._calls[iteration][position : position + 1]
        if not recorded or recorded[0].operator != request.operator:
            problem = f"{self._run} has no such `{request.operator}` call in iteration {iteration}"
            return Answer(None, Usage(), problem, unavailable=True)
        (call,) = recorded
        reply = call.reply and TypeAdapter(request.reply_type).validate_python(call.reply)
        return Answer(reply, call.usage, call.problem, transcript=call.transcript)
