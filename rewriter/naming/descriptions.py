"""A sentence or two on what a new function does, for its readers and for retrieval."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rewriter.matching.families import Family
from rewriter.naming.steps import Story
from rewriter.naming.words import words


def describe(name: str, story: Story, family: Family, results: Sequence[str]) -> str:
    sentences = [_deeds(name, story)]
    returned = listed([f"`{each}`" for each in results])
    if family.ending == "signals":
        sentences.append(f"Returns {'null' if results else 'false'} if it has to give up")
    elif len(results) > 1:
        sentences.append(f"Returns {returned}")
    elif results and story.steps:
        sentences.append(f"Returns {_what_is(results[0])}")
    if story.throws:
        sentences.append("Throws on failure")
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)


def listed(things: Sequence[str], last: str = " and ") -> str:
    return last.join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


def some_of(names: Iterable[str]) -> str:
    """A list that fits on a line."""
    unique = list(dict.fromkeys(names))
    return listed(unique if len(unique) <= 3 else [*unique[:2], f"{len(unique) - 2} more"])


def _deeds(name: str, story: Story) -> str:
    if story.lack and len(story.checked) == 1:
        steps = listed([str(step) for step in story.steps])
        state = "there is no" if story.lack == "missing" else "short of"
        return f"If {state} {story.checked[0]}, {steps}"
    if story.steps:
        return listed([f"{s}{' if needed' * s.is_conditional}" for s in story.steps], ", then ")
    return " ".join(words(name))


def _what_is(result: str) -> str:
    return "what it found" if result == "found" else f"the {' '.join(words(result))}"
