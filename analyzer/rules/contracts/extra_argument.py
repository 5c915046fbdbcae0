"""Arguments that no parameter receives."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import parameters
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import usage
from analyzer.values.atoms import Api, Closure, Value, present, shape_of
from analyzer.values.calls import Call
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A call passes more arguments than the function takes.

    The rest are dropped without a word, so the count, option or callback has no effect. Passing
    `bot` to a function that has no use for it is fine. An argument to a Mineflayer function that
    takes none, as in `bot.consume(food)`, is a warning.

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
            is_callback = any(isinstance(atom, Closure) for atom in facts.value(meant[0]))
            advice = "Await the call instead" if is_callback else "Remove it, or use a parameter"
            what = "callback" if is_callback else "argument"
            message = f"This {what} is dropped by {usage(call)}. {advice}."
            is_idle = most == 0 and isinstance(call.target, Api) and not is_callback
            yield Report(meant[0], message, severity="warning" if is_idle else None)


def _most(facts: Facts, call: Call) -> int | None:
    """None if the function takes any number of arguments."""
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
    """A callback, or a function from a table, may rightly ignore what it is offered."""
    if isinstance(call.target, Api):
        return True
    return facts.inference.declared_function(call.node.children[0]) is call.target.node
