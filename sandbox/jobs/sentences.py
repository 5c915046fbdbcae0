"""Splits a task, a skill's name, a description or an announcement into verbs and their objects."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

Words = tuple[str, ...]


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_LONGEST_TEXT = 600
_TOKEN = re.compile(r"\d{1,4}x\d{1,4}(?:x\d+)?|\d+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[,;:]")
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split())}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)} | {"single": 1, "dozen": 12}
_JOINS = frozenset({"and", "then", ",", ";", ":", "plus"})
_CONDITIONS = word_set("if unless when whenever otherwise but without not except excluding besides")
_ENDS_OF_A_PHRASE = _CONDITIONS | word_set(
    """with from in into inside on onto at to for by near next beside around using until till
    while below above under over behind before after as so that which within along across
    through toward towards off out down up here there now again first twice away back nearby
    high tall long wide deep north south east west ahead forward improved safe fixed new task
    skill placed equipped ready available"""
)
_FILLERS = word_set(
    """a an the some more another additional extra of all any enough nearby nearest closest first
    best few several new its your my our least exactly total bot has have holds is are there
    it sure missing spare ripe mature fresh pair pairs piece pieces"""
)
_OPENINGS = word_set(
    """the this function skill routine async asynchronous is about i will am have now just
    attempts tries to done finished please bot"""
)
_PAST = {
    "made": "make",
    "built": "build",
    "ate": "eat",
    "eaten": "eat",
    "dug": "dig",
    "got": "get",
    "caught": "catch",
    "took": "take",
    "wore": "wear",
    "slain": "slay",
    "slept": "sleep",
    "fed": "feed",
    "bred": "breed",
    "threw": "throw",
}


@dataclass(frozen=True)
class Phrase:
    words: Words
    count: int | None = None


@dataclass(frozen=True)
class Clause:
    verb: str
    objects: tuple[Phrase, ...]
    rest: Words
    """All of the clause's words after the verb."""

    @property
    def refers_back(self) -> bool:
        """Whether the object is an earlier clause's, as in `equip it` and `eat one`."""
        return self.rest[:1] in (("it",), ("them",)) or self.rest in (("1",), ("some",))


def words_of(text: str) -> Words:
    """The words of the first sentence, without asides. Numbers are in digits."""
    text = re.sub(
        r"\([^()]*\)|(?<=[a-z])V\d+$",
        " ",
        text[:_LONGEST_TEXT].replace("\N{MULTIPLICATION SIGN}", "x"),
    )
    sentence = re.split(r"[.!?](?:\s|$)", re.sub(r"(?<=\d)\s?(x|by|-by-)\s?(?=\d)", "x", text))[0]
    words: list[str] = []
    after_tens = False
    for word in map(str.lower, _TOKEN.findall(sentence)):
        number = _NUMBERS.get(word)
        if after_tens and number is not None and number < 10:
            number += int(words.pop())
        words.append(word if number is None else str(number))
        after_tens = word in _TENS.split()
    return tuple(words)


def as_an_order(words: Words, verbs: Collection[str], *, passive: bool = True) -> Words:
    """`It crafts a chest` becomes `craft a chest`, and so does the passive `A chest crafted`."""
    start = sum(1 for _ in takewhile(lambda w: w in _OPENINGS or w.endswith("ly"), words))
    words = words[start:]
    if words and (verb := _base_form(words[0], verbs)):
        return (verb, *words[1:])
    for place, word in enumerate(words if passive else ()):
        if word.endswith(("ed", "ilt", "ade", "aten")) and (verb := _base_form(word, verbs)):
            subject = takewhile(lambda w: w not in ("has", "have", "was", "were"), words[:place])
            return (verb, *subject)
    return ()


def clauses_in(words: Words, verbs: Collection[str]) -> list[Clause]:
    """The clauses up to the first condition.

    Parts that begin with an unknown verb are passed over.
    """
    clauses: list[Clause] = []
    takes_more = False
    for part in _parts(words):
        is_conditional = not _CONDITIONS.isdisjoint(part)
        if is_conditional and clauses and part[0] in verbs and clauses[-1].objects:
            break
        if part[0] in verbs:
            clauses.append(Clause(part[0], (), part[1:]))
            takes_more, part = True, part[1:]
        elif clauses and part[0].isdigit() and part[-1] in ("long", "high", "tall", "wide"):
            clauses[-1] = replace(clauses[-1], rest=clauses[-1].rest + part)
        elif _is_an_aside(part, verbs):
            takes_more = False
        if takes_more:
            phrases, takes_more = _phrases(part)
            clauses[-1] = replace(clauses[-1], objects=_listed(clauses[-1].objects, phrases))
        if is_conditional:
            break
    return _with_shared_objects(clauses)


def counted_in(words: Sequence[str]) -> Iterator[Phrase]:
    """Each number with the words that it counts."""
    for place, word in enumerate(words):
        if word.isdigit():
            part = tuple(takewhile(lambda each: each not in _JOINS, words[place:]))
            yield from _phrases(part)[0]


def _is_an_aside(part: Words, verbs: Collection[str]) -> bool:
    """Whether a part tells how the job is done, as `mining coal for fuel` does."""
    is_a_name = part[1:2] in (("table",), ("tables",), ("rod",), ("rods",))
    return part[0].endswith("ing") and _base_form(part[0], verbs) is not None and not is_a_name


def _listed(earlier: tuple[Phrase, ...], more: tuple[Phrase, ...]) -> tuple[Phrase, ...]:
    """The objects of a list. `a cow, pig or sheep` is one object with three options."""
    if not (earlier and more and "or" in more[0].words) or more[0].count:
        return earlier + more
    options = [word for phrase in (*earlier, *more) for word in ("or", *phrase.words)]
    words = tuple(word for word, _ in groupby(options))[1:]
    return (Phrase(words, earlier[0].count),)


def _base_form(word: str, verbs: Collection[str]) -> str | None:
    root = re.sub(r"(ing|ed|es|s)$", "", word)
    forms = (word, _PAST.get(word), root, f"{root}e", root[:-1] if root[-2:-1] == root[-1:] else "")
    return next((form for form in forms if form in verbs), None)


def _parts(words: Words) -> Iterator[Words]:
    part: list[str] = []
    for word in (*words, ","):
        if word not in _JOINS:
            part.append(word)
        elif part:
            yield tuple(part)
            part = []


def _phrases(part: Words) -> tuple[tuple[Phrase, ...], bool]:
    """The object at the start of these words, if any, and whether nothing follows it."""
    text = re.sub(r"^(sure )?(that )?(.*?)\bat least\b", r"\3", " ".join(part))
    text = re.sub(r"^(up to|at most) \d+|^(on|up|down|out|away|off|of)\b", "", text)
    text = re.sub(r"\b(buckets?|blocks?) of (\w+)", r"\2 \1", text)
    text = re.sub(r"\bloa(f|ves) of ", "", text)
    words = text.split()
    start = sum(1 for _ in takewhile(lambda w: w in _FILLERS or w.isdigit(), words))
    named = tuple(takewhile(_is_of_a_name, words[start:]))
    count = next((int(word) for word in words[:start] if word.isdigit()), None)
    if named[:2] in (("stack", "of"), ("stacks", "of")):
        count = 64 * (count or 1)
    kept = tuple(word for word in named if word not in ("of", "stack", "stacks"))
    return (Phrase(kept, count),) * bool(kept), start + len(named) == len(words)


def _is_of_a_name(word: str) -> bool:
    is_adverb = word.endswith("ly") and word != "lily"
    return not (word in _ENDS_OF_A_PHRASE or word.isdigit() or is_adverb)


def _with_shared_objects(clauses: list[Clause]) -> list[Clause]:
    """Gives a verb with no object that of the next, as in `mine and smelt iron`."""
    shared = list(clauses)
    for place, clause in enumerate(clauses):
        if not clause.rest and place + 1 < len(clauses):
            shared[place] = replace(clause, objects=clauses[place + 1].objects)
    return shared
