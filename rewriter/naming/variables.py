"""Names for the parameters and locals of a shared function, true of all its callers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

from analyzer.game.data import GameData
from analyzer.nodes import outermost
from analyzer.program import Program
from analyzer.scopes import Binding
from rewriter.flow.purity import import_of
from rewriter.matching.families import Family
from rewriter.matching.patterns import Site
from rewriter.matching.terms import ARRAY, CONSTANT, STRING, VARIABLE, VECTOR, Term
from rewriter.matching.unify import Parameter
from rewriter.naming.roles import Suggestion, noun_for, qualifiers, suggestions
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

_ADJECTIVES = vocabulary("required needed missing found nearby initial final current total")
_HELD_THINGS = CATEGORIES["tool"] | {"tool"}
_ORDINALS = ("other", "third", "fourth", "fifth", "sixth")
_BY_TYPE = {STRING: "name", CONSTANT: "amount", ARRAY: "names", VECTOR: "position"}


@dataclass(frozen=True)
class Names:
    parameters: dict[Parameter, str]
    variables: dict[Binding, str]
    """Of the site whose code is copied."""


def varying_words(family: Family) -> set[str]:
    """The words that are true of only some of the sites, in the singular."""
    varying: set[str] = set()
    for parameter in family.shared.parameters:
        said = [set(map(singular, words(" ".join(_literals(a))))) for a in parameter.arguments]
        if parameter.role != "message":
            varying |= set.union(*said) - set.intersection(*said)
    return varying - LINKS - GENERIC


def noun_of(parameter: Parameter, name: str) -> str:
    """What to call the thing that a parameter names: `ore` for any ore, `mob` for `mobName`."""
    kinds = kinds_of(parameter.strings or ())
    return kinds[0] if kinds else name.removesuffix("Name")


def choose_names(
    program: Program, family: Family, model: Site, folded: dict[Binding, Parameter]
) -> Names:
    """`folded` are the constants of the model that give way to a parameter."""
    return _Chooser(program, family, model, folded).names()


def _literals(argument: Term | str) -> Iterator[str]:
    if isinstance(argument, str):
        yield argument
    else:
        yield from (term.value for term in argument.walk() if term.label in (STRING, CONSTANT))


class _Chooser:
    def __init__(
        self, program: Program, family: Family, model: Site, folded: dict[Binding, Parameter]
    ) -> None:
        self.program, self.family, self.model, self.folded = program, family, model, folded
        self.place = family.sites.index(model)
        self.varying = varying_words(family) | NUMBERS
        self.locals = [
            binding
            for binding in (*model.assigned, *model.fragment.declared)
            if binding not in folded
        ]

    def names(self) -> Names:
        """A local that all sites call the same keeps its name, and the others make way for it."""
        kept = {b: b.name for b in self.locals if next(self._for_local(b)) == b.name}
        kept = {b: name for b, name in kept.items() if not self._meets_another(b, kept)}
        imported = (u.name for u in self.model.fragment.references if import_of(u.binding))
        taken = {"bot", *self.model.fragment.global_names, *imported, *kept.values()}
        parameters: dict[Parameter, str] = {}
        wishes = {each: list(self._for_parameter(each)) for each in self.family.shared.parameters}
        firsts = [wish[0] for wish in wishes.values()]
        for parameter in sorted(wishes, key=lambda each: not _is_passed_on(each)):
            wish = wishes[parameter]
            qualified = list(self._qualified(parameter, wish[0]))
            contested = firsts.count(wish[0]) > 1 and parameter.role == "value"
            gives_way = contested and not _is_passed_on(parameter)
            options = [*qualified, *wish] if gives_way else [*wish, *qualified]
            parameters[parameter] = _claim(options, taken)
        variables = kept | {binding: parameters[p] for binding, p in self.folded.items()}
        for binding in self.locals:
            if binding not in variables:
                variables[binding] = _claim(list(self._for_local(binding, parameters)), taken)
        return Names(parameters, variables)

    def _meets_another(self, binding: Binding, kept: dict[Binding, str]) -> bool:
        """A block's local may share its name with a variable from outside, now a parameter."""
        return binding in self.model.assigned and list(kept.values()).count(binding.name) > 1

    def _for_local(
        self, binding: Binding, parameters: Mapping[Parameter, str] | None = None
    ) -> Iterator[str]:
        names = [binding.name]
        if binding in self.model.variables:
            number = self.model.variables.index(binding)
            names = [site.variables[number].name for site in self.family.sites]
        noun = noun_for(binding.initializer) if binding.kind != "parameter" else "each"
        if binding.function or import_of(binding):
            yield binding.name
        yield from self._generalised(names, noun)
        # Sites call it `pig` and `cow` after what they pass for `mobName`.
        for parameter, name in (parameters or {}).items() if noun not in GENERIC else ():
            for ending in ("", "s"):
                if [camel([each]) + ending for each in parameter.strings or ()] == names:
                    yield noun_of(parameter, name) + ending
        yield noun
        yield camel(["nearby" if noun in ("block", "entity", "positions") else "current", noun])

    def _generalised(self, names: Sequence[str], noun: str) -> Iterator[str]:
        ranked = commonest(names)
        neutral = [n for n in ranked if self.varying.isdisjoint(map(singular, words(n)))]
        if neutral and 2 * names.count(neutral[0]) > len(names):
            yield neutral[0]
        common = common_words(names, self.varying, share=0.7)
        while common and common[-1] in LINKS:
            common.pop()
        if common and common[0] in LINKS:
            yield camel([noun, *common])
        elif common and common[-1] in _ADJECTIVES | MATERIALS and noun not in _ADJECTIVES:
            yield camel(dict.fromkeys([*common, *words(noun)]))
        elif common:
            yield camel(common)
        elif neutral and len(neutral) == len(ranked) and self._all_alike:
            yield neutral[0]

    @cached_property
    def _all_alike(self) -> bool:
        """With nothing that varies, a name from any one site is true of the others."""
        arguments = (a for each in self.family.shared.parameters for a in each.arguments)
        return not any(chain.from_iterable(map(_literals, arguments)))

    def _for_parameter(self, parameter: Parameter) -> Iterator[str]:
        first = parameter.arguments[self.place]
        if parameter.role != "value" or isinstance(first, str):
            yield _for_words(parameter, self.program.host.game)
            return
        found = (
            s for c in parameter.columns for s in suggestions(self.program, c[self.place].node)
        )
        telling = (each for each in found if not _has_an_abbreviation(each[1]))
        ranked = sorted([*telling, *self._by_values(parameter)], key=lambda each: each[0])
        roles = [camel(w for w in words(n) if singular(w) not in self.varying) for _, n in ranked]
        roles = [f"{role}Count" if role in _ADJECTIVES else role for role in roles if role]
        if roles[:1] == ["itemName"] and all("_" in each for each in parameter.strings or [""]):
            kinds = set(kinds_of(parameter.strings or ())) & _HELD_THINGS
            yield from (camel([kind, "name"]) for kind in sorted(kinds)[:1])
        # A constant that happens to equal what a call is given says less than that call does.
        if parameter in self.folded.values() and len(parameter.columns) > 1 and ranked:
            yield from roles[: ranked[0][0] == 1]
        if names := self._names_at_sites(parameter):
            holder = first.binding.initializer if first.binding else first.node
            yield from self._generalised(names, roles[0] if roles else noun_for(holder))
        yield from roles
        yield _BY_TYPE.get(first.label, "value")

    def _by_values(self, parameter: Parameter) -> Iterator[Suggestion]:
        game, strings = self.program.host.game, parameter.strings
        if game and strings:
            tables = {"mobName": game.entities, "itemName": game.items, "blockName": game.blocks}
            yield from ((5, n) for n, table in tables.items() if all(s in table for s in strings))

    def _names_at_sites(self, parameter: Parameter) -> list[str]:
        """What the sites call the value: the variable that holds it, or that it initialises."""
        for column in parameter.columns:
            holders = [outermost(term.node).parent for term in column]
            declarators = [h for h in holders if h and h.type == "variable_declarator"]
            if declarators and parameter in self.folded.values():
                return [declarator["name"].text for declarator in declarators]
        terms = (each for each in parameter.arguments if isinstance(each, Term))
        return [term.value for term in terms if term.label == VARIABLE]

    def _qualified(self, parameter: Parameter, name: str) -> Iterator[str]:
        for column in parameter.columns:
            for qualifier in qualifiers(column[self.place].node):
                said = set(map(singular, words(qualifier)))
                if said and said.isdisjoint({*self.varying, *words(name), "chat"}):
                    yield camel([qualifier, name])


def _has_an_abbreviation(name: str) -> bool:
    """As `eName` would, from `e.name`."""
    return any(len(word) < 3 and word not in ("x", "y", "z", "id") for word in words(name)[:-1])


def _is_passed_on(parameter: Parameter) -> bool:
    """Every site passes a variable of the same name, which has the first claim to that name."""
    terms = [each for each in parameter.arguments if isinstance(each, Term) and each.binding]
    return len(terms) == len(parameter.arguments) and len({term.value for term in terms}) == 1


def _for_words(parameter: Parameter, game: GameData | None) -> str:
    strings = parameter.strings or ()
    if parameter.role == "stem":
        kinds = (kind for kind in kinds_of(strings) if kind in CATEGORIES)
        is_item = game and all(string in game.items for string in strings)
        return next(kinds, "itemName" if is_item else "material")
    if parameter.role == "label":
        if all(string.isdecimal() for string in strings):
            return "amount"
        if LINKS.issuperset(strings):
            return "article"
        return "label"
    throws = any(a.type == "throw_statement" for a in parameter.columns[0][0].node.ancestors())
    return "errorMessage" if throws else "message"


def _claim(options: Sequence[str], taken: set[str]) -> str:
    """The first that is free."""
    numbered: Iterable[str] = (f"{options[0] or 'value'}{number}" for number in count(2))
    ordinal = (camel([word, options[0]]) for word in _ORDINALS)
    name = next(n for n in chain(options, ordinal, numbered) if is_identifier(n) and n not in taken)
    taken.add(name)
    return name
