"""The name of a new function: what its job gives, or what the skills that it stands for share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from analyzer.program import Program
from rewriter.matching.families import Family
from rewriter.meaning.deeds import Deed
from rewriter.meaning.jobs import Job
from rewriter.naming.words import (
    NUMBERS,
    as_counted,
    camel,
    common_words,
    is_identifier,
    singular,
    vocabulary,
    words,
)

_LINKS = vocabulary("a an the and or with without to in at on of for from by if into")
_KINDS = {
    "tool": {"pickaxe", "axe", "shovel", "hoe", "sword"},
    "armor": {"helmet", "chestplate", "leggings", "boots"},
}


def is_free(program: Program, name: str) -> bool:
    """Whether a name is unused: no entry has it, declares it or even tests for it."""
    if any(name in each.scopes.top.bindings for each in program.modules.by_path.values()):
        return False
    if not is_identifier(name) or program.lookup(name) or program.mentioners(name):
        return False
    if any(name in helper.scopes.free for helper in program.helpers):
        return False
    # The entries may be files, on a disk that does not tell upper case from lower.
    return name.lower() not in program.memo("keys", lambda: {k.lower() for k in program.entries})


def name_of_job(program: Program, family: Family, jobs: Sequence[Job]) -> str:
    """The name for a family, whose sites do these `jobs`. Equal jobs get the same name."""
    job = jobs[0]
    last, subject = job.steps[-1], job.subject
    verb, thing = imperative(last.deed), _thing(family, jobs)
    if not (thing or is_general(jobs)):
        return ""
    noun = thing or (subject.sort or "target") + "s" * subject.is_of_several
    if job.kind == "ensure":
        return _name_of_supply(family, job, thing)
    if last.deed.verb == "counts":
        return camel(["count", _counted(family, thing) if thing else noun])
    if job.kind == "read":
        if subject.sort != "item":
            return camel(["find nearby", noun])
        return camel(["find", thing, "in inventory"] if thing else ["find inventory", noun])
    if last.test:
        return camel([verb, thing, "if", "carried" if last.test.sort == "item" else "nearby"])
    if len(job.steps) > 1 and job.steps[0].deed.verb == "places":
        return camel([verb, thing, "at", words(job.steps[0].subject.names[0])[-1]])
    if camel([verb, noun]) not in program.host.primitives:
        return camel([verb, noun])
    return camel([verb, "nearby", noun] if job.looks_first else [verb, noun, "nearby"])


def modest_name(family: Family, jobs: Sequence[Job]) -> str:
    """The name for a function that gets more of a thing, but not always enough."""
    thing = _thing(family, jobs)
    return camel(
        [imperative(jobs[0].steps[-1].deed), thing and _counted(family, thing), "if short"]
    )


def is_general(jobs: Sequence[Job]) -> bool:
    """Whether the caller says what the job is about."""
    subjects = {job.subject.names for job in jobs}
    return len(subjects) > 1 or any("$" in name for name in jobs[0].subject.names)


def name_of_siblings(family: Family) -> str:
    """`fellBirchTrees` and `fellSpruceTrees` give `fellTrees`. Empty if they start differently."""
    name = _shared_name(family)
    fragment = family.sites[0].fragment
    primitives = fragment.outline.host.primitives
    if name not in primitives and name.removesuffix("s") not in primitives:
        return name
    # The name is a primitive's, so the function's first action is put in front.
    deeds = [deed for each in fragment.statements for deed in fragment.outline.deeds.within(each)]
    if any(deed.verb in ("explores", "finds") and deed.sort != "item" for deed in deeds):
        return camel(["find and", name])
    verbs = (imperative(deed) for deed in deeds if deed.verb and deed.effect == "acts")
    return next((camel([verb, "and", name]) for verb in verbs if verb != words(name)[0]), "")


def imperative(deed: Deed) -> str:
    verb = deed.verb or ""
    return {"explores": "explore for", "fishes": "fish"}.get(verb, verb.removesuffix("s"))


def _shared_name(family: Family) -> str:
    members = [site.fragment.owner.name for site in family.sites]
    if len({tuple(words(name)[:1]) for name in members}) > 1:
        return ""
    counts_vary = any(each.is_number for each in family.shared.parameters)
    needless = NUMBERS if counts_vary else {"one"}
    common = [word for word in common_words(members) if word not in needless]
    while common and (common[-1] in _LINKS or common[-1].isdecimal()):
        common.pop()
    if not common:
        return ""
    ends_in_noun = all(singular(words(name)[-1]) == singular(common[-1]) for name in members)
    if ends_in_noun and len(common) > 1:
        return camel(common)
    noun = next(_nouns(family, members), None)
    is_plural = (counts_vary and noun not in _KINDS) or common[-1] in NUMBERS
    return camel([*common, noun + "s" * is_plural]) if noun else ""


def _name_of_supply(family: Family, job: Job, thing: str) -> str:
    step = job.steps[-1]
    verb = imperative(step.deed)
    if job.subject.sort != "item":
        if thing and verb == "place":
            return camel(["ensure", thing, "nearby"])
        return camel([verb, thing or job.subject.sort, "unless nearby"])
    if thing:
        return camel(["ensure", _counted(family, thing) if step.wanted else thing])
    return camel([verb, "if", "short" if step.wanted else "missing"])


def _thing(family: Family, jobs: Sequence[Job]) -> str:
    """The part of the subject's name that all sites share: `iron_ingot`, `ingot` or nothing."""
    subjects = {job.subject.names for job in jobs}
    if any(len(names) != 1 or "$" in names[0] for names in subjects):
        return ""
    if len(subjects) == 1:
        return jobs[0].subject.names[0]
    node = jobs[0].subject.things[0].node
    holes = (hole for hole in family.shared.holes if hole.column[0].node is node)
    return "_".join(p.strip("_") for hole in holes for p in hole.parts if isinstance(p, str))


def _counted(family: Family, thing: str) -> str:
    return as_counted(thing, " ".join(site.fragment.outline.source.code for site in family.sites))


def _nouns(family: Family, members: list[str]) -> Iterator[str]:
    """Nouns for the thing that each member has in its name, or else for the only one that
    varies."""
    game = family.sites[0].fragment.outline.host.game
    tables = {"mob": game.mobs, "block": game.blocks, "item": game.items} if game else {}
    varying = [each.strings for each in family.shared.parameters if each.strings]
    for strings in varying:
        pairs = zip(strings, members, strict=True)
        is_named = all({*map(singular, words(s))} & {*map(singular, words(n))} for s, n in pairs)
        if is_named or len(varying) == 1:
            lasts = {string.rpartition("_")[2] for string in strings}
            yield from (kind for kind, known in _KINDS.items() if lasts <= known)
            yield from (noun for noun, table in tables.items() if all(s in table for s in strings))
            yield from ["item"] * (is_named and not tables)
