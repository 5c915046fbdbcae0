"""Async functions where a result is needed at once."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.edits import Edit
from analyzer.findings import Fix
from analyzer.hosts import types
from analyzer.nodes import arguments, is_async, property_name
from analyzer.rules.rule import Report, rule
from analyzer.tree import Node
from analyzer.values.atoms import Atom, Closure, Promise, Value
from analyzer.values.callbacks import SEARCHES
from analyzer.values.control import own_nodes
from analyzer.values.facts import Facts
from analyzer.values.results import returned


@rule("error", fixable=True)
def check(facts: Facts) -> Iterator[Report]:
    """An async function is passed where the result is used at once.

    Its result is a promise, which always counts as true: `exploreUntil` stops before its first
    step, and `findBlock` or `filter` accepts everything. The fix removes an `async` that has no
    `await`.

    Bad:
    ```js
    async function seekCow(bot) {
      await exploreUntil(bot, new Vec3(1, 0, 0), 60, async () => {
        return bot.nearestEntity((entity) => entity.name === "cow");
      });
    }
    ```

    Good:
    ```js
    async function seekCow(bot) {
      await exploreUntil(bot, new Vec3(1, 0, 0), 60, () => {
        return bot.nearestEntity((entity) => entity.name === "cow");
      });
    }
    ```
    """
    for use in facts.uses:
        accepted = types.alternatives(use.parameter.type)
        if any(isinstance(each, types.Function) and each.synchronous for each in accepted):
            for atom in use.suspects:
                yield from _reports(facts, atom, use.passed_at(atom), use.site.receiver)
    for node in facts.source.of_type("call_expression"):
        method = property_name(node["function"])
        for argument in arguments(node)[:1] if method in SEARCHES else ():
            for atom in facts.value(argument):
                yield from _reports(facts, atom, argument, method or "")


def _reports(facts: Facts, atom: Atom, place: Node, receiver: str) -> Iterator[Report]:
    if not isinstance(atom, Closure):
        return
    function = atom.node
    if is_async(function) or _only_promises(returned(facts.frame, function)):
        message = (
            f"`{receiver}` does not await its callback, so this one's promise always counts as"
            " true. Make it a plain function that only looks, and await actions outside it."
        )
        span = (place.start, place["body"].start) if place is function else place
        yield Report(span, message, _without_async(function) if place is function else None)


def _only_promises(value: Value) -> bool:
    return bool(value) and all(isinstance(atom, Promise) for atom in value)


def _without_async(function: Node) -> Fix | None:
    waits = any("await" in node.tokens for node in own_nodes(function))
    if waits or not function.text.startswith("async "):
        return None
    return Fix("Remove `async`", (Edit(function.start, function.start + len("async "), ""),))
