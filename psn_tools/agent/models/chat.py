"""What a provider of language models has to offer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from psn_tools.agent.concepts.operators import Usage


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


Ending = Literal["complete", "cut short", "refused", "too long", "failed"]
"""`too long` is about the prompt. `failed` is the service's fault, after the SDK's retries."""

# How Anthropic, OpenAI, vLLM and llama.cpp word it.
_TOO_LONG = ("prompt is too long", "context length", "context_length", "context size")


@dataclass(frozen=True)
class Completion:
    text: str
    """The reply, or why the service failed."""
    usage: Usage = field(default_factory=Usage)
    ending: Ending = "complete"


class Chat(Protocol):
    url: str
    """Where its requests go."""

    def complete(
        self, system: str, turns: Sequence[str], schema: Mapping[str, Any], max_tokens: int
    ) -> Completion:
        """The turns alternate, and begin and end with the user's."""


def as_messages(turns: Sequence[str]) -> list[Any]:
    return [{"role": ("user", "assistant")[i % 2], "content": text} for i, text in enumerate(turns)]


def explained(error: Exception, secret: str | None, key_variable: str) -> Completion:
    """A server may echo the key that it was sent, and the message goes on record."""
    status = getattr(error, "status_code", None)
    message = (str(error).replace(secret, "[key]") if secret else str(error))[:400]
    if status == 413 or (status == 400 and any(words in message for words in _TOO_LONG)):
        return Completion("", ending="too long")
    if status in (401, 403):
        why = f"refused the key (HTTP {status}); check {key_variable}"
    else:
        why = f"answered HTTP {status}: {message}" if status else f"gave no answer: {message}"
    return Completion(f"the model's service {why}", ending="failed")
