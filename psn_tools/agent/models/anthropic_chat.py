"""Anthropic's Messages API, through the official SDK."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import anthropic

from analyzer.errors import PsnError
from psn_tools.agent.concepts.operators import Usage
from psn_tools.agent.models.chat import Completion, Ending, Service, as_messages, explained

_KEY_VARIABLE = "ANTHROPIC_API_KEY"
_ENDINGS: dict[str | None, Ending] = {
    "max_tokens": "cut short",
    "refusal": "refused",
    "model_context_window_exceeded": "too long",
}


class AnthropicChat:
    def __init__(self, model: str, service: Service) -> None:
        self._model = model
        self._client = client = anthropic.Anthropic(
            base_url=service.base_url,
            max_retries=service.retries,
            timeout=service.timeout,
            http_client=service.http_client,
        )
        self.url = str(client.base_url)
        if not (client.api_key or client.auth_token or client.credentials):
            raise PsnError(f"set {_KEY_VARIABLE}, or try --model symbolic, which needs no key")

    def complete(
        self, system: str, turns: Sequence[str], schema: Mapping[str, Any], max_tokens: int
    ) -> Completion:
        try:
            message = self._client.messages.create(
                model=self._model,
                max_tokens=max_tokens,
                system=[{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}],
                messages=as_messages(turns),
                output_config={"format": {"type": "json_schema", "schema": dict(schema)}},
            )
        except anthropic.AnthropicError as error:
            secret = self._client.api_key or self._client.auth_token
            return explained(error, secret, _KEY_VARIABLE)
        if not isinstance(message, anthropic.types.Message) or not message.usage:
            return Completion("the reply is no message; check --base-url", ending="failed")
        text = "".join(block.text for block in message.content if block.type == "text")
        return Completion(
            text, _usage(message.usage), _ENDINGS.get(message.stop_reason, "complete")
        )


def _usage(usage: anthropic.types.Usage) -> Usage:
    """The API leaves what went into or came from the cache out of `input_tokens`."""
    cached = usage.cache_read_input_tokens or 0
    read = usage.input_tokens + cached + (usage.cache_creation_input_tokens or 0)
    return Usage(1, read, usage.output_tokens, cached)
