"""One template for the messages of several siblings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")
_PIECE = re.compile(r"\w+|.", re.S)
_LAST_PIECE = re.compile(r"(\w+|.)\Z", re.S)


@dataclass(frozen=True)
class Known(Generic[T]):
    """A value that a template can use, and how it reads in each sibling."""

    use: T
    texts: tuple[str, ...]


@dataclass(frozen=True)
class Explanation(Generic[T]):
    before: list[str | T]
    rest: tuple[str, ...]
    """What neither common text nor a known value accounts for, in each sibling."""
    after: list[str | T]


def explain(texts: Sequence[str], known: Sequence[Known[T]]) -> Explanation[T]:
    """Works inward from both ends, by whole words."""
    by_length = sorted(known, key=lambda each: -sum(map(len, each.texts)))
    before, rest = _from_the_start(tuple(texts), by_length)
    after, rest = _from_the_end(rest, by_length)
    return Explanation(before, rest, after)


def _from_the_start(
    texts: tuple[str, ...], known: Sequence[Known[T]]
) -> tuple[list[str | T], tuple[str, ...]]:
    parts: list[str | T] = []
    while all(texts):
        value = next((k for k in known if all(map(_starts_with, texts, k.texts))), None)
        firsts = {match[0] for text in texts if (match := _PIECE.match(text))}
        if value is None and len(firsts) > 1:
            break
        taken = value.texts if value else (firsts.pop(),) * len(texts)
        parts.append(value.use if value else taken[0])
        texts = tuple(text[len(part) :] for text, part in zip(texts, taken, strict=True))
    return parts, texts


def _from_the_end(
    texts: tuple[str, ...], known: Sequence[Known[T]]
) -> tuple[list[str | T], tuple[str, ...]]:
    parts: list[str | T] = []
    while all(texts):
        value = next((k for k in known if all(map(_ends_with, texts, k.texts))), None)
        lasts = {match[0] for text in texts if (match := _LAST_PIECE.search(text[-80:]))}
        if value is None and len(lasts) > 1:
            break
        taken = value.texts if value else (lasts.pop(),) * len(texts)
        parts.insert(0, value.use if value else taken[0])
        texts = tuple(text[: -len(part)] for text, part in zip(texts, taken, strict=True))
    return parts, texts


def _starts_with(text: str, value: str) -> bool:
    """A plural's `s` may follow."""
    following = text[len(value) :].removeprefix("s")
    return bool(value) and text.startswith(value) and not following[:1].isalnum()


def _ends_with(text: str, value: str) -> bool:
    return bool(value) and text.endswith(value) and not text[: -len(value)][-1:].isalnum()
