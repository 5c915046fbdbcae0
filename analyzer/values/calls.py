"""A call lined up with the function that it calls."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from analyzer.bots import takes_bot, wants_bot
from analyzer.hosts import types
from analyzer.nodes import arguments, key_name, parameters, property_name
from analyzer.tree import Node
from analyzer.values.atoms import UNKNOWN, Api, Closure, Nothing, Unknown, Value, kind_of, shape_of

if TYPE_CHECKING:
    from analyzer.values.frames import Frame


@dataclass(eq=False, slots=True)
class Call:
    node: Node
    target: Api | Closure
    arguments: list[Node]
    """Those before any spread."""
    spreads: bool
    lacks_bot: bool
    """The function takes `bot` first and the call leaves it out, so its arguments start at 1."""
    name: str = field(init=False)
    effect: types.Effect | None = field(init=False, default=None)
    """None for a function of the library, whose effect is that of its code."""
    role: types.Role | None = field(init=False, default=None)
    verb: types.Verb | None = field(init=False, default=None)

    def __post_init__(self) -> None:
        if isinstance(target := self.target, Api):
            self.name, self.effect, self.role = target.name, target.effect, target.role
            self.verb = target.role.verb if target.role else None
        else:
            self.name = self.node.children[0].text

    def given(self, slot: types.Slot | None) -> Node | None:
        """What is passed in a slot of the role. A key is found only in an object literal."""
        argument = self.argument(slot.index) if slot else None
        if slot is None or slot.key is None or argument is None:
            return argument
        for each in reversed(argument.children if argument.type == "object" else ()):
            if each.type == "pair" and key_name(each["key"]) == slot.key:
                return each["value"]
            if each.type == "shorthand_property_identifier" and each.text == slot.key:
                return each
        return None

    @property
    def count(self) -> int:
        """The number of parameters that are filled."""
        return len(self.arguments) + self.lacks_bot

    def argument(self, index: int) -> Node | None:
        """What is passed for a parameter."""
        index -= self.lacks_bot
        return self.arguments[index] if 0 <= index < len(self.arguments) else None

    def expected(self, index: int) -> types.Parameter | None:
        """A parameter of the host's function. With overloads, it takes what any of them takes."""
        signatures = self.target.signatures if isinstance(self.target, Api) else ()
        if len(signatures) == 1 and index < len(signatures[0].parameters):
            return signatures[0].parameters[index]
        found = [
            each.parameters[min(index, len(each.parameters) - 1)]
            for each in signatures
            if index < len(each.parameters) or (each.parameters and each.parameters[-1].rest)
        ]
        if len(found) <= 1:
            return found[0] if found else None
        options = tuple(option for each in found for option in types.alternatives(each.type))
        optional = any(each.optional for each in found)
        return replace(found[0], type=types.OneOf(options), optional=optional)


def resolve_call(frame: Frame, node: Node) -> Call | None:
    """None unless the callee is one known function."""
    callee, given = frame.value(node.children[0]), arguments(node)
    if property_name(node.children[0]) == "call":
        callee, given = frame.value(node.children[0]["object"]), given[1:]
    if len(callee) != 1:
        callee = tuple(atom for atom in callee if kind_of(atom) not in ("null", "object"))
    if len(callee) != 1 or not isinstance(target := callee[0], Api | Closure):
        return None
    if node.children[-1].type == "template_string":
        return None
    cut = next((i for i, each in enumerate(given) if each.type == "spread_element"), len(given))
    spreads = cut < len(given)
    lacks_bot = _starts_with_bot(frame, target) and (
        not _may_hold_bot(frame, given) if cut else not spreads
    )
    return Call(node, target, given[:cut], spreads, lacks_bot)


def _starts_with_bot(frame: Frame, target: Api | Closure) -> bool:
    if isinstance(target, Api):
        return wants_bot(target.signatures)
    shared, function = frame.inference, target.node
    # With a default, the function has a bot of its own to fall back on.
    is_needed = all(first.default is None for first in parameters(function)[:1])
    return is_needed and takes_bot(shared.program, shared.entries[function.source], function)


def _may_hold_bot(frame: Frame, given: list[Node]) -> bool:
    if any(shape_of(atom) == "Bot" for each in given for atom in frame.value(each)):
        return True
    if not all(isinstance(atom, Unknown) for atom in frame.value(given[0])):
        return False
    return not frame.host.supplies_bot or "bot" in given[0].text.lower()


def passed_values(frame: Frame, call: Call, function: Node, blame: bool) -> tuple[Value, ...]:
    """A value for each parameter. With `blame`, each atom remembers its argument."""
    values = []
    for index in range(len(parameters(function))):
        argument = call.argument(index)
        if argument is not None:
            value = frame.value(argument)
            values.append(tuple(replace(atom, via=argument) for atom in value) if blame else value)
        elif call.spreads or index < call.count:
            values.append(UNKNOWN)
        else:
            values.append((Nothing(via=call.node if blame else None),))
    return tuple(values)
