"""Of the sites that have one skeleton, those which are best served by one new function."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from rewriter.matching.patterns import Site
from rewriter.matching.terms import CONSTANT, STRING, TEXT, Term
from rewriter.matching.unify import Generalisation, Parameter, Use, generalise
from rewriter.naming.words import singular, words

MOST_POSITIONAL = 3
"""Beside `bot`. More parameters become an options object."""
MOST_PARAMETERS = 6
MOST_RESULTS = 3

# What each thing costs its reader, in tokens, on top of the tokens that it takes.
_BURDEN_OF_FUNCTION = 8
_BURDEN_OF_PARAMETER = {"value": 4, "stem": 4, "label": 8, "message": 20}
_BURDEN_OF_RIDDLE = 60
_BURDEN_OF_RESULT = 6
_BURDEN_OF_VARIABLE = 6
_BURDEN_OF_ONE_CALLER = 20

Ending = Literal["falls", "returns", "signals"]
"""The new function has no `return` of the sites; keeps them; or tells its caller to give up."""


@dataclass(frozen=True, eq=False)
class Family:
    sites: tuple[Site, ...]
    shared: Generalisation

    @cached_property
    def results(self) -> tuple[int, ...]:
        """The variables, by number, that any of the sites needs afterwards."""
        needed = {site.variables.index(each) for site in self.sites for each in site.results}
        return tuple(sorted(needed))

    @property
    def ending(self) -> Ending:
        if not self.sites[0].exits.returns:
            return "falls"
        return "returns" if all(site.exits.ends_function for site in self.sites) else "signals"

    @property
    def is_of_whole_functions(self) -> bool:
        return all(site.fragment.is_whole_function for site in self.sites)

    @property
    def parameter_count(self) -> int:
        return len(self.shared.parameters) + len(self.sites[0].assigned)

    @cached_property
    def is_sound(self) -> bool:
        """Whether one function can give each site what it needs, and still be easy to call."""
        first, roles = self.sites[0], Counter(p.role for p in self.shared.parameters)
        several = len(self.results) > 1
        if several and any(first.variables[n] in first.assigned for n in self.results):
            return False
        if self.ending == "signals" and (several or not self._can_signal):
            return False
        if self._has_general_member:
            return False
        wording = roles["label"] + 2 * roles["message"]
        simple = self.parameter_count <= MOST_PARAMETERS and len(self.results) <= MOST_RESULTS
        return simple and wording <= 2 and not self._has_message_at_an_end

    @cached_property
    def gain(self) -> int:
        """The tokens saved, less the burden on a reader."""
        count, first = self.parameter_count, self.sites[0]
        named = count > MOST_POSITIONAL
        call = 5 + first.exits.awaits + count * (4 if named else 2) + 2 * named
        call += 3 * len(self.results) + 8 * (self.ending == "signals")
        templates = sum(
            3 + 7 * (part.spaced or part.capitalised)
            for hole in self.shared.holes
            for part in hole.parts
            if isinstance(part, Use) and (len(hole.parts) > 1 or part.capitalised)
        )
        function = first.fragment.size + 8 + 2 * count + templates + 3 * len(self.results)
        burden = _BURDEN_OF_FUNCTION + _BURDEN_OF_RESULT * len(self.results) ** 2
        burden += _BURDEN_OF_ONE_CALLER * (len({s.fragment.owner for s in self.sites}) == 1)
        burden += _BURDEN_OF_VARIABLE * self._borrowed_variables * len(self.sites)
        burden += sum(map(self._burden_of, self.shared.parameters))
        # A skill that becomes one call is easier to read than one with a call in its midst.
        burden //= 2 if self.is_of_whole_functions else 1
        return sum(site.fragment.size - call for site in self.sites) - function - burden

    @property
    def _has_general_member(self) -> bool:
        """A function that would only pass its parameters on is the one for the others to call."""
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
        """The locals of its callers that it takes, which tie it to the code around the call."""
        firsts = (parameter.arguments[0] for parameter in self.shared.parameters)
        bindings = [first.binding for first in firsts if isinstance(first, Term)]
        return sum(bool(b and b.kind != "parameter") for b in (*bindings, *self.sites[0].assigned))

    @property
    def _has_message_at_an_end(self) -> bool:
        """A first or last message that needs a parameter of its own had better stay behind."""
        statements = self.sites[0].fragment.statements
        ends = [s for s in (statements[0], statements[-1]) if s.type == "expression_statement"]
        wordings = (p for p in self.shared.parameters if p.role in ("label", "message"))
        return not self.is_of_whole_functions and any(
            all(end.contains(column[0].node) for column in each.columns)
            for each in wordings
            for end in ends
        )

    def _burden_of(self, parameter: Parameter) -> int:
        """Words that have nothing to do with the other arguments make a riddle of the call."""
        if parameter.role != "label" or len(parameter.columns) > 1:
            return _BURDEN_OF_PARAMETER[parameter.role]
        others = [each.arguments for each in self.shared.parameters if each is not parameter]
        is_related = any(
            _words_of(own) & _words_of(other)
            for arguments in others
            for own, other in zip(parameter.arguments, arguments, strict=True)
        )
        return _BURDEN_OF_PARAMETER["label"] if is_related else _BURDEN_OF_RIDDLE

    @property
    def _can_signal(self) -> bool:
        first = self.sites[0]
        proven = all(first.variables[number] in first.exits.proven for number in self.results)
        return proven and len({site.exits.gives_up_with for site in self.sites} - {None}) == 1


@lru_cache(maxsize=16384)
def best_family(sites: tuple[Site, ...]) -> Family | None:
    """Starts from all, and sheds the sites that differ in one more way while that may pay."""
    best: Family | None = None
    current = sites
    candidates = [sites]
    while candidates:
        families = [_family(each) for each in candidates]
        sound = [family for family in families if family and family.is_sound]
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


def _words_of(argument: Term | str) -> set[str]:
    return set(map(singular, words(argument if isinstance(argument, str) else argument.value)))


def _family(sites: tuple[Site, ...]) -> Family | None:
    shared = generalise(sites)
    return Family(sites, shared) if shared else None


def _narrower(sites: Sequence[Site]) -> Iterator[tuple[Site, ...]]:
    """For each way in which they differ, the largest groups that agree in it."""
    for traits in zip(*map(_traits, sites), strict=True):
        for trait, count in Counter(traits).most_common(2):
            if 1 < count < len(sites):
                yield tuple(site for site, own in zip(sites, traits, strict=True) if own == trait)


@lru_cache(maxsize=65536)
def _traits(site: Site) -> tuple[Hashable, ...]:
    """Each value, the first slot that has it too, and a message without the values in it."""
    values = [term.spelled_out for term in site.slots]
    spoken = {t.value for t in site.slots if t.label in (STRING, CONSTANT) and " " not in t.value}
    spoken |= {value.replace("_", " ") for value in spoken}
    mentions = re.compile("|".join(map(re.escape, sorted(spoken, key=lambda v: (-len(v), v)))))
    results = tuple(site.variables.index(each) for each in site.results)
    return (
        results,
        *values,
        *map(values.index, values),
        *(_masked(term, mentions) for term in site.slots),
    )


def _masked(term: Term, mentions: re.Pattern[str]) -> str:
    return mentions.sub("", term.value) if term.label in (STRING, TEXT) else term.label
