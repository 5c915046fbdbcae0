"""Ranks what a prompt may show: by likeness to a query, with SQLite's BM25, or by usefulness."""

from __future__ import annotations

import re
import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence

from psn_tools.agent.concepts.operators import Known

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_MOST_WORDS = 64
_FILLERS = re.compile(
    "an?|and|any|at|by|for|from|if|in|into|is|it|its|of|on|or|that|the|then|to|until|using|with"
    "|your?|bot|blocks?|near|nearby|safe|safely|small|some"
)


class Index:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        self._database.execute(
            "CREATE VIRTUAL TABLE texts USING fts5(key UNINDEXED, words, tokenize = porter)"
        )
        rows = ((key, " ".join(_words(text))) for key, text in texts.items())
        self._database.executemany("INSERT INTO texts VALUES (?, ?)", rows)

    def best(self, query: str, most: int) -> list[str]:
        """The keys that match best. Each word is quoted, so that none is taken for an operator."""
        words = list(dict.fromkeys(_words(query)))[:_MOST_WORDS]
        if not words:
            return []
        rows = self._database.execute(
            "SELECT key FROM texts WHERE texts MATCH ? ORDER BY rank, rowid LIMIT ?",
            (" OR ".join(f'"{word}"' for word in words), most),
        )
        return [key for (key,) in rows]


def by_usefulness(skills: Sequence[Known], facts: Sequence[str]) -> list[str]:
    """Ranks skills: by getting what the facts name, taking arguments, supplying others, and age."""
    named = set(re.findall(r"\w+", " ".join(facts)))
    needed = Counter(n for s in skills for need in s.contract.preconditions for n in need.names)

    def usefulness(skill: Known) -> tuple[bool, bool, int]:
        gets = {name for effect in skill.contract.effects for name in effect.names}
        return bool(gets & named), bool(skill.contract.parameters), sum(needed[n] for n in gets)

    return [skill.name for skill in sorted(skills, key=usefulness)][::-1]


def _words(text: str) -> list[str]:
    """The words of a text, with names such as `mineIronOre` and `iron_ore` split."""
    words = (word.lower() for word in _WORD.findall(text))
    return [word for word in words if not _FILLERS.fullmatch(word)]
