"""Chooses, among sites with the same structure, the group that gains most from one new function."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rewriter.matching.patterns import Site
from rewriter.matching.terms import CONSTANT, STRING, TEXT, Term
from rewriter.matching.unify import Generalisation, generalise
from rewriter.meaning.jobs import job_of

MOST_PARAMETERS = 4
"""The most parameters of a new function, besides the bot."""

# What each thing costs its reader, in tokens, on top of the tokens that it takes.
_BURDEN_OF_FUNCTION = 24
_BURDEN_OF_PARAMETER = 6
_BURDEN_OF_STEM = 12
_BURDEN_OF_ONE_CALLER = 20
_BURDEN_OF_SECOND_NUMBER = 10
"""This burden and the next are counted at each call."""
_BURDEN_OF_VARIABLE = 6

Ending = Literal["falls", "returns", "signals"]
"""How a new function ends.

`falls`: the sites have no `return`. `returns`: it keeps theirs. `signals`: a falsy result tells its
caller to return.
"""


@dataclass(frozen=True, eq=False)
class Family:
    sites: tuple[Site, ...]
    shared: Generalisation

    @cached_property
    def results(self) -> tuple[int, ...]:
        """The variables, by number, that any of the sites needs afterwards."""
        needed = {site.variables.index(each) for site in self.sites for each in site.results}
        last = self.sites[0].fragment.run[-1]
        if not needed and last.type == "lexical_declaration" and self.ending == "falls":
            # The value that the code computes last would otherwise be thrown away.
            variables = enumerate(self.sites[0].variables)
            name = last.children[0]["name"]
            needed = {
                n for n, each in variables if each.declarations[0] is name and each.initializer
            }
        return tuple(sorted(needed))

    @property
    def ending(self) -> Ending:
        if not self.sites[0].exits.returns:
            return "falls"
        return "returns" if all(site.exits.ends_function for site in self.sites) else "signals"

    @property
    def is_of_whole_skills(self) -> bool:
        return all(site.fragment.is_whole_work for site in self.sites)

    @property
    def parameter_count(self) -> int:
        return len(self.shared.parameters) + len(self.sites[0].assigned)

    @cached_property
    def is_sound(self) -> bool:
        """Whether one function can give each site what it needs."""
        first, several = self.sites[0], len(self.results) > 1
        if several and any(first.variables[n] in first.assigned for n in self.results):
            return False
        return self.ending != "signals" or (not several and self._can_signal)

    @cached_property
    def is_simple(self) -> bool:
        """Whether the function has few inputs, one result, and no message that differs by
        caller."""
        few = self.parameter_count <= MOST_PARAMETERS and len(self.results) <= 1
        return few and not self._has_general_member and not self._ends_in_own_message

    @cached_property
    def gain(self) -> int:
        """The tokens saved, less the burden on a reader."""
        count, first, parameters = self.parameter_count, self.sites[0], self.shared.parameters
        call = 5 + first.exits.awaits + 2 * count
        call += 3 * len(self.results) + 8 * (self.ending == "signals")
        call += _BURDEN_OF_SECOND_NUMBER * max(sum(p.is_number for p in parameters) - 1, 0)
        call += _BURDEN_OF_VARIABLE * self._borrowed_variables
        function = first.fragment.size + 8 + 2 * count + 3 * len(self.results)
        burden = _BURDEN_OF_FUNCTION + _BURDEN_OF_PARAMETER * count
        burden += _BURDEN_OF_STEM * sum(len(hole.parts) > 1 for hole in self.shared.holes)
        burden += _BURDEN_OF_ONE_CALLER * (len({s.fragment.owner for s in self.sites}) == 1)
        burden //= 1 + self._explains_itself
        return sum(site.fragment.size - call for site in self.sites) - function - burden

    @property
    def _explains_itself(self) -> bool:
        """Whether a call is clear without a look at the function.

        So is a wrapper's call, and that of a common query or supply.
        """
        job = job_of(self.sites[0].fragment)
        is_common = job is not None and job.kind != "act" and len(self.sites) > 2
        return self.is_of_whole_skills or is_common

    @property
    def _has_general_member(self) -> bool:
        """Whether one site is already the general function, which the others should call."""
        for place, site in enumerate(self.sites):
            passed = (each.arguments[place] for each in self.shared.parameters)
            bindings = (each.binding if isinstance(each, Term) else None for each in passed)
            if site.fragment.is_whole_function and all(
                b and b.kind == "parameter" for b in bindings
            ):
                return True
        return False

    @property
    def _borrowed_variables(self) -> int:
        """How many of its callers' locals the function takes.

        Each ties it to the code around it.
        """
        firsts = (parameter.arguments[0] for parameter in self.shared.parameters)
        bindings = [first.binding for first in firsts if isinstance(first, Term)]
        return sum(bool(b and b.kind != "parameter") for b in (*bindings, *self.sites[0].assigned))

    @property
    def _ends_in_own_message(self) -> bool:
        """Whether the sites end in messages that differ, which each caller should keep."""
        fragment = self.sites[0].fragment
        last = fragment.run[-1]
        return fragment.outline.is_message(last) and any(
            last.contains(hole.column[0].node) and hole.column[0].label in (STRING, TEXT)
            for hole in self.shared.holes
        )

    @property
    def _can_signal(self) -> bool:
        first = self.sites[0]
        proven = all(first.variables[number] in first.exits.proven for number in self.results)
        return proven and len({site.exits.gives_up_with for site in self.sites} - {None}) == 1


def best_family(sites: tuple[Site, ...]) -> Family | None:
    """The subset of the sites that gains most.

    It starts from all, and drops sites that need a further parameter for as long as that pays.
    """
    best: Family | None = None
    current = sites
    candidates = [sites]
    while candidates:
        families = [family_of(each) for each in candidates]
        sound = [family for family in families if family and family.is_sound and family.is_simple]
        if sound:
            leader = max(sound, key=lambda family: family.gain)
            if best and leader.gain <= best.gain and best.gain > 0:
                break
            best = leader if best is None or leader.gain > best.gain else best
            current = leader.sites
        else:
            current = max(candidates, key=len)
        candidates = list(dict.fromkeys(_narrower(current)))
    return best if best and best.gain > 0 else None


def family_of(sites: tuple[Site, ...]) -> Family | None:
    shared = generalise(sites)
    return Family(sites, shared) if shared else None


def _narrower(sites: Sequence[Site]) -> Iterator[tuple[Site, ...]]:
    """For each way in which the sites differ, the largest groups that agree in it."""
    for traits in dict.fromkeys(zip(*map(_traits, sites), strict=True)):
        for trait, count in Counter(traits).most_common(2):
            if 1 < count < len(sites):
                yield tuple(site for site, own in zip(sites, traits, strict=True) if own == trait)


def _traits(site: Site) -> tuple[Hashable, ...]:
    """What may differ between sites: results, values, which values are equal, and messages."""
    values = [term.spelled_out for term in site.slots]
    spoken = {t.value for t in site.slots if t.label in (STRING, CONSTANT) and " " not in t.value}
    spoken |= {word for value in spoken for word in value.split("_")}
    mentions = re.compile("|".join(map(re.escape, sorted(spoken, key=lambda v: (-len(v), v)))))
    results = tuple(site.variables.index(each) for each in site.results)
    firsts = {value: place for place, value in reversed(list(enumerate(values)))}
    return (
        results,
        *values,
        *map(firsts.get, values),
        *(_masked(term, mentions) for term in site.slots),
    )


def _masked(term: Term, mentions: re.Pattern[str]) -> str:
    return mentions.sub("", term.value) if term.label in (STRING, TEXT) else term.label
