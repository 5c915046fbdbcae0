"""A name and a description for a new function, from its members and from what it does."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from analyzer.program import Program
from rewriter.matching.families import Family
from rewriter.naming.steps import Story
from rewriter.naming.variables import varying_words
from rewriter.naming.words import LINKS, NUMBERS, camel, common_words, is_identifier, words

_MOST_OF_A_SKILL = 0.75
_LONGEST_NAME = 36
_CATEGORIES = {
    "tool": {"pickaxe", "axe", "shovel", "hoe", "sword"},
    "armor": {"helmet", "chestplate", "leggings", "boots"},
}
_FILLERS = frozenset({"more", "some", "improved", "new"})
_MATERIALS = frozenset({"wooden", "wood", "stone", "iron", "golden", "diamond", "raw", "cooked"})
_GERUNDS = {"dig": "digging", "equip": "equipping", "get": "getting", "chop": "chopping"}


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
    owners = list(dict.fromkeys(site.fragment.owner.name for site in family.sites))
    by_deeds = list(_from_deeds(family, story, results))
    by_members = list(_from_members(family, owners, story)) if _is_most(family) else []
    bases = [camel(parts) for parts in (*by_members, *by_deeds)]
    bases.sort(key=lambda name: len(name) > _LONGEST_NAME)
    yield from bases
    for suffix in _distinctions(family, story):
        yield from (
            camel([base, suffix]) for base in bases[:1] if suffix.lower() not in base.lower()
        )
    yield from (camel([bases[0], "for", owner]) for owner in owners)


def describe(story: Story, family: Family, results: Sequence[str]) -> str:
    steps = [f"{step}{' if needed' * step.is_conditional}" for step in story.steps]
    checked = listed([str(subject) for subject in story.checked])
    if story.is_remedy and checked:
        text = f"Make sure of {checked}: if needed, {_in_turn([str(s) for s in story.steps])}."
    elif steps:
        text = f"{_in_turn(steps)}."
    elif results:
        text = f"Work out {listed([f'`{name}`' for name in results])}."
    else:
        text = f"Check {checked or 'the situation'}{', and report in chat' * story.chats}."
    if family.ending == "signals":
        failure = "null" if results else "false"
        text += (
            f" Returns {f'`{results[0]}`, or ' if results else ''}{failure} if it has to give up."
        )
    elif results and steps:
        text += f" Returns {listed([f'`{name}`' for name in results])}."
    return text[0].upper() + text[1:]


def listed(things: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


def _in_turn(steps: Sequence[str]) -> str:
    return ", then ".join(filter(None, [", ".join(steps[:-1]), *steps[-1:]]))


def _is_most(family: Family) -> bool:
    """Whether the function is, in the main, what its callers are."""
    shares = [
        site.fragment.size / site.fragment.outline.size([function["body"]])
        for site in family.sites
        if (function := site.fragment.owner.function)
    ]
    whole = all(site.fragment.is_whole_function for site in family.sites)
    return whole or min(shares) >= _MOST_OF_A_SKILL


def _from_members(family: Family, owners: list[str], story: Story) -> Iterator[list[str]]:
    common = common_words(owners, varying_words(family) | NUMBERS | _FILLERS)
    common = [word for word in common if not word.isdecimal()]
    while common and common[-1] in LINKS:
        common.pop()
    if len(owners) < 2 or not common or common[0] != words(owners[0])[0]:
        return
    nouns = [*_categories(family), *(s.subject.words for s in story.steps if s.subject.parameter)]
    if len(common) > 1 and common[-1] not in _MATERIALS:
        yield common
    yield from ([*common, *noun] for noun in nouns if noun[-1] not in common)


def _categories(family: Family) -> Iterator[tuple[str, ...]]:
    """What the names that a parameter takes have in common, such as `log` or `tool`."""
    for parameter in family.shared.parameters:
        if parameter.role == "value" and (strings := parameter.strings):
            lasts = {string.rpartition("_")[2] for string in strings}
            yield from (
                (kind,)
                for kind, members in _CATEGORIES.items()
                if len(lasts) > 1 and lasts <= members
            )
            if len(lasts) == 1 and lasts != {""}:
                yield tuple(lasts)


def _from_deeds(family: Family, story: Story, results: Sequence[str]) -> Iterator[list[str]]:
    checked = [word for s in story.checked[:2] for word in ("and", *s.words)][1:]
    if story.is_remedy and checked:
        yield ["ensure", *checked]
        first = story.steps[0].verb[0]
        yield ["ensure", *checked, "by", _GERUNDS.get(first, f"{first.removesuffix('e')}ing")]
    steps = [step for step in story.steps if not step.is_conditional] or story.steps
    if len(steps) == 1 and len(story.steps) > 1:
        steps = [step for step in story.steps if step.is_conditional][:1] + steps
        steps.sort(key=story.steps.index)
    if len(steps) > 1:
        first_step, last = steps[0], steps[-1]
        if first_step.subject == last.subject:
            yield [first_step.verb[0], "and", *last.words]
        yield [*first_step.words, "and", *(last.verb if last.subject.parameter else last.words)]
        yield [first_step.verb[0], "and", *last.words]
    if steps:
        yield list(steps[-1].words)
    elif results:
        yield ["find" if story.subject.words else "get", *story.subject.words[-2:], results[0]]
    elif family.ending == "signals":
        yield ["has" if checked else "can", *(checked or ["proceed"])]
    else:
        verb = "require" if story.throws else "report" if story.chats else "check"
        yield [verb, *(checked or story.subject.words or _inputs(family))]


def _inputs(family: Family) -> Collection[str]:
    terms = (p.arguments[0] for p in family.shared.parameters)
    return [t.value for t in terms if not isinstance(t, str) and t.binding][:1] or ["state"]


def _distinctions(family: Family, story: Story) -> Iterator[str]:
    """Ways to tell a function from another that does much the same."""
    if family.ending == "signals":
        yield "OrGiveUp"
    yield from (
        camel(["with", *subject.words]) for subject in story.checked if not subject.parameter
    )
    yield from (camel(["after", *step.words]) for step in story.steps[:-1])
    if story.chats:
        yield "AndReport"
    if any(step.is_conditional for step in story.steps):
        yield "IfNeeded"
