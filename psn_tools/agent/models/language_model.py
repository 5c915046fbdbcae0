"""Puts a request to an LLM, and accepts only a reply of the right form."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from psn_tools.agent.concepts.operators import Answer, Request, Usage
from psn_tools.agent.models.chat import Chat
from psn_tools.agent.models.prompting import correction_prompt, prompt_for
from psn_tools.agent.models.schemas import strict_schema
from psn_tools.text.validation import describe_invalid

R = TypeVar("R")

_PROBLEMS = {
    "refused": "the model declined to answer",
    "too long": "the prompt is too long for the model's context",
    "cut short": "the reply was cut short; raise --max-tokens",
}


@dataclass(frozen=True)
class LanguageModel:
    chat: Chat
    system: str
    """The same for every call of a run, so that the service can cache it."""
    max_tokens: int

    def answer(self, request: Request[R]) -> Answer[R]:
        """A reply that is cut short or malformed gets one more chance."""
        turns, room, usage = [prompt_for(request)], self.max_tokens, Usage()
        schema = strict_schema(request.reply_type)
        for _ in range(2):
            completion = self.chat.complete(self.system, turns, schema, room)
            usage += completion.usage
            transcript = (*turns, completion.text)
            if completion.ending == "failed":
                return Answer(None, usage, completion.text, unavailable=True)
            if completion.ending == "complete":
                reply, problem = _read(request, completion.text)
                if reply is not None:
                    return Answer(reply, usage, transcript=transcript)
                turns += [completion.text.strip() or "{}", correction_prompt(problem)]
                continue
            problem, room = _PROBLEMS[completion.ending], 2 * room
            if completion.ending != "cut short":
                break
        return Answer(None, usage, problem, transcript=transcript)


def _read(request: Request[R], text: str) -> tuple[R | None, str]:
    """A server that ignores the schema lets the model put fences or prose around the object."""
    try:
        body = text[max(text.find("{"), 0) : text.rfind("}") + 1]
        return TypeAdapter(request.reply_type).validate_json(body), ""
    except ValidationError as error:
        return None, f"the reply is malformed ({describe_invalid(error, most=4)})"
