"""The steps of an entry, and which of them come before a place in it."""

from __future__ import annotations

from collections.abc import Container, Iterator
from functools import cached_property
from typing import Literal

from analyzer.hosts.types import Verb
from analyzer.nodes import FUNCTIONS, LOOPS, is_async, operator, outermost, unwrap
from analyzer.steps.things import Names, things
from analyzer.tree import Node
from analyzer.values.atoms import Closure, is_promise
from analyzer.values.calls import Call
from analyzer.values.facts import Facts

MAX_STEPS = 400
"""In a function with more, anything is taken to happen before and after each."""

_BRANCHING = FUNCTIONS | {"switch_body", "try_statement"}


class Step:
    """A call that may act in the game, or an `await` of something else."""

    def __init__(self, facts: Facts, node: Node, call: Call | None) -> None:
        self.facts, self.node, self.call = facts, node, call
        self.verb = call.verb if call else None
        self.name = call.name if call and call.effect else ""
        """Of the host's function. Empty for any other."""
        self.is_opaque = not self.name
        """It is not the host's, so it may do anything."""

    def given(self, slot: Literal["thing", "count", "where", "fuel", "until"]) -> Node | None:
        """What is passed in a slot of its role."""
        role = self.call.role if self.call else None
        return self.call.given(getattr(role, slot)) if self.call and role else None

    def argument(self, index: int) -> Node | None:
        return self.call.argument(index) if self.call else None

    @property
    def waits(self) -> bool:
        """The game may go on during it."""
        parent = outermost(self.node).parent
        return self.is_opaque or (parent is not None and parent.type == "await_expression")

    @cached_property
    def things(self) -> Names:
        return things(self.facts, self.given("thing"))


class Timeline:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.steps: list[Step] = sorted(self._found(), key=lambda step: step.node.end)
        self._by_verb: dict[Verb | None, list[Step]] = {}
        for step in self.steps:
            self._by_verb.setdefault(step.verb, []).append(step)
        self._within: dict[Node, list[Step]] = {}

    @staticmethod
    def of(facts: Facts) -> Timeline:
        if Timeline not in facts.answers:
            facts.answers[Timeline] = Timeline(facts)
        found: Timeline = facts.answers[Timeline]
        return found

    def _found(self) -> Iterator[Step]:
        facts = self.facts
        for node in facts.source.of_type("call_expression"):
            call = facts.calls.get(node)
            if _may_act(facts, call) if call else _is_given_bot(node):
                yield Step(facts, node, call)
        for node in facts.source.of_type("await_expression"):
            if unwrap(node.children[0]) not in facts.calls:
                yield Step(facts, node, None)

    def doing(self, *verbs: Verb) -> list[Step]:
        return [step for verb in verbs for step in self._by_verb.get(verb, ())]

    def calling(self, names: Container[str]) -> list[Step]:
        return [step for step in self.steps if step.name in names]

    def within(self, node: Node) -> list[Step]:
        if node not in self._within:
            inside = range(node.index, node.stop) if node.source is self.facts.source else ()
            self._within[node] = [step for step in self.steps if step.node.index in inside]
        return self._within[node]

    def around(self, node: Node) -> list[Step]:
        """The steps of the outermost function that holds the node."""
        functions = [each for each in node.ancestors() if each.type in FUNCTIONS]
        return self.within(functions[-1] if functions else self.facts.source.root)

    def later(self, node: Node) -> list[Step]:
        """The steps that are written after the node."""
        steps = self.around(node)
        if len(steps) > MAX_STEPS:
            return [Step(self.facts, node, None)]
        return [step for step in steps if step.node.start >= node.end]

    def earlier(self, node: Node) -> Iterator[tuple[Step, bool]]:
        """The steps that may have been taken, the latest first, and whether each surely was."""
        steps = self.around(node)
        if len(steps) > MAX_STEPS:
            yield Step(self.facts, node, None), False
            return
        inner, is_direct = node, True
        for outer in node.ancestors():
            for step in _beside(steps, inner, outer):
                if step.node.end <= inner.start and not self._is_cut_off(step.node, inner, outer):
                    yield step, is_direct and _always_runs(step.node, outer)
                elif not is_direct:
                    yield step, False
            if outer.type in LOOPS:
                again = (s for s in steps if outer.contains(s.node) and s.node.start >= node.end)
                yield from ((step, False) for step in again)
            inner, is_direct = outer, is_direct and outer.type not in FUNCTIONS

    def _is_cut_off(self, step: Node, inner: Node, outer: Node) -> bool:
        """The step is in the other arm of a branch, or in a block that leaves the function."""
        if inner.role == "alternative":
            return outer["consequence"].contains(step)
        for block in step.ancestors():
            if block is outer or block.type in FUNCTIONS:
                break
            last = block.children[-1]
            if block.type == "statement_block" and last.type == "return_statement":
                return block.role == "consequence"
        return False


def _may_act(facts: Facts, call: Call) -> bool:
    """A plain function of the library that calls nothing which acts only works things out."""
    if not isinstance(call.target, Closure):
        return call.effect == "acts"
    function = call.target.node
    if is_async(function) or is_promise(facts.value(call.node)):
        return True
    owner = Facts.of(facts.program, facts.inference.entries[function.source])
    inner = (owner.calls[node] for node in function.walk() if node in owner.calls)
    return any(each.effect in ("acts", None) for each in inner)


def _is_given_bot(call: Node) -> bool:
    """Of an unknown function: it is a plugin's, or is handed the bot."""
    callee = call.children[0]
    while callee.type == "member_expression":
        callee = callee.children[0]
    return any(each.text == "bot" for each in (callee, *call.children[-1].children[:1]))


def _beside(steps: list[Step], inner: Node, outer: Node) -> list[Step]:
    """Those within `outer` but outside `inner`, the last first."""
    low, high = range(outer.index + 1, inner.index), range(inner.stop, outer.stop)
    if not low and not high:
        return []
    return [step for step in steps[::-1] if step.node.index in low or step.node.index in high]


def _always_runs(step: Node, outer: Node) -> bool:
    """Whenever the part of `outer` that holds the step does."""
    node = step
    while node.parent is not None and node.parent is not outer:
        node, role = node.parent, node.role
        is_lazy = node.type == "binary_expression" and operator(node) in ("&&", "||", "??")
        is_arm = role in ("consequence", "alternative") or (is_lazy and role == "right")
        if is_arm or node.type in _BRANCHING or node.type in LOOPS:
            return False
    return outer.type not in ("switch_body", "try_statement")
