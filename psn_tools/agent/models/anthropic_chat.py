"""Anthropic's Messages API, through the official SDK."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

import anthropic

from analyzer.errors import PsnError
from psn_tools.agent.concepts.operators import Usage
from psn_tools.agent.models.chat import (
    Completion,
    Ending,
    Sampling,
    Service,
    as_messages,
    with_usage,
)
from psn_tools.agent.models.refusals import explained, refuses_schema, stop_futile_retries

_KEY_VARIABLE = "ANTHROPIC_API_KEY"
_ENDINGS: dict[str | None, Ending] = {
    "max_tokens": "cut short",
    "pause_turn": "cut short",
    "refusal": "refused",
    "model_context_window_exceeded": "too long",
    "schema_enforcement_failed": "off schema",
}
_NO_MESSAGE = Completion("the reply is no message; check --base-url", ending="failed")


class AnthropicChat:
    def __init__(self, model: str, service: Service, sampling: Sampling) -> None:
        if sampling.temperature is not None:
            raise PsnError("Anthropic's API takes no temperature; set effort instead")
        self.model = model
        self._client = client = anthropic.Anthropic(
            base_url=service.base_url,
            max_retries=service.retries,
            timeout=service.timeout,
            http_client=service.http_client
            or anthropic.DefaultHttpxClient(event_hooks={"response": [stop_futile_retries]}),
        )
        self.url = str(client.base_url)
        if not (client.api_key or client.auth_token or client.credentials):
            raise PsnError(f"set {_KEY_VARIABLE}, or try --model symbolic, which needs no key")
        self._effort = sampling.effort
        self._takes_schema = not sampling.plain_json

    def complete(
        self, system: str, turns: Sequence[str], schema: Mapping[str, Any] | None, max_tokens: int
    ) -> Completion:
        output: Any = {"effort": self._effort} if self._effort else {}
        if schema and self._takes_schema:
            output["format"] = {"type": "json_schema", "schema": dict(schema)}
        try:
            message = self._client.messages.create(
                model=self.model,
                max_tokens=max_tokens,
                system=[{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}],
                messages=as_messages(turns),
                output_config=output or anthropic.omit,
            )
        except json.JSONDecodeError:
            return _NO_MESSAGE
        except anthropic.AnthropicError as error:
            if "format" in output and refuses_schema(error):
                self._takes_schema = False
                return self.complete(system, turns, schema, max_tokens)
            secret = self._client.api_key or self._client.auth_token
            return explained(error, secret, _KEY_VARIABLE)
        if not isinstance(message, anthropic.types.Message) or message.content is None:
            return _NO_MESSAGE
        text = "".join(block.text for block in message.content if block.type == "text")
        ending = _ENDINGS.get(message.stop_reason, "complete")
        usage = _usage(message.usage) if message.usage else Usage()
        return with_usage(Completion(text, usage, ending), [system, *turns], max_tokens)


def _usage(usage: anthropic.types.Usage) -> Usage:
    """The tokens used.

    The API leaves those written to or read from the cache out of `input_tokens`.
    """
    cached = usage.cache_read_input_tokens or 0
    read = (usage.input_tokens or 0) + cached + (usage.cache_creation_input_tokens or 0)
    return Usage(1, read, usage.output_tokens or 0, cached)
