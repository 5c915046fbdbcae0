"""The inference itself: expressions are evaluated on demand, once in each frame."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from analyzer.nodes import FUNCTION_EXPRESSIONS, is_async, unwrap
from analyzer.program import Entry, Program
from analyzer.scopes import Binding
from analyzer.tree import Node, Source
from analyzer.values import holders, literals, members, operators, results, variables
from analyzer.values.atoms import UNKNOWN, Value, is_open, truth
from analyzer.values.circles import NO_CIRCLE, Circles, Table
from analyzer.values.control import Condition, Control, own_nodes
from analyzer.values.reaching import Reaching

MAX_NESTING = 500
"""The most evaluations that may wait for one another, which Python's stack must hold."""

_EVALUATORS: dict[str, Callable[[Frame, Node], Value]] = {
    "identifier": variables.read,
    "shorthand_property_identifier": variables.read,
    "shorthand_property_identifier_pattern": variables.read,
    "method_definition": literals.closure,
    "string": literals.string,
    "template_string": literals.template,
    "number": literals.number,
    "true": literals.boolean,
    "false": literals.boolean,
    "null": literals.nothing,
    "undefined": literals.nothing,
    "array": literals.array,
    "object": literals.record,
    **dict.fromkeys(FUNCTION_EXPRESSIONS, literals.closure),
    "member_expression": members.member,
    "subscript_expression": members.subscript,
    "call_expression": results.call,
    "new_expression": results.construct,
    "await_expression": results.awaited,
    "binary_expression": operators.binary,
    "unary_expression": operators.unary,
    "ternary_expression": operators.ternary,
    "parenthesized_expression": operators.last,
    "sequence_expression": operators.last,
    "assignment_expression": operators.last,
    "switch_case": operators.case_taken,
    "switch_default": operators.case_taken,
}


class Inference:
    """What all frames of one program share."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.host = program.host
        self.control = Control(self._always_throws)
        self.entries: dict[Source, Entry] = {}
        """An entry for each source met so far. Entries with the same code share a source."""
        self.host_values: dict[tuple[str, str], Value] = {}
        self.involved: dict[Node, frozenset[Binding]] = {}
        self.reaching: dict[Node, Reaching] = {}
        self._accesses: dict[Source, dict[str, list[Node]]] = {}
        self.nesting = 0
        self.circles = Circles()
        self.base = Frame(self, {})

    @staticmethod
    def of(program: Program) -> Inference:
        return program.memo(Inference, lambda: Inference(program))

    def admit(self, entry: Entry) -> None:
        self.entries.setdefault(entry.source, entry)

    def binding(self, identifier: Node) -> Binding | None:
        return self.entries[identifier.source].scopes.binding(identifier)

    def declared_function(self, name: Node) -> Node | None:
        """The function that a name is declared as, in whichever entry."""
        is_name = name.type == "identifier"
        found = self.program.function(self.entries[name.source], name) if is_name else None
        if found is None:
            return None
        self.admit(found[0])
        return found[1]

    def accesses(self, source: Source) -> dict[str, list[Node]]:
        """The member expressions of a source, by their text."""
        if source not in self._accesses:
            found = self._accesses[source] = {}
            for node in source.of_type("member_expression"):
                if holders.is_path(node):
                    found.setdefault(node.text.replace("?.", "."), []).append(node)
        return self._accesses[source]

    def _always_throws(self, expression: Node) -> bool:
        waits = expression.type == "await_expression"
        call = unwrap(expression.children[0]) if waits else expression
        if call.type != "call_expression":
            return False
        function = self.declared_function(call["function"])
        if function is None or (is_async(function) and not waits):
            return False
        body = function["body"]
        if not body.children or body.children[-1].type != "throw_statement":
            return False
        return all(node.type != "return_statement" for node in own_nodes(body))


class Assumption(NamedTuple):
    """A variable is taken to hold one thing, to see how a test would come out."""

    binding: Binding
    value: Value
    outer: Frame


class Frame:
    """A point of view. In the base frame parameters are open; in others, a call has filled them."""

    def __init__(
        self,
        inference: Inference,
        arguments: Mapping[Node, tuple[Value, ...]],
        assumption: Assumption | None = None,
    ) -> None:
        self.inference = inference
        self.host = inference.host
        self.arguments = arguments
        """For each function that was entered, a value for each of its parameters."""
        self.assumption = assumption
        self._values = Table()
        self._remembered = Table()
        self._begun: dict[Node, int] = {}

    def value(self, node: Node) -> Value:
        if (known := self._values.get(node)) is not None:
            return known
        evaluate, shared = _EVALUATORS.get(node.type), self.inference
        if evaluate is None or shared.nesting > MAX_NESTING:
            return UNKNOWN
        circles = shared.circles
        if node in self._values.unsettled:
            return circles.meet(self._values, node)
        if self._begun.get(node) == circles.depth:
            return UNKNOWN  # It depends on itself, with no variable or result on the way.
        self._begun[node] = circles.depth
        outer, circles.lowest = circles.lowest, NO_CIRCLE
        if not self.arguments or self.assumption or is_open(found := shared.base.value(node)):
            shared.nesting += 1
            found = evaluate(self, node)
            if node.source.form == "typescript":
                found = holders.cast(self, node, found)
            shared.nesting -= 1
        if circles.lowest == NO_CIRCLE:
            self._values[node], circles.lowest = found, outer
        else:
            circles.hold(self._values, node, found)
            circles.lowest = min(outer, circles.lowest)
        return found

    def remember(self, key: object, compute: Callable[[], Value]) -> Value:
        found = self._remembered.get(key)
        if found is None:
            return self.inference.circles.remember(self._remembered, key, compute)
        return found

    def entering(self, function: Node, arguments: tuple[Value, ...]) -> Frame:
        return Frame(self.inference, {**self.arguments, function: arguments})

    def assuming(self, binding: Binding, value: Value) -> Frame:
        return Frame(self.inference, self.arguments, Assumption(binding, value, self))

    def holds(self, condition: Condition) -> bool | None:
        outcome = truth(self.value(condition.test))
        return None if outcome is None else outcome == condition.outcome

    def reaches(self, node: Node) -> bool:
        """Whether a run may reach the node, given the arguments of this frame."""
        if self is self.inference.base:
            return True
        return all(
            self.holds(each) is not False for each in self.inference.control.conditions(node)
        )
