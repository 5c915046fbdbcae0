"""The interface of a provider of language models. It knows nothing of runs or of the agent."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from psn_tools.agent.concepts.operators import Usage

_TOKEN = re.compile(r"[A-Z]?[a-z]{1,5}|\n *|[^\w\s]{1,2}|\S")
"""Splits prose, code and coordinates about as finely as a tokenizer with a small vocabulary."""


@dataclass(frozen=True)
class Service:
    """How the model is reached. It holds no key."""

    base_url: str | None = None
    max_tokens: int = 8000
    """For one reply. A reply that is cut short gets twice as many, once."""
    retries: int = 6
    """Of the SDK, which waits as long as a rate limit asks it to."""
    timeout: float = 600.0
    http_client: Any = None


@dataclass(frozen=True)
class Sampling:
    """How the model is asked to reply. What is None is left to the server."""

    temperature: float | None = None
    effort: str | None = None
    plain_json: bool = False
    """Send no schema. A chat also falls back to this when the server refuses one."""


Ending = Literal["complete", "cut short", "refused", "off schema", "too long", "failed"]
"""How a reply ended. `too long` is about the context, and `failed` is the service's fault."""


@dataclass(frozen=True)
class Completion:
    text: str
    """The reply, or why the service failed."""
    usage: Usage = field(default_factory=Usage)
    ending: Ending = "complete"
    context: int | None = None
    """The size of the model's context, if a refusal named it."""


class Chat(Protocol):
    @property
    def model(self) -> str: ...

    @property
    def url(self) -> str:
        """The address to which requests go."""

    def complete(
        self, system: str, turns: Sequence[str], schema: Mapping[str, Any] | None, max_tokens: int
    ) -> Completion:
        """Asks the model.

        The turns alternate, from the user's to the user's. No schema allows any text.
        """


def as_messages(turns: Sequence[str]) -> list[Any]:
    return [{"role": ("user", "assistant")[i % 2], "content": text} for i, text in enumerate(turns)]


def estimated_tokens(*texts: str) -> int:
    return sum(len(_TOKEN.findall(text)) for text in texts)


def with_usage(
    completion: Completion, sent: Sequence[str], max_tokens: int, total: int | None = None
) -> Completion:
    """Estimate the counts that the server left out, so that a budget holds on any server."""
    usage, spent_all = completion.usage, completion.ending == "cut short"
    output = usage.output or (max_tokens if spent_all else estimated_tokens(completion.text))
    if total and usage.input:
        output = max(usage.output, total - usage.input)
    elif total:
        output = min(output, total)
    read = usage.input or (total - output if total else estimated_tokens(*sent))
    return Completion(completion.text, Usage(1, read, output, usage.cached), completion.ending)
