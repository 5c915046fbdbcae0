"""Puts a request to an LLM within its context, and accepts only a reply of the right form."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from psn_tools.agent.concepts.operators import Answer, Request, Usage
from psn_tools.agent.models.chat import Chat, Completion, estimated_tokens
from psn_tools.agent.models.fitting import fitted
from psn_tools.agent.models.parsing import read_reply
from psn_tools.agent.models.prompting import correction_prompt, prompt_for
from psn_tools.agent.models.schemas import strict_schema

R = TypeVar("R")

_MOST_REQUESTS = 4
_LEAST_REPLY = 500
_REPLY_SHARE = 0.3
"""The share of the context that a prompt leaves free for the reply, if it can."""
_PROBLEMS = {
    "refused": "the model declined to answer",
    "cut short": "the reply was cut short",
    "off schema": "the reply did not follow the schema",
    "too long": "the prompt and its reply do not fit in the model's context",
}
_REMEDIES = {
    "refused": "Reword the task, or use another model",
    "cut short": "Raise --max-tokens or the server's context, or lower the setting effort",
    "off schema": "Try --set plain-json=true",
    "too long": "Give the model a context of 8,000 tokens or more, and say so with --set context=N",
    "complete": "Read the replies with psn transcript, and check the server's context and chat "
    "template, or use a stronger model",
}


@dataclass
class LanguageModel:
    chats: Mapping[str, Chat]
    """By operator."""
    systems: Mapping[str, str]
    """By operator. Each is the same for a whole run, so that the service can cache it."""
    max_tokens: int
    request_tokens: int
    """The size to which a prompt is cut, however large the context is."""
    context: int | None = None
    """The size of the context in tokens, if known. A refusal by the server lowers it."""
    remedies: Mapping[str, str] = field(default_factory=_REMEDIES.copy)
    """What to tell the user, for each way in which the last unusable reply can end."""
    refusal_tokens: int = 0
    """What a prompt that tells of a refusal may have beyond `request_tokens`."""
    _answers: dict[str, Answer[Any]] = field(default_factory=dict, init=False)

    @property
    def url(self) -> str:
        return self.chats["write"].url

    def answer(self, request: Request[R]) -> Answer[R]:
        """Answers a request.

        One that comes again, as when a failure repeats, gets its old reply.
        """
        question = prompt_for(request)
        if question in self._answers:
            return replace(self._answers[question], usage=Usage())
        answer = self._ask(request)
        if answer.reply is not None:
            self._answers[question] = answer
        return answer

    def _ask(self, request: Request[R]) -> Answer[R]:
        """Asks up to four times, each time differently. If no reply will do, the run must stop."""
        chat, system = self.chats[request.operator], self.systems[request.operator]
        schema = strict_schema(request.reply_type)
        fixed = estimated_tokens(system, json.dumps(schema, separators=(",", ":")))
        usage, transcript, problems = Usage(), list[str](), list[str]()
        wanted, problem, ending = self.max_tokens, _PROBLEMS["too long"], "too long"
        for _ in range(_MOST_REQUESTS):
            if request.allowance is not None and usage.tokens >= request.allowance:
                return Answer(None, usage, problem, transcript=tuple(transcript), system=system)
            prompt = self._prompt(request, fixed, problems)
            size = fixed + estimated_tokens(prompt)
            if self.context and self.context - size < _LEAST_REPLY:
                problem, ending = _PROBLEMS["too long"], "too long"
                break
            room = min(wanted, self.context - size) if self.context else wanted
            completion = chat.complete(system, [prompt], schema, room)
            usage, ending = usage + completion.usage, completion.ending
            if ending == "failed":
                return Answer(None, usage, completion.text, True, tuple(transcript), system)
            transcript += prompt, completion.text
            reply, problem = _read(request, completion)
            if reply is not None:
                return Answer(reply, usage, transcript=tuple(transcript), system=system)
            if ending == "too long":
                self._lower_context(completion, size + room)
            else:
                problems.append(problem)
            wanted = 2 * self.max_tokens if ending == "cut short" else wanted
        why = f"{chat.model} gave no usable `{request.operator}` reply: {problem}"
        advice = f"{why}. {self.remedies[ending]}"
        return Answer(None, usage, advice, True, tuple(transcript), system)

    def _prompt(self, request: Request[R], fixed: int, problems: list[str]) -> str:
        note = f"\n\n{correction_prompt(problems)}" if problems else ""

        def size(cut: Request[R]) -> int:
            return fixed + estimated_tokens(prompt_for(cut), note)

        room = self.request_tokens + (
            self.refusal_tokens if getattr(request, "refused", None) else 0
        )
        if self.context:
            room = min(room, self.context - min(self.max_tokens, int(self.context * _REPLY_SHARE)))
        return prompt_for(fitted(request, size, room)) + note

    def _lower_context(self, refusal: Completion, asked: int) -> None:
        """Lowers the context to the size that the server names, or further if our estimate was
        low."""
        named = refusal.context or refusal.usage.tokens
        self.context = min(named, asked * 7 // 8) if named else asked * 2 // 3


def _read(request: Request[R], completion: Completion) -> tuple[R | None, str]:
    if completion.ending != "complete":
        return None, _PROBLEMS[completion.ending]
    reply, problem = read_reply(request.reply_type, completion.text)
    if reply is not None and (lack := request.lack_in(reply)):
        return None, lack
    return reply, problem
