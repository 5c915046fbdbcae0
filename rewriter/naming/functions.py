"""A name for a new function, from its members and from what it does."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from analyzer.program import Program
from rewriter.matching.families import Family
from rewriter.matching.patterns import Site
from rewriter.naming.steps import Step, Story, Subject
from rewriter.naming.variables import varying_words
from rewriter.naming.words import (
    CATEGORIES,
    GENERIC,
    LINKS,
    MATERIALS,
    NUMBERS,
    camel,
    common_words,
    commonest,
    is_identifier,
    kinds_of,
    singular,
    vocabulary,
    words,
)

_MOST_OF_A_FUNCTION = 0.75
_LONGEST_NAME = 36
_WORTH_A_LONG_NAME = 30
"""The gain from which a function is made even if it can only be named after one caller."""
_FILLERS = vocabulary("more some improved new")

Words = Sequence[str]


def is_free(program: Program, name: str) -> bool:
    """No entry has the name, offers it or so much as tests whether it exists."""
    if not is_identifier(name) or program.lookup(name) or program.mentioners(name):
        return False
    if any(name in helper.scopes.free for helper in program.helpers):
        return False
    # The entries may be files, on a disk that does not tell upper case from lower.
    return name.lower() not in program.memo("keys", lambda: {k.lower() for k in program.entries})


def function_names(family: Family, story: Story, results: Sequence[str]) -> Iterator[str]:
    """The best first. The caller takes the first that is free."""
    options = list(_from_members(family, story))
    if not story.steps or (results and all(step.verb[0] == "find" for step in story.steps)):
        options += _from_outcome(family, story, results)
    if story.steps:
        options += _from_steps(story)
    names = sorted(map(camel, options), key=lambda n: (len(words(n)) < 2, len(n) > _LONGEST_NAME))
    yield from (name for name in names if len(words(name)) > 1)
    for suffix in _distinctions(family, story):
        if not set(suffix[1:]) <= set(words(names[0])):
            yield camel([names[0], *suffix])
    if family.gain >= _WORTH_A_LONG_NAME or family.is_of_whole_functions:
        yield from (camel(["do", name]) for name in names)
        for site in family.sites:
            yield camel([names[0], "for", site.fragment.owner.name])


def _from_members(family: Family, story: Story) -> Iterator[Words]:
    """If the function is, in the main, what most of its callers are."""
    names = [name for site in family.sites if (name := _name_of_function_filled_by(site))]
    if 2 * len(names) < len(family.sites) or not names:
        return
    owners = [site.fragment.owner.name for site in family.sites]
    varying = varying_words(family) | _FILLERS | NUMBERS.difference(common_words(owners, ()))
    if len(set(names)) == 1:
        if names[0] not in owners and varying.isdisjoint(words(names[0])):
            yield words(names[0])
        return
    if not any(step.verb[0] == words(names[0])[0] for step in story.steps) and story.lack:
        return
    common = [word for word in common_words(names, varying) if not word.isdecimal()]
    while common and common[-1] in LINKS:
        common.pop()
    if common and common[0] == words(commonest(names)[0])[0]:
        nouns = [noun for noun in _nouns(story, common[0], names) if noun[-1] not in common]
        if len(common) > 1 and not _wants_a_noun(common[-1], story):
            yield common
        if common[-1] in NUMBERS - {"one"}:
            nouns = [[*noun[:-1], f"{singular(noun[-1])}s"] for noun in nouns]
        yield from ([*common, *_by_key(noun, story)] for noun in nouns)


def _keys(story: Story) -> list[str]:
    return [name for name in story.values if name in ("prefix", "suffix")]


def _by_key(noun: Words, story: Story) -> Words:
    """`findItemBySuffix` says more than `findItems`."""
    keys = _keys(story)
    is_vague = len(noun) == 1 and noun[0] in GENERIC and not story.steps
    return [singular(noun[0]), "by", keys[0]] if is_vague and len(keys) == 1 else noun


def _wants_a_noun(word: str, story: Story) -> bool:
    """`oak` does, if the callers pass `oak_door` and `oak_stairs`."""
    is_prefix = any(all(v.startswith(f"{word}_") for v in each) for each in story.values.values())
    return is_prefix or word in MATERIALS | NUMBERS | {"down", "up"}


def _name_of_function_filled_by(site: Site) -> str | None:
    function, fragment = site.fragment.function, site.fragment
    holder = function if function.field("name") else function.parent
    name = holder.field("name") if holder else None
    share = fragment.size / (fragment.outline.size([function["body"]]) - 2)
    return name.text if name and share >= _MOST_OF_A_FUNCTION else None


def _nouns(story: Story, verb: str, members: Sequence[str]) -> Iterator[Words]:
    """What the verb works on: `tool` for axes and hoes, `ore` for any ore, or else `item`."""
    steps = [step for step in reversed(story.steps) if step.subject.parameter]
    steps.sort(key=lambda step: step.verb[0] != verb)
    given = (Subject(tuple(words(p)[:-1] or ["item"]), p) for p in story.values)
    subjects = [*(step.subject for step in steps), *given]
    # What the members are named after comes first: the mob of `breedCow`, and not its food.
    named = {word for member in members for word in words(member)}
    values = story.values
    subjects.sort(
        key=lambda s: any(named.isdisjoint(words(v)) for v in values.get(s.parameter or "", ()))
    )
    for subject in subjects[:1]:
        for kind in kinds_of(story.values.get(subject.parameter or "", ())):
            yield [kind] if kind in CATEGORIES else _plural([kind], story)
        yield _plural(subject.words, story)
        yield ["item"]


def _from_steps(story: Story) -> Iterator[Words]:
    if story.lack:
        yield from _for_a_remedy(story, story.lack)
    sure = [step for step in story.steps if not step.is_conditional] or story.steps
    last = sure[-1]
    for other in _leading_up_to(last, story.steps, sure):
        if other.subject == last.subject or (other.subject.parameter and last.subject.parameter):
            yield [other.verb[0], "and", *last.words]
        if other.verb[0] != last.verb[0]:
            yield [*other.words, "and", *(last.verb[:1] if last.subject.parameter else last.words)]
        else:
            yield [*_plural(other.words, story), "and", *_plural(last.words, story)[1:]]
    yield _plural(last.words, story) if "count" in story.vocabulary else last.words
    yield last.words


def _leading_up_to(last: Step, steps: list[Step], sure: list[Step]) -> list[Step]:
    """The steps before the last, of which those that always run come first."""
    before = steps[: steps.index(last)]
    return sorted(before, key=lambda s: (s not in sure, -before.index(s)))


def _for_a_remedy(story: Story, lack: str) -> Iterator[Words]:
    checked, step = story.checked[:2], story.steps[-1]
    things = [word for s in checked for word in ("and", *_plural(s.words, story))][1:]
    if things and not any(map(_is_open, checked)):
        yield ["ensure", *things]
    if len(checked) > 1 and not any(map(_is_open, checked)):
        yield ["prepare", *things]
    elif len(checked) < 2:
        yield [*step.words, "if", lack]
        yield [*story.steps[0].words, "if", lack]


def _is_open(subject: Subject) -> bool:
    return subject.parameter is not None and subject.parameter != "material"


def _plural(said: Words, story: Story, *, always: bool = False) -> Words:
    """Only where the code itself has the plural, since many things have none."""
    noun = singular(said[-1])
    plural = f"{noun}es" if noun.endswith(("ch", "sh")) else f"{noun}s"
    return [*said[:-1], plural] if always or plural in story.vocabulary else said


def _from_outcome(family: Family, story: Story, results: Sequence[str]) -> Iterator[Words]:
    subject = story.subject.words[-2:] if story.subject else ()
    checked = [word for each in story.checked[:2] for word in ("and", *each.words)][1:]
    first = family.sites[0]
    if results:
        said = words(results[0])
        verb = "ensure" if first.assigned else "find" if "find" in story.vocabulary else "get"
        if len(said) == 1:
            yield [verb, *(word for word in subject if word not in said), *said]
        yield [verb, *said]
    elif family.ending == "signals":
        yield ["has", *checked] if checked else ["can", "proceed"]
    elif first.exits.returns_value and {"reduce", "count"} <= story.vocabulary:
        yield ["count", *_plural(subject or ["items"], story, always=True), *_search(story)]
    elif first.exits.returns_value:
        thing = subject or checked or ["match"]
        if "push" in story.vocabulary:
            yield ["find", *_plural(thing, story, always=True), *_search(story)]
            yield ["list", *_plural(thing, story, always=True), *_search(story)]
        yield ["find", *thing, *_search(story)]
    else:
        verb = "validate" if story.throws else "report" if story.chats else "check"
        yield [verb, *(checked or subject or ["state"])]


def _search(story: Story) -> Words:
    """By what it searches, or else where."""
    if keys := _keys(story):
        return ["by", keys[0]]
    if "inventory" in story.vocabulary:
        return ["in", "inventory"]
    return ["nearby"] if {"position", "distance"} & story.vocabulary else []


def _distinctions(family: Family, story: Story) -> Iterator[Words]:
    """Ways to tell a function from another that does much the same."""
    if family.ending == "signals":
        yield ["or", "give", "up"]
    things = (each.words for each in story.checked if not each.parameter)
    yield from (["with", *thing] for thing in things if "required" not in thing)
    if story.chats:
        yield ["and", "report"]
    if any(step.is_conditional for step in story.steps):
        yield ["if", "needed"]
