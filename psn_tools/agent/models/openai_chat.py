"""Chat completions, as OpenAI, vLLM, llama.cpp and Ollama serve them."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any

import openai
from openai.types.chat import ChatCompletion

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

_KEY_VARIABLE = "OPENAI_API_KEY"
_ENDINGS: dict[str, Ending] = {"length": "cut short", "content_filter": "refused"}
_NEW_LIMIT = "max_completion_tokens"
_NO_COMPLETION = Completion("the reply is no chat completion; check --base-url", ending="failed")


class OpenAiChat:
    def __init__(self, model: str, service: Service, sampling: Sampling) -> None:
        self.model = model
        self._key = os.environ.get(_KEY_VARIABLE)
        if not (self._key or service.base_url or os.environ.get("OPENAI_BASE_URL")):
            raise PsnError(f"set {_KEY_VARIABLE}, or pass --base-url for a server of your own")
        self._client = openai.OpenAI(
            api_key=self._key or "none",  # The SDK insists on one, and a local server does not.
            base_url=service.base_url,
            max_retries=service.retries,
            timeout=service.timeout,
            http_client=service.http_client
            or openai.DefaultHttpxClient(event_hooks={"response": [stop_futile_retries]}),
        )
        self.url = str(self._client.base_url)
        chosen = {"temperature": sampling.temperature, "reasoning_effort": sampling.effort}
        self._sampling = {name: value for name, value in chosen.items() if value is not None}
        self._takes_schema = not sampling.plain_json
        # OpenAI's reasoning models refuse the old name, and Ollama ignores the new one.
        self._limit = _NEW_LIMIT if self._client.base_url.host == "api.openai.com" else "max_tokens"

    def complete(
        self, system: str, turns: Sequence[str], schema: Mapping[str, Any] | None, max_tokens: int
    ) -> Completion:
        settings: dict[str, Any] = {**self._sampling, self._limit: max_tokens}
        if schema and self._takes_schema:
            form = {"name": "reply", "schema": dict(schema), "strict": True}
            settings["response_format"] = {"type": "json_schema", "json_schema": form}
        messages: list[Any] = [{"role": "system", "content": system}, *as_messages(turns)]
        try:
            reply = self._client.chat.completions.create(
                model=self.model, messages=messages, **settings
            )
        except json.JSONDecodeError:
            return _NO_COMPLETION
        except openai.OpenAIError as error:
            failure = explained(error, self._key, _KEY_VARIABLE)
            if failure.ending == "failed" and self._adapts_to(error, settings):
                return self.complete(system, turns, schema, max_tokens)
            return failure
        if not (isinstance(reply, ChatCompletion) and reply.choices and reply.choices[0].message):
            return _NO_COMPLETION
        total = reply.usage.total_tokens if reply.usage else None
        return with_usage(_completion(reply), [system, *turns], max_tokens, total)

    def _adapts_to(self, error: Exception, sent: Mapping[str, Any]) -> bool:
        """Whether the server refused a part of the request that later ones now do without."""
        if "max_tokens" in sent and _NEW_LIMIT in str(error):
            self._limit = _NEW_LIMIT
        elif "response_format" in sent and refuses_schema(error):
            self._takes_schema = False
        else:
            return False
        return True


def _completion(reply: ChatCompletion) -> Completion:
    """The reply as a completion. The SDK validates nothing, so any count may be missing."""
    message, finish = reply.choices[0].message, reply.choices[0].finish_reason
    ending: Ending = "refused" if message.refusal else _ENDINGS.get(finish, "complete")
    text = message.content if isinstance(message.content, str) else ""
    if (usage := reply.usage) is None:
        return Completion(text, ending=ending)
    details = usage.prompt_tokens_details
    cached = (details.cached_tokens or 0) if details else 0
    counts = Usage(1, usage.prompt_tokens or 0, usage.completion_tokens or 0, cached)
    return Completion(text, counts, ending)
