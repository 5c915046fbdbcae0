"""Asks a language model to name and describe new functions. Its reply is never code."""

from __future__ import annotations

from dataclasses import dataclass

from analyzer.errors import PsnError
from psn_tools.agent.models.chat import Chat
from psn_tools.agent.models.parsing import read_reply
from psn_tools.agent.models.prompting import naming_prompts
from psn_tools.agent.models.schemas import strict_schema
from rewriter.proposals import Draft

_MOST_QUESTIONS = 60
_MOST_TOKENS = 2000


@dataclass(frozen=True)
class Naming:
    name: str
    description: str


class ModelNamer:
    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._answers: dict[str, Naming | None] = {}

    def __call__(self, draft: Draft) -> tuple[str, str] | None:
        """A name and a description.

        None if the model declines, errs in form, or has been asked enough.
        """
        if draft.code not in self._answers and len(self._answers) < _MOST_QUESTIONS:
            self._answers[draft.code] = self._ask(draft)
        naming = self._answers.get(draft.code)
        return (naming.name, naming.description) if naming and naming.name else None

    def _ask(self, draft: Draft) -> Naming | None:
        given = [each.name for each in self._answers.values() if each and each.name]
        system, prompt = naming_prompts(draft, given)
        completion = self._chat.complete(system, [prompt], strict_schema(Naming), _MOST_TOKENS)
        if completion.ending == "failed":
            raise PsnError(completion.text)
        return read_reply(Naming, completion.text)[0] if completion.ending == "complete" else None
