"""Identifiers as lists of words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


NUMBERS = vocabulary(
    "one two three four five six seven eight nine ten eleven twelve twenty more some"
)
_RESERVED = vocabulary(
    "arguments async await break case catch class const continue debugger default delete do else "
    "enum eval export extends false finally for function if implements import in instanceof "
    "interface let new null of package private protected public return static super switch this "
    "throw true try typeof undefined var void while with yield"
)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_IDENTIFIER = re.compile(r"(?:[^\W\d]|\$)[\w$]*")


def words(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text)]


def camel(parts: Iterable[str]) -> str:
    first, *rest = [word for part in parts for word in words(part)] or [""]
    return first + "".join(word.capitalize() for word in rest)


def singular(word: str) -> str:
    if word.endswith(("ches", "shes", "sses")):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def as_counted(name: str, code: str) -> str:
    """The name, in the plural if the code has it so: `sticks`, but `coal`."""
    last, said = name.rpartition("_")[2], set(words(code))
    return name + next((ending for ending in ("s", "es") if last + ending in said), "")


def is_identifier(name: str) -> bool:
    return _IDENTIFIER.fullmatch(name) is not None and name not in _RESERVED


def common_words(names: Sequence[str]) -> list[str]:
    """The words that all of the names have, as the first has them."""
    shared = set.intersection(*(set(map(singular, words(name))) for name in names))
    return [word for word in words(names[0]) if singular(word) in shared]


def commonest(names: Iterable[str]) -> list[str]:
    """Each name once, the most frequent first. Ties keep their order."""
    return [name for name, _ in Counter(names).most_common()]


def listed(things: Sequence[str], last: str = " and ") -> str:
    return last.join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


def some_of(names: Iterable[str]) -> str:
    """A list that fits on a line."""
    unique = list(dict.fromkeys(names))
    return listed(unique if len(unique) <= 3 else [*unique[:2], f"{len(unique) - 2} more"])
