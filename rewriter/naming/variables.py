"""Names for the parameters and locals of a shared function, true of all its callers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

from analyzer.hosts.types import Basic, alternatives
from analyzer.nodes import key_name, outermost, parameters, unwrap
from analyzer.scopes import Binding
from analyzer.tree import Node
from analyzer.values.atoms import Closure
from rewriter.flow.purity import import_of
from rewriter.matching.families import Family
from rewriter.matching.terms import ARRAY, CONSTANT, STRING, VARIABLE, VECTOR, Term
from rewriter.matching.unify import Parameter
from rewriter.meaning.deeds import Deed
from rewriter.meaning.jobs import Job
from rewriter.naming.words import (
    as_counted,
    camel,
    common_words,
    commonest,
    is_identifier,
    singular,
    words,
)

_BY_TYPE = {STRING: "name", CONSTANT: "amount", ARRAY: "names", VECTOR: "position"}
_EQUIPPED_FOR = {"kills": "weaponName", "attacks": "weaponName", "mines": "toolName"}
_FITS_ANY = frozenset({"item", "block", "mob", "entity", "name", "count"})


@dataclass(frozen=True)
class Names:
    parameters: dict[Parameter, str]
    variables: dict[Binding, str]
    """The new name of each variable of the first site, whose code is copied."""


def choose_names(family: Family, folded: dict[Binding, Parameter], job: Job | None) -> Names:
    """`folded` are the constants of the first site that give way to a parameter."""
    return _Chooser(family, folded, job).names()


class _Chooser:
    def __init__(self, family: Family, folded: dict[Binding, Parameter], job: Job | None) -> None:
        self.job = job
        self.family, self.model, self.folded = family, family.sites[0], folded
        self.fragment = self.model.fragment
        self.outline = self.fragment.outline
        self.deeds = [
            d for each in self.fragment.statements for d in self.outline.deeds.within(each)
        ]
        self.varying = _varying_words(family)

    def names(self) -> Names:
        imported = (use.name for use in self.fragment.references if import_of(use.binding))
        pinned = [b for b in self.fragment.declared if b.function or import_of(b)]
        taken = {"bot", self.fragment.bot_name, *self.fragment.global_names, *imported}
        taken.update(binding.name for binding in pinned)
        wishes = {each: list(self._for_parameter(each)) for each in self.family.shared.parameters}
        # Where two parameters want one name, the one with fewer alternatives gets it.
        in_turn = sorted(wishes, key=lambda each: len(set(wishes[each])))
        chosen = {each: _claim(wishes[each], taken) for each in in_turn}
        variables = {b: b.name for b in pinned} | {b: chosen[p] for b, p in self.folded.items()}
        for binding in (*self.model.assigned, *self.fragment.declared):
            if binding not in variables:
                variables[binding] = self._claim_local(binding, taken, variables)
        return Names(chosen, variables)

    def _claim_local(self, binding: Binding, taken: set[str], named: dict[Binding, str]) -> str:
        """Claims a name for a local.

        Two that shared one in separate scopes may go on sharing it.
        """
        options = list(self._for_local(binding))
        namesakes = [b for b in named if b.name == binding.name == named[b] == options[0]]
        outer = (*self.model.assigned, *self.folded)
        if namesakes and not any(each in outer for each in namesakes):
            return binding.name
        return _claim(options, taken)

    def _for_local(self, binding: Binding) -> Iterator[str]:
        names = [binding.name]
        if binding in self.model.variables:
            number = self.model.variables.index(binding)
            names = [site.variables[number].name for site in self.family.sites]
        neutral = [n for n in commonest(names) if self.varying.isdisjoint(map(singular, words(n)))]
        yield from (name for name in neutral[:1] if 2 * names.count(name) > len(names))
        value = binding.initializer
        deed = next(iter(self.outline.deeds.within(value)), None) if value else None
        if deed and deed.verb == "counts":
            yield "owned"
        elif deed and deed.sort:
            yield from [camel(["nearby", deed.sort])] if "nearby" in words(binding.name) else ()
            noun = deed.sort + "s" * deed.is_of_several
            yield from (noun, camel(["nearby", noun]), camel(["found", noun]))
        common = [word for word in common_words(names) if singular(word) not in self.varying]
        yield from filter(None, [camel(common), *neutral])
        # The sites call them `pigs` and `cows`, after what they pass for `mobName`.
        is_list = value is not None and (value.type == "array" or binding.name.endswith("s"))
        for parameter in self.family.shared.parameters:
            if parameter.strings and parameter.strings[0] in map(singular, words(binding.name)):
                yield next(self._for_parameter(parameter)).removesuffix("Name") + "s" * is_list
        yield "value"

    def _for_parameter(self, parameter: Parameter) -> Iterator[str]:
        first = parameter.arguments[0]
        if isinstance(first, str):
            yield "material"
            return
        passed = [
            t.value for t in parameter.arguments if isinstance(t, Term) and t.label == VARIABLE
        ]
        if len(passed) == len(parameter.arguments) and len(set(passed)) == 1:
            yield passed[0]
        folded = (b for b, each in self.folded.items() if each is parameter)
        nodes = [c[0].node for c in parameter.columns] + [
            u.node for b in folded for u in b.references
        ]
        roles = (role for node in nodes for role in self._roles(outermost(node)))
        yield from (name for _, name in sorted(roles, key=lambda role: role[0]))
        game, strings = self.outline.host.game, parameter.strings
        tables = {"mob": game.mobs, "item": game.items, "block": game.blocks} if game else {}
        for noun, table in tables.items() if strings else ():
            yield from [f"{noun}Name"] if all(each in table for each in strings or ()) else ()
        yield from (name for name in commonest(passed) if self.varying.isdisjoint(words(name)))
        yield _BY_TYPE.get(first.label, "value")

    def _roles(self, node: Node) -> Iterator[tuple[int, str]]:
        """Names for what stands in the place of this node, each with a rank. The lowest is best."""
        parent = node.parent
        assert parent is not None
        for deed in self.deeds:
            if deed.sort and any(node.contains(thing.node) for thing in deed.things):
                uses = (each.verb for each in self.deeds if deed.verb == "equips")
                yield from ((0, _EQUIPPED_FOR[verb]) for verb in uses if verb in _EQUIPPED_FOR)
                yield 1, camel([deed.sort, "names" if node.type == "array" else "name"])
                yield 5, camel([(deed.verb or "").removesuffix("s"), deed.sort, "name"])
        if parent.type == "arguments" and parent.parent is not None:
            yield from self._as_argument(parent.parent, node)
        elif parent.type == "pair" and node.role == "value":
            yield 2, camel([key_name(parent["key"]) or "value"])
        elif parent.type == "binary_expression" and parent.tokens[0] in ("<", "<=", ">", ">=", "-"):
            other = next(unwrap(child) for child in parent.children if child is not node)
            yield from self._as_bound(other)

    def _as_bound(self, other: Node) -> Iterator[tuple[int, str]]:
        """Names for a number that is compared with how much of a thing is held."""
        binding = self.outline.scopes.binding(other)
        deeds = self.outline.deeds.within((binding and binding.initializer) or other)
        if deeds and deeds[0].verb == "counts" and deeds[0].things:
            if self._is_the_point(deeds[0]):
                yield 0, "count"
            name = as_counted(deeds[0].names[0], self.outline.source.code)
            if self.varying.isdisjoint(map(singular, words(name))):
                yield 1, camel([name])
            yield 3, "minimum"
        elif "distance" in words(other.text):
            yield 3, "maxDistance"
        elif other.text.endswith(".length") or (binding and binding.reassigned):
            yield 3, "count"

    def _is_the_point(self, count: Deed) -> bool:
        """Whether a bare number at the call would be taken for a count of this."""
        if self.job:
            return self.job.subject.names == count.names
        things = [each.strings for each in self.family.shared.parameters if each.strings]
        return bool(things) and all(strings[0] in count.names[0] for strings in things)

    def _as_argument(self, node: Node, argument: Node) -> Iterator[tuple[int, str]]:
        call = self.outline.deeds.call(node)
        if call is None or argument not in call.arguments:
            return
        place = call.arguments.index(argument) + call.lacks_bot
        if isinstance(call.target, Closure):
            yield from ((2, p.name) for p in parameters(call.target.node)[place:][:1] if p.name)
        elif expected := call.expected(place):
            kinds = (each for each in alternatives(expected.type) if isinstance(each, Basic))
            yield from ((0, "fuelName") for each in kinds if each.meaning == "FuelName")
            yield 2, expected.name
            yield 4, camel([(call.verb or call.name).removesuffix("s"), expected.name])


def _varying_words(family: Family) -> set[str]:
    """The words that are true of only some of the sites, in the singular."""
    varying: set[str] = set()
    for parameter in family.shared.parameters:
        said = [set(map(singular, words(" ".join(_literals(a))))) for a in parameter.arguments]
        varying |= set.union(*said) - (set.intersection(*said) if parameter.is_stem else set())
    return varying - _FITS_ANY


def _literals(argument: Term | str) -> Iterator[str]:
    if isinstance(argument, str):
        yield argument
    else:
        yield from (term.value for term in argument.walk() if term.label == STRING)


def _claim(options: Sequence[str], taken: set[str]) -> str:
    """Claims the first free name among the options, numbering one if all are taken."""
    numbered: Iterable[str] = (f"{options[0]}{number}" for number in count(2))
    name = next(n for n in chain(options, numbered) if is_identifier(n) and n not in taken)
    taken.add(name)
    return name
