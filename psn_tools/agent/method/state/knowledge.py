"""Retrieves the verified facts that go into a prompt."""

from __future__ import annotations

import re
from functools import cached_property

from psn_tools.agent.concepts.domain import Domain
from psn_tools.agent.method.state.search import Index
from sandbox.runs import State

_FACTS_SHOWN = 16
_MOST_WORDS_IN_A_NAME = 3


class Knowledge:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain

    def about(self, text: str, state: State) -> tuple[str, ...]:
        """A search by likeness finds every recipe that uses a thing, so exact names go first."""
        exact = tuple(dict.fromkeys(self._domain.facts_on(self._names_in(text), state)))
        return exact[:_FACTS_SHOWN] or tuple(self._index.best(text, _FACTS_SHOWN))

    def _names_in(self, text: str) -> list[str]:
        """Each word as it stands, but `Iron ingots` as the game's `iron_ingot`."""
        words, names = re.findall(r"\w+", text), []
        while words:
            length, name = self._longest_name(words)
            names.append(name)
            del words[:length]
        return list(dict.fromkeys(names))

    def _longest_name(self, words: list[str]) -> tuple[int, str]:
        for length in range(_MOST_WORDS_IN_A_NAME, 0, -1):
            joined = "_".join(words[:length]).lower()
            for name in (joined, joined.removesuffix("s"), joined.removesuffix("es")):
                if name in self._names:
                    return length, name
        return 1, words[0]

    @cached_property
    def _names(self) -> set[str]:
        return {*self._domain.names("inventory"), *self._domain.names("nearby")}

    @cached_property
    def _index(self) -> Index:
        return Index({fact: fact for fact in self._domain.facts()})
