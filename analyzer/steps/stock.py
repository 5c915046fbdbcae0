"""How many of each item a function has made sure of, by its own checks and steps, along a path.

An item that it neither counts nor fetches is not followed: the function simply expects it. Small
functions of the library are followed with their arguments, so sharing code hides no amount.
"""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from analyzer.game.data import GameData, Recipe
from analyzer.nodes import FUNCTIONS, enclosing_function, unwrap
from analyzer.steps.amounts import PLENTY, gains, least, returned, tally, times
from analyzer.steps.sources import sources
from analyzer.steps.things import only
from analyzer.steps.timeline import MAX_STEPS, Step, Timeline
from analyzer.tree import Node
from analyzer.values.atoms import Closure
from analyzer.values.control import own_nodes, split
from analyzer.values.facts import Facts

_IN_ONE_GO = frozenset(
    {"expression_statement", "lexical_declaration", "variable_declaration", "return_statement"}
)
_ANYTHING = "*"


class Held(NamedTuple):
    amount: float
    basis: Node
    """The test or the step by which the function made sure of it."""
    is_checked: bool = False
    """Whether the item was counted. What was only fetched comes on top of whatever the bot had."""
    spent: float = 0
    """On the way since then."""

    @property
    def left(self) -> float:
        return max(0, self.amount - self.spent)


Stock = dict[str, Held]


def stocks(facts: Facts, game: GameData) -> Iterator[tuple[Step, Stock]]:
    """The stock just before each step that crafts or smelts."""
    timeline = Timeline.of(facts)
    calls = (step for step in timeline.steps if step.call and facts.inside(step.call))
    users = [*timeline.doing("crafts", "smelts"), *calls]
    for function in dict.fromkeys(enclosing_function(step.node) for step in users):
        if function and len(timeline.within(function)) <= MAX_STEPS:
            walk = _Walk(facts, game, function)
            walk.through(function["body"], {})
            yield from walk.seen


def recipes_meant(game: GameData, item: str, stock: Stock) -> list[Recipe]:
    """Of an item's recipes, those with the most ingredients that the function attends to."""
    recipes = game.recipes.get(item, ())
    scores = [len(stock.keys() & recipe.ingredients.keys()) for recipe in recipes]
    return [recipe for recipe, score in zip(recipes, scores, strict=True) if score == max(scores)]


class _Walk:
    def __init__(self, facts: Facts, game: GameData, function: Node) -> None:
        self.facts, self.game, self.function = facts, game, function
        self.timeline = Timeline.of(facts)
        self.seen: list[tuple[Step, Stock]] = []

    def through(self, node: Node, stock: Stock) -> Stock:
        """The stock after a statement. The one given is left as it is."""
        if node.type in ("statement_block", "else_clause"):
            for child in node.children:
                stock = self.through(child, stock)
            return stock
        if node.type == "if_statement":
            return self._branch(node, stock)
        steps = [] if node.type in FUNCTIONS else self.timeline.within(node)
        is_plain = node.type in _IN_ONE_GO and len(steps) == 1
        if is_plain and enclosing_function(steps[0].node) is self.function:
            return self._take(steps[0], stock)
        after = self._blurred(node, stock) if steps else stock
        if steps and (body := node.field("body")):
            self.through(body, stock if node.type == "try_statement" else after)
        return self._untested(node["condition"], after) if node.field("condition") else after

    def _take(self, step: Step, before: Stock) -> Stock:
        if step.verb in ("crafts", "smelts"):
            self.seen.append((step, before))
        if (after := self._enter(step, before, is_guarded=False)) is not None:
            return after
        gained = gains(self.game, step)
        if gained is None:
            return self._unknown(step.node)
        stock = dict(before)
        for item, amount in self._costs(step, before).items():
            if item in stock:
                stock[item] = stock[item]._replace(spent=stock[item].spent + amount)
        for item, amount in gained.items():
            held = stock.get(item) or stock.get(_ANYTHING)
            stock[item] = Held(amount + (held.left if held else 0), step.node)
        return stock

    def _enter(self, step: Step, before: Stock, *, is_guarded: bool) -> Stock | None:
        """The stock after a function of the library, if the caller goes on only from its end.

        Its steps count as the call's, with the stock that it does not see for itself.
        """
        inner = self.facts.inside(step.call) if step.call else None
        if inner is None or step.call is None or not isinstance(step.call.target, Closure):
            return None
        function = step.call.target.node
        body = function["body"]
        early = (
            n for n in own_nodes(body) if n.type == "return_statement" and n.parent is not body
        )
        if not all(is_guarded and [v.text for v in each.children] == ["false"] for each in early):
            return None
        walk = _Walk(inner, self.game, function)
        after = walk.through(body, before)
        for taken, stock in walk.seen:
            outer = copy(taken)
            outer.node = step.node
            given = {n: held for n, held in stock.items() if not _within(function, held.basis)}
            self.seen.append((outer, given))
        return {
            name: held._replace(basis=step.node) if _within(function, held.basis) else held
            for name, held in after.items()
        }

    def _costs(self, step: Step, stock: Stock) -> dict[str, float]:
        item, runs = only(step.things), times(step)
        runs = 1 if runs == PLENTY else runs
        if item and step.verb == "smelts":
            return {item: runs}
        meant = recipes_meant(self.game, item, stock) if item and step.verb == "crafts" else []
        return {
            name: runs * min(recipe.ingredients.get(name, 0) for recipe in meant)
            for name in (meant[0].ingredients if meant else ())
        }

    def _unknown(self, basis: Node) -> Stock:
        return {_ANYTHING: Held(PLENTY, basis)}

    def _blurred(self, node: Node, stock: Stock) -> Stock:
        """After code whose steps may each be taken any number of times."""
        for step in self.timeline.within(node):
            gained = gains(self.game, step)
            if gained is None:
                return self._unknown(node)
            stock = {**stock, **dict.fromkeys(gained, Held(PLENTY, node))}
        return stock

    def _branch(self, branch: Node, stock: Stock) -> Stock:
        test, ends = branch["condition"], []
        steps, denial = self.timeline.within(test), unwrap(test)
        gives_up = self.facts.control.exits(branch["consequence"]) and denial.tokens == ("!",)
        is_guard = gives_up and len(steps) == 1 and not branch.field("alternative")
        if is_guard and (after := self._enter(steps[0], stock, is_guarded=True)) is not None:
            return after
        stock = self._blurred(test, stock)
        for arm, outcome in ((branch["consequence"], True), (branch.field("alternative"), False)):
            start = self._assuming(test, outcome, stock)
            end = self.through(arm, start) if arm else start
            if not self.facts.control.exits(arm):
                ends.append(end)
        if len(ends) < 2:
            return ends[0] if ends else stock
        arms = (branch["consequence"], branch.field("alternative"))
        acting = [bool(arm and self.timeline.within(arm)) for arm in arms]
        names = dict.fromkeys((*ends[0], *ends[1]))
        return {name: _joined(name, ends, branch, acting) for name in names}

    def _assuming(self, test: Node, outcome: bool, before: Stock) -> Stock:
        stock = dict(before)
        for condition in split(test, outcome):
            found = least(self.facts, condition)
            if found is None:
                stock = self._untested(condition.test, stock)
                continue
            (item, read), amount = found
            held = stock.get(item)
            is_stale = held is not None and not held.is_checked and _follows(held.basis, read)
            if amount <= 0 or is_stale:
                stock[item] = Held(PLENTY, test)
            elif held is None or amount >= held.left:
                stock[item] = Held(amount, condition.test, is_checked=True)
        return stock

    def _untested(self, test: Node, stock: Stock) -> Stock:
        """A test that cannot be read may ask for any amount of what it counts."""
        parts = (each for each in test.walk() if each.type in ("identifier", "call_expression"))
        for part in parts:
            if counted := tally(self.facts, part):
                stock = {**stock, counted.item: Held(PLENTY, test)}
            elif stock and any(map(self._may_count, sources(self.facts, part))):
                return self._unknown(test)
        return stock

    def _may_count(self, node: Node) -> bool:
        """Whether a call may count items, as a library function or a search for a recipe may."""
        call = self.facts.calls.get(node)
        if call and (given := returned(self.facts, call)):
            call = given[0].calls.get(given[1])
        if call is None:
            return node.type == "call_expression"
        return call.verb != "finds" and call.effect != "pure"


def _joined(name: str, ends: list[Stock], branch: Node, acting: list[bool]) -> Held:
    """What is sure after either arm. What only one arm gains, the other may not have needed."""
    one, other = (end.get(name) for end in ends)
    if one is None or other is None:
        return Held(PLENTY, branch)
    low, high = sorted((one, other), key=lambda held: held.left)
    is_mended = acting[0 if high is one else 1]
    is_topped_up = is_mended and low.is_checked and _within(branch["condition"], low.basis)
    return low if is_topped_up or low.basis is high.basis else Held(PLENTY, branch)


def _within(outer: Node, node: Node) -> bool:
    return node.source is outer.source and outer.contains(node)


def _follows(node: Node, other: Node) -> bool:
    return node.source is other.source and node.start > other.start
