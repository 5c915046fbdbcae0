"""Keeps each reply from the moment it arrives, so that a killed run does not pay for it twice."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from psn_tools.agent.models.chat import Chat, Completion
from psn_tools.agent.store.records import ModelCall, PaidReply


class PaidReplies:
    """The replies of an iteration that was never stored. `keep` stores a new one."""

    def __init__(self, left: Iterable[PaidReply], keep: Callable[[PaidReply], None]) -> None:
        self._left = list(left)
        self.keep = keep

    def take(self, request: str) -> PaidReply | None:
        found = next((reply for reply in self._left if reply.request == request), None)
        if found:
            self._left.remove(found)
        return found

    def write_off(self) -> list[ModelCall]:
        """Records of the paid replies that were not asked for again, as when a real world has moved
        on."""
        left, self._left = self._left, []
        problem = "the run was killed, and did not send this request again"
        return [ModelCall("lost", None, r.usage, problem, transcript=("", r.text)) for r in left]


@dataclass(frozen=True)
class KeepingChat:
    chat: Chat
    replies: PaidReplies

    @property
    def model(self) -> str:
        return self.chat.model

    @property
    def url(self) -> str:
        return self.chat.url

    def complete(
        self, system: str, turns: Sequence[str], schema: Mapping[str, Any] | None, max_tokens: int
    ) -> Completion:
        request = hashlib.sha256(json.dumps([self.model, system, *turns]).encode()).hexdigest()
        if kept := self.replies.take(request):
            return Completion(kept.text, kept.usage, kept.ending)
        reply = self.chat.complete(system, turns, schema, max_tokens)
        if reply.usage.tokens:
            self.replies.keep(PaidReply(request, reply.text, reply.usage, reply.ending))
        return reply
