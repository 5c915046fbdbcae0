"""Reads the errors of OpenAI, Anthropic, vLLM, llama.cpp and servers like them."""

from __future__ import annotations

import re
from typing import Any

from psn_tools.agent.models.chat import Completion

_LONGEST_MESSAGE = 400
_TOO_LONG = re.compile(
    r"context_length_exceeded"  # OpenAI's error.code
    r"|prompt is too long|exceed context limit"  # Anthropic
    r"|maximum model length|context length|is too long and exceeds limit"  # vLLM
    r"|context[ _]size|context window",  # llama.cpp
    re.IGNORECASE,
)
_CONTEXT = re.compile(
    r"(?:n_ctx\W+|context length (?:is )?(?:only )?|model length of |context window of "
    r"|limit of |\d+ (?:tokens )?> )(\d+)"
)
_SCHEMA = re.compile(r"response_format|json_schema|output_config\.format|output format", re.I)


def explained(error: Exception, secret: str | None, key_variable: str) -> Completion:
    """The error as a completion. A server may echo the key, so that is taken out of the text."""
    status = getattr(error, "status_code", None)
    message = str(error).replace(secret, "[key]") if secret else str(error)
    if _is_too_long(status, _body(error)):
        size = _CONTEXT.search(_body(error))
        return Completion("", ending="too long", context=int(size[1]) if size else None)
    message = message[:_LONGEST_MESSAGE]
    if status in (401, 403):
        why = f"refused the key (HTTP {status}); check {key_variable}"
    else:
        why = f"answered HTTP {status}: {message}" if status else f"gave no answer: {message}"
    return Completion(f"the model's service {why}", ending="failed")


def refuses_schema(error: Exception) -> bool:
    return getattr(error, "status_code", None) in (400, 422) and bool(_SCHEMA.search(_body(error)))


def stop_futile_retries(response: Any) -> None:
    """A hook for an SDK's HTTP client. llama.cpp refuses an overlong prompt with status 500,
    which the SDKs would send again and again."""
    if response.status_code == 500:
        response.read()
        if _is_too_long(response.status_code, response.text):
            response.headers["x-should-retry"] = "false"


def _body(error: Exception) -> str:
    """The whole reply. An SDK's message may leave out `code`, `type` and `n_ctx`."""
    return str(getattr(error, "body", None) or error)


def _is_too_long(status: int | None, message: str) -> bool:
    return status == 413 or (status in (400, 422, 500) and bool(_TOO_LONG.search(message)))
