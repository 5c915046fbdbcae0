"""A value arriving at a site, in the skill itself or in a function that it hands the value to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from analyzer.hosts import types
from analyzer.nodes import outermost
from analyzer.tree import Node
from analyzer.values.atoms import Atom, Constant, Items, Record, Value, derived, string_of
from analyzer.values.consumers import consumer
from analyzer.values.members import elements, entries_of
from analyzer.values.sites import Site

_NAME_LITERALS = frozenset({"string", "property_identifier", "shorthand_property_identifier"})


@dataclass(eq=False, slots=True)
class Use:
    site: Site
    parameter: types.Parameter
    """That of the site, or the option, element or key within it."""
    value: Value
    node: Node
    """The expression that gives the value, as near as can be told."""
    indirect: bool
    """The site is in a function that the skill calls."""

    @property
    def suspects(self) -> list[Atom]:
        """The atoms that surely arrive, and that the skill answers for."""
        return [atom for atom in self.value if atom.sure and (atom.via or not self.indirect)]

    @property
    def meanings(self) -> list[types.Meaning]:
        if isinstance(expected := self.parameter.type, types.Basic | types.Instance):
            return [expected.meaning] if expected.meaning else []
        options = types.alternatives(self.parameter.type)
        return [
            o.meaning for o in options if isinstance(o, types.Basic | types.Instance) and o.meaning
        ]

    @property
    def needs_value(self) -> bool:
        """Whether null or undefined fails here. For a lookup, whether finding nothing does."""
        whole, expected = self.site.whole, self.parameter.type
        if self.site.kind == "argument":
            takes_all = types.is_nullable(expected) or types.Basic("boolean") == expected
            return not (
                takes_all or self.parameter.optional or types.ANY in types.alternatives(expected)
            )
        if self.site.kind == "lookup":
            role, row = consumer(whole)
            is_read = (role == "owner" or whole.role == "function") and row is outermost(whole)
            return is_read and row.parent is not None and not row.parent.field("optional_chain")
        return self.site.kind == "member" and not any(map(_is_optional, whole.walk()))

    def names(self) -> Iterator[tuple[str, Atom]]:
        """The names used, less the words that the parameter takes beside the game's names."""
        options = types.alternatives(self.parameter.type) if self.meanings else ()
        own = [word for each in options if isinstance(each, types.Choice) for word in each.values]
        for atom in self.suspects:
            if (name := string_of(atom)) is not None and name not in own:
                yield name, atom

    def passed_at(self, atom: Atom) -> Node:
        """Where the skill hands the atom over."""
        return atom.via if self.indirect and atom.via else self.node

    def written_at(self, atom: Atom) -> Node:
        """Where the skill spells the atom out, or else where it hands it over."""
        origin, handed = atom.origin, self.passed_at(atom)
        if origin is None or origin.source is not handed.source:
            return handed
        is_built = isinstance(atom, Constant) and origin.type not in _NAME_LITERALS
        return handed if self.indirect and is_built else origin


def _is_optional(node: Node) -> bool:
    return node.type == "optional_chain"


def with_parts(use: Use) -> Iterator[Use]:
    """The use, and those of the options, elements and keys in its value."""
    yield use
    for atom in use.value:
        if isinstance(atom, Record | Items):
            for option in types.alternatives(use.parameter.type):
                for part in _parts(use, atom, option):
                    yield from with_parts(part)


def _parts(use: Use, atom: Record | Items, expected: types.Type) -> Iterator[Use]:
    def part(parameter: types.Parameter, value: Value, key: Node | None = None) -> Use:
        pair = key.parent if key and key.source is use.node.source else None
        node = (pair.field("value") if pair and pair.type == "pair" else None) or use.node
        return replace(use, parameter=parameter, value=value, node=node)

    if isinstance(atom, Items) and isinstance(expected, types.ArrayOf):
        yield part(replace(use.parameter, type=expected.element, optional=True), elements((atom,)))
    elif isinstance(atom, Record) and isinstance(expected, types.Options):
        for key in expected.keys:
            if key.name in atom.fields:
                yield part(key, derived(atom.fields[key.name], atom), atom.keys.get(key.name))
    elif isinstance(atom, Record) and isinstance(expected, types.TableOf):
        for name, value in entries_of(atom) if expected.key != types.ANY else ():
            yield part(replace(use.parameter, type=expected.key), name)
            yield part(replace(use.parameter, type=expected.value), value)
