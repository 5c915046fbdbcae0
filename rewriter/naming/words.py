"""Identifiers as lists of words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


NUMBERS = vocabulary(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty"
)
LINKS = vocabulary("a an the and or with without to in at on of for from by if into")
GENERIC = vocabulary("item items block blocks mob entity name count")
"""These fit any value of their kind."""
MATERIALS = vocabulary("wooden wood stone iron golden diamond raw cooked")
CATEGORIES = {
    "tool": vocabulary("pickaxe axe shovel hoe sword"),
    "armor": vocabulary("helmet chestplate leggings boots"),
}
RESERVED = vocabulary(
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


def kinds_of(names: Iterable[str]) -> list[str]:
    """`sword` for swords of any material, and `tool` for axes and hoes."""
    lasts = {name.rpartition("_")[2] for name in names}
    own = [*lasts] if len(lasts) == 1 and all(last.isalpha() for last in lasts) else []
    return own + [kind for kind, members in CATEGORIES.items() if lasts and lasts <= members]


def is_identifier(name: str) -> bool:
    return _IDENTIFIER.fullmatch(name) is not None and name not in RESERVED


def common_words(names: Sequence[str], without: Collection[str], share: float = 1) -> list[str]:
    """The words that this share of the names have, in the order of the name with most of them."""
    counts = Counter(word for name in names for word in set(map(singular, words(name))))
    kept = {w for w, count in counts.items() if count >= share * len(names) and w not in without}
    return max(([w for w in words(name) if singular(w) in kept] for name in names), key=len)


def commonest(names: Iterable[str]) -> list[str]:
    """Each name once, by how often it stands, and then as they came."""
    return [name for name, _ in Counter(names).most_common()]
