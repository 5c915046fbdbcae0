"""Every call of the model goes through here, to be recorded and held to the budget."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from pydantic_core import to_jsonable_python

from psn_tools.agent.concepts.operators import Answer, Model, Request, Usage
from psn_tools.agent.store.records import ModelCall

R = TypeVar("R")


class Consultant:
    """Asks the model. After an outage or at the budget it gives no reply, and sends nothing."""

    def __init__(
        self,
        model: Model,
        seed: int,
        spent: int = 0,
        budget: int | None = None,
        waiting: Callable[[str, int], None] | None = None,
    ) -> None:
        self._waiting = waiting
        self._model = model
        self._seed = seed
        self._budget = budget
        self._iteration = 0
        self.spent = spent
        self.calls: list[ModelCall] = []
        """The model calls of the present iteration."""
        self.outage: str | None = None

    @property
    def out_of_tokens(self) -> bool:
        return self._budget is not None and self.spent >= self._budget

    @property
    def halted(self) -> str | None:
        return self.outage or ("the token budget is spent" if self.out_of_tokens else None)

    def begin(self, iteration: int) -> None:
        self._iteration, self.calls = iteration, []

    def ask(self, request: Request[R]) -> Answer[R]:
        if self.halted:
            return Answer(None, Usage(), self.halted)
        nonce = f"{self._seed}:{self._iteration}:{len(self.calls)}"
        allowance = None if self._budget is None else self._budget - self.spent
        if self._waiting:
            self._waiting(request.operator, self.spent)
        answer = self._model.answer(replace(request, nonce=nonce, allowance=allowance))
        record = {**vars(answer), "reply": to_jsonable_python(answer.reply)}
        self.charge(ModelCall(request.operator, **record))
        if answer.unavailable:
            self.outage = answer.problem
        return answer

    def charge(self, call: ModelCall) -> None:
        self.calls.append(call)
        self.spent += call.usage.tokens

    def usage(self) -> dict[str, Usage]:
        totals: dict[str, Usage] = {}
        for call in self.calls:
            totals[call.operator] = totals.get(call.operator, Usage()) + call.usage
        return totals
