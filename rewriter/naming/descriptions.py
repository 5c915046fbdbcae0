"""A sentence or two on what a new function does, for its readers and for retrieval."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from analyzer.tree import Node
from rewriter.matching.families import Family
from rewriter.matching.outline import Outline
from rewriter.naming.steps import Story, Subject
from rewriter.naming.words import commonest, vocabulary, words
from rewriter.writing.comments import span_of

_OF_ONE_THING = vocabulary("place equip go look open close")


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


def describe_copies(copies: Sequence[tuple[Outline, Node]], name: str) -> str:
    """What most of the copies of a function say above themselves, or else its name in words."""
    above = (
        comment.text.strip("/* \n")
        for outline, copy in copies
        for comment in outline.comments(span_of(outline, copy, copy)[0], copy.start)[-1:]
    )
    said = [" ".join(text.rpartition(":")[2].replace("*", " ").split()) for text in above]
    telling = [text for text in said if len(text.split()) > 2 and "helper" not in text.lower()]
    text = next(iter(commonest(telling)), " ".join(words(name)) or name)
    return f"{text[0].upper()}{text[1:].rstrip('.')}."


def listed(things: Sequence[str], last: str = " and ") -> str:
    return last.join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


def some_of(names: Iterable[str]) -> str:
    """A list that fits on a line."""
    unique = list(dict.fromkeys(names))
    return listed(unique if len(unique) <= 3 else [*unique[:2], f"{len(unique) - 2} more"])


def _deeds(name: str, story: Story) -> str:
    if story.lack and len(story.checked) == 1:
        (wanted,) = story.checked
        if story.lack == "missing":
            return f"If there is no {wanted}, {listed(list(_phrases(story, wanted, 'one')))}"
        steps = listed(list(_phrases(story, wanted, "more")))
        return f"If short of {_amount_of(wanted, story)}, {steps}"
    pairs = zip(_phrases(story), story.steps, strict=True)
    phrases = [f"{phrase}{' if needed' * step.is_conditional}" for phrase, step in pairs]
    return listed(phrases, ", then ") or " ".join(words(name))


def _phrases(story: Story, previous: Subject | None = None, pronoun: str = "it") -> Iterator[str]:
    """A subject that has just been named is not named again."""
    for step in story.steps:
        if not step.subject.words:
            subject = ""
        elif step.subject == previous:
            subject = pronoun
        elif step.verb[0] in _OF_ONE_THING and not step.subject.parameter:
            subject, pronoun = f"the {step.subject}", "it"
        else:
            subject = _amount_of(step.subject, story)
            pronoun = "them" if subject.endswith("s") else "it"
        previous = step.subject
        yield " ".join([*step.verb, subject]).strip()


def _amount_of(subject: Subject, story: Story) -> str:
    """In the plural, if the code itself has one."""
    text = str(subject)
    return f"{text}s" if f"{text.rpartition(' ')[2]}s" in story.vocabulary else text


def _what_is(result: str) -> str:
    return "what it found" if result == "found" else f"the {' '.join(words(result))}"
