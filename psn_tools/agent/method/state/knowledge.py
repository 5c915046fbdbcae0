"""Retrieves the verified facts that go into a prompt."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from analyzer.entries import Entry
from analyzer.nodes import property_name, string_value
from psn_tools.agent.concepts.domain import Domain
from sandbox.runs import State

_MOST_WORDS_IN_A_NAME = 3
_TABLES_BY_NAME = ("itemsByName", "blocksByName", "entitiesByName")


class Knowledge:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain

    def about(self, text: str, state: State, names: Sequence[str] = ()) -> tuple[str, ...]:
        """The facts on what the words of `text` name, and then on `names`."""
        named = list(dict.fromkeys([*self._names_in(text), *names]))
        return tuple(dict.fromkeys(self._domain.facts_on(named, state)))

    def _names_in(self, text: str) -> list[str]:
        """Each word as it stands, but `Iron ingots` as the game's `iron_ingot`."""
        words, names = re.findall(r"\w+", text), []
        while words:
            length, name = self._longest_name(words)
            names.append(name)
            del words[:length]
        return names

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


def names_in_code(entry: Entry) -> Iterator[str]:
    """The strings of a skill, and what it looks up by name. Its other words are not the game's."""
    for node in entry.source.nodes:
        owner = node.field("object") if node.type == "member_expression" else None
        if owner and owner.type == "member_expression" and property_name(owner) in _TABLES_BY_NAME:
            yield property_name(node) or ""
        elif node.type == "string":
            yield string_value(node) or ""
