"""Chat completions, as OpenAI, vLLM and llama.cpp serve them."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

import openai
from openai.types import CompletionUsage
from openai.types.chat import ChatCompletion

from analyzer.errors import PsnError
from psn_tools.agent.concepts.operators import Usage
from psn_tools.agent.models.chat import Completion, Ending, Service, as_messages, explained

_KEY_VARIABLE = "OPENAI_API_KEY"
_ENDINGS: dict[str, Ending] = {"length": "cut short", "content_filter": "refused"}


class OpenAiChat:
    def __init__(self, model: str, service: Service) -> None:
        self._model = model
        self._key = os.environ.get(_KEY_VARIABLE)
        if not (self._key or service.base_url or os.environ.get("OPENAI_BASE_URL")):
            raise PsnError(f"set {_KEY_VARIABLE}, or pass --base-url for a server of your own")
        self._client = openai.OpenAI(
            api_key=self._key or "none",  # The SDK insists on one, and a local server does not.
            base_url=service.base_url,
            max_retries=service.retries,
            timeout=service.timeout,
            http_client=service.http_client,
        )
        self.url = str(self._client.base_url)

    def complete(
        self, system: str, turns: Sequence[str], schema: Mapping[str, Any], max_tokens: int
    ) -> Completion:
        try:
            reply = self._client.chat.completions.create(
                model=self._model,
                max_completion_tokens=max_tokens,
                messages=[{"role": "system", "content": system}, *as_messages(turns)],
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": "reply", "schema": dict(schema), "strict": True},
                },
            )
        except openai.OpenAIError as error:
            return explained(error, self._key, _KEY_VARIABLE)
        if not isinstance(reply, ChatCompletion) or not reply.choices:
            return Completion("the reply is no chat completion; check --base-url", ending="failed")
        message, finish = reply.choices[0].message, reply.choices[0].finish_reason
        ending: Ending = "refused" if message.refusal else _ENDINGS.get(finish, "complete")
        return Completion(message.content or "", _usage(reply.usage), ending)


def _usage(usage: CompletionUsage | None) -> Usage:
    if usage is None:
        return Usage(1)
    details = usage.prompt_tokens_details
    cached = (details.cached_tokens or 0) if details else 0
    return Usage(1, usage.prompt_tokens, usage.completion_tokens, cached)
