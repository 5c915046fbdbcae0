"""The places in an entry at which something is asked of a value."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from analyzer.hosts import types
from analyzer.nodes import arguments, key_name, operator, property_name, unwrap
from analyzer.tree import Node
from analyzer.values.atoms import Api, Constant, Hosted, Value, is_open, present
from analyzer.values.calls import Call
from analyzer.values.fitting import lacks_member
from analyzer.values.frames import Frame
from analyzer.values.members import elements
from analyzer.values.operators import EQUALITIES
from analyzer.values.signatures import parameter_of
from analyzer.values.variables import assigned


@dataclass(eq=False, slots=True)
class Site:
    kind: Literal["argument", "lookup", "comparison", "member"]
    node: Node
    """The expression of which something is asked."""
    whole: Node
    """The call, lookup, comparison or member access that asks."""
    parameter: types.Parameter
    """What is asked. Of a member, only the name counts."""
    receiver: str = ""
    """How a message calls the function or the table."""
    is_list: bool = False
    """Whether the type is asked of the elements of the expression."""
    is_skill: bool = False
    """The receiver is a function of the library."""

    def value(self, frame: Frame) -> Value:
        if self.node.type == "property_identifier":
            return (Constant(self.node.text, origin=self.node),)
        if self.node.type == "object_pattern":
            return assigned(frame, self.node)
        return elements(frame.value(self.node)) if self.is_list else frame.value(self.node)


def argument_sites(frame: Frame, call: Call, crossed: tuple[int, ...]) -> Iterator[Site]:
    """Swapped arguments are one defect, so nothing more is asked of those at `crossed`."""
    is_skill = not isinstance(call.target, Api)
    for index, argument in enumerate(call.arguments, call.lacks_bot):
        parameter = parameter_of(frame, call, index)
        if parameter and index not in crossed and parameter.type != types.ANY:
            yield Site("argument", argument, call.node, parameter, call.name, is_skill=is_skill)


def iteration_sites(frame: Frame, call: Node) -> Iterator[Site]:
    """The sites of `list.forEach(bot.chat)`, which hands each element to the host's function."""
    for atom in (atom for each in arguments(call)[:1] for atom in frame.value(each)):
        if isinstance(atom, Api) and (taken := atom.signatures[0].parameters):
            yield Site("argument", call["function"]["object"], call, taken[0], atom.name, True)


def access_sites(frame: Frame, access: Node) -> Iterator[Site]:
    owner, key = access.children[0], access.children[-1]
    value = frame.value(owner)
    for atom in value:
        if isinstance(atom, Hosted) and isinstance(atom.type, types.TableOf):
            yield Site("lookup", key, access, types.Parameter("key", atom.type.key), atom.subject)
            return
    name = property_name(access) if access.type == "member_expression" else _fixed(frame, key)
    if name is not None and _may_lack(frame, value, name):
        yield Site("member", owner, access, types.Parameter(name, types.ANY))


def _fixed(frame: Frame, key: Node) -> str | None:
    match frame.value(key):
        case (Constant(str(name)),) if not name.isdigit():
            return name
    return None


def pattern_sites(frame: Frame, pattern: Node) -> Iterator[Site]:
    value = assigned(frame, pattern)
    for child in pattern.children:
        if child.type in ("shorthand_property_identifier_pattern", "pair_pattern"):
            name = key_name(child.children[0] if child.children else child)
            if name and _may_lack(frame, value, name):
                yield Site("member", pattern, child, types.Parameter(name, types.ANY))


def _may_lack(frame: Frame, owner: Value, name: str) -> bool:
    return any(lacks_member(frame.host, atom, name) for atom in owner) or is_open(owner, 0)


def comparison_sites(frame: Frame, node: Node) -> Iterator[Site]:
    """The sites of `a === b`, `list.includes(a)` and `switch (a)`, where the host says what `a`
    is."""
    for known, other, is_list in _compared(node):
        if unwrap(known).type not in ("identifier", "member_expression"):
            continue
        match present(frame.value(known)):
            case (Hosted(types.Basic(_, meaning) as type_),) if meaning:
                yield Site("comparison", other, node, types.Parameter("", type_), is_list=is_list)
            case (Hosted(types.Choice() as choice),):
                yield Site("comparison", other, node, types.Parameter("", choice), is_list=is_list)


def _compared(node: Node) -> Iterator[tuple[Node, Node, bool]]:
    if node.type == "binary_expression" and operator(node) in EQUALITIES:
        yield node["left"], node["right"], False
        yield node["right"], node["left"], False
    elif node.type == "switch_statement":
        cases = (case for case in node["body"].children if case.type == "switch_case")
        yield from ((node["value"], case["value"], False) for case in cases)
    elif node.type == "call_expression":
        yield from ((each, node.children[0]["object"], True) for each in arguments(node)[:1])
