"""Arguments that no parameter receives."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.edits import Edit
from analyzer.findings import Fix
from analyzer.nodes import parameters, property_name
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import usage
from analyzer.tree import Node
from analyzer.values.atoms import Api, Closure, Value, present, shape_of
from analyzer.values.calls import Call
from analyzer.values.facts import Facts

_CHANGES = (
    *("assignment_expression", "augmented_assignment_expression", "update_expression"),
    *("await_expression", "yield_expression"),
)


@rule("warning", fixable=True)
def check(facts: Facts) -> Iterator[Report]:
    """A call passes more arguments than the function takes.

    The rest are dropped without a word, so a count or an option there has no effect. The fix
    removes them, unless working them out does something. A dropped callback is an error, as its
    code never runs. Passing `bot` to a function that has no use for it is fine.

    Bad:
    ```js
    async function huntCows(bot) {
      await killMob(bot, "cow", 300, 3);
    }
    ```

    Good:
    ```js
    async function huntCows(bot) {
      for (let cow = 0; cow < 3; cow++) await killMob(bot, "cow", 300);
    }
    ```
    """
    for call in facts.calls.values():
        most = _most(facts, call)
        extras = [] if most is None else call.arguments[max(0, most - call.lacks_bot) :]
        meant = [each for each in extras if _carries_anything(facts.value(each))]
        if meant and _is_called_by_name(facts, call):
            if any(isinstance(atom, Closure) for atom in facts.value(meant[0])):
                message = f"This callback is dropped by {usage(call)}. Await the call instead."
                yield Report(meant[0], message, severity="error")
            else:
                message = f"This argument is dropped by {usage(call)}. Remove it."
                is_idle = all(_is_idle(facts, node) for each in extras for node in each.walk())
                yield Report(meant[0], message, _removing(call, extras), is_sure=is_idle)


def _removing(call: Call, extras: list[Node]) -> Fix | None:
    """The fix that removes the extra arguments, unless those that stay may be wrong too."""
    listed = call.node["arguments"]
    if call.spreads or call.lacks_bot or any(property_name(each) == "z" for each in extras):
        return None
    kept = listed.children[: -len(extras)]
    start, end = (kept[-1].end, extras[-1].end) if kept else (listed.start + 1, listed.end - 1)
    return Fix("Remove the argument" + "s" * (len(extras) > 1), (Edit(start, end, ""),))


def _is_idle(facts: Facts, node: Node) -> bool:
    """Whether evaluating the argument has no effect."""
    if node.type in ("call_expression", "new_expression"):
        return node in facts.calls and facts.calls[node].effect in ("pure", "reads")
    return node.type not in _CHANGES


def _most(facts: Facts, call: Call) -> int | None:
    """The most arguments that a function takes, or None if it takes any number."""
    if isinstance(call.target, Api):
        lists = [signature.parameters for signature in call.target.signatures]
        return None if any(p.rest for each in lists for p in each) else max(map(len, lists))
    function = call.target.node
    declared = parameters(function)
    scope = facts.inference.entries[function.source].scopes.opened[function]
    return None if "arguments" in scope.bindings or any(p.rest for p in declared) else len(declared)


def _carries_anything(value: Value) -> bool:
    return any(shape_of(atom) != "Bot" for atom in present(value))


def _is_called_by_name(facts: Facts, call: Call) -> bool:
    """Whether the callee is named directly. A callback may rightly ignore arguments."""
    if isinstance(call.target, Api):
        return True
    return facts.inference.declared_function(call.node.children[0]) is call.target.node
