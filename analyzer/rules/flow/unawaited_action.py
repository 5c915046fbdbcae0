"""Actions that nobody waits for."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.edits import Edit
from analyzer.findings import Fix
from analyzer.nodes import (
    FUNCTIONS,
    arguments,
    enclosing_function,
    is_async,
    outermost,
    property_name,
    unwrap,
)
from analyzer.rules.flow.background import (
    called_off_by,
    has_next_step,
    is_plain_step,
    moves_the_bot,
)
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import code
from analyzer.tree import Node
from analyzer.values.atoms import Api, Atom, Closure, is_promise
from analyzer.values.consumers import Consumer, consumer, consumers
from analyzer.values.control import own_nodes
from analyzer.values.facts import Facts
from analyzer.values.results import returned

_CHAINS = ("then", "catch", "finally")
_SCHEDULERS = frozenset({"on", "once", "addListener", "setTimeout", "setInterval", "Promise"})


@rule("error", fixable=True)
def check(facts: Facts) -> Iterator[Report]:
    """An action is started and nobody awaits it, or its promise is taken for its result.

    The skill runs on, or ends, while the bot is still at work, so actions collide and errors are
    lost. `forEach` drops the promises of an async callback in the same way. In a timer, in an
    event handler or with its own `.catch`, an action may be meant to run in the background, and
    is a warning. The fix adds `await` inside an async function. It is only suggested where the
    action might never end, or the code after it might watch it or call it off. In a module,
    an action is taken to be meant for the background if it has its own `.then` or `.catch`, if
    its function is not async, if it leaves the bot alone, or if it ends its branch of a listener.

    Bad:
    ```js
    async function makeGlass(bot) {
      mineBlock(bot, "sand", 3);
      await smeltItem(bot, "sand", "coal", 3);
    }
    ```

    Good:
    ```js
    async function makeGlass(bot) {
      await mineBlock(bot, "sand", 3);
      await smeltItem(bot, "sand", "coal", 3);
    }
    ```
    """
    for node in facts.methods("forEach", "map"):
        if _drops_promises(facts, node):
            message = (
                f"`{property_name(node['function'])}` does not wait for its callback's actions."
                " Write a `for (const ... of ...)` loop that awaits each."
            )
            yield Report(node["function"]["property"], message)
    for node in facts.source.of_type("call_expression", "new_expression"):
        is_awaited = node.parent is not None and node.parent.type == "await_expression"
        if not is_awaited and is_promise(facts.value(node)):
            yield from _mistreated(facts, node)


def _drops_promises(facts: Facts, call: Node) -> bool:
    """Whether a `forEach` or `map` starts actions whose promises nothing waits for."""
    if property_name(call["function"]) == "map" and consumer(call).role not in (
        "awaited",
        "dropped",
    ):
        return False
    return any(_acts(facts, atom) for each in arguments(call)[:1] for atom in facts.value(each))


def _acts(facts: Facts, function: Atom) -> bool:
    """Whether the function may still be at work when it returns."""
    if not isinstance(function, Closure):
        return False
    if not is_async(function.node):
        return is_promise(returned(facts.frame, function.node))
    inner = list(own_nodes(function.node))
    waits = any("await" in node.tokens for node in inner)
    return waits or any(n.type == "call_expression" and is_promise(facts.value(n)) for n in inner)


def _mistreated(facts: Facts, node: Node) -> Iterator[Report]:
    readers = consumers(facts.entry.scopes, node)
    misread = [reader for reader in readers if _misreads(facts, reader, node)]
    name = _action_name(facts, node)
    if misread and not any(map(_settles, readers)):
        message = (
            f"`{name}` gives a promise, which is used here as its result. Write `await` before it."
        )
        # A variable that is only tested may be there to say that the action has begun.
        is_flag = all(
            each.role in ("tested", "fallback") and unwrap(each.node).type == "identifier"
            for each in misread
        )
        if not (is_flag and facts.entry.is_module):
            yield Report(node, message, _awaiting(node), is_sure=not is_flag)
    elif any(role != "dropped" for role, _ in readers) or not _matters(facts, node):
        return
    elif (rival := called_off_by(facts, node)) and rival.name != name:
        message = (
            f"`{rival.name}` makes this `{name}` reject, and nothing handles that. Add"
            " `.catch(() => {})` if it is meant to be called off, or else await it."
        )
        yield Report(node, message, _awaiting(node), is_sure=False)
    else:
        is_chained = property_name(node.children[0]) in _CHAINS
        is_background = _is_scheduled(node)
        if not (is_background and (is_chained or _is_own_function(facts, node))):
            is_mild = is_background or property_name(node.children[0]) == "catch"
            message = (
                f"Nobody awaits `{name}`, so the skill runs on while it works. {_advice(node)}"
            )
            fix = None if is_mild else _awaiting(node)
            yield Report(
                node, message, fix, "warning" if is_mild else None, is_plain_step(facts, node)
            )


def _action_name(facts: Facts, node: Node) -> str:
    while node.type == "call_expression" and property_name(node["function"]) in _CHAINS:
        node = unwrap(node["function"]["object"])
    if node.type != "call_expression":
        return "new Promise" if node.type == "new_expression" else code(node).strip("`")
    if unwrap(node["function"]).type in FUNCTIONS:
        return "async () => ..."
    return facts.calls[node].name if node in facts.calls else code(node["function"]).strip("`")


def _settles(reader: Consumer) -> bool:
    parent = reader.node.parent
    return reader.role == "awaited" or (parent is not None and property_name(parent) in _CHAINS)


def _misreads(facts: Facts, reader: Consumer, call: Node) -> bool:
    value = facts.value(reader.node)
    is_among = reader.role == "argument" and facts.value(call)[0] in value
    if _settles(reader) or not (is_among or is_promise(value)):
        return False
    if reader.role == "argument":
        return any(use.node is reader.node and not use.site.is_skill for use in facts.uses)
    return reader.role in ("tested", "fallback", "operand", "owner")


def _matters(facts: Facts, node: Node) -> bool:
    return _takes_time(facts, node) and not (facts.entry.is_module and _is_meant(facts, node))


def _is_meant(facts: Facts, node: Node) -> bool:
    """Whether a module seems to start the action for the background on purpose."""
    function = enclosing_function(node)
    if function is None or not is_async(function) or property_name(node.children[0]) in _CHAINS:
        return True
    if not moves_the_bot(facts, node):
        return True
    return _is_scheduled(node) and not has_next_step(node)


def _takes_time(facts: Facts, node: Node) -> bool:
    call = facts.calls.get(node)
    return call is None or isinstance(call.target, Api) or _acts(facts, call.target)


def _is_own_function(facts: Facts, node: Node) -> bool:
    call = facts.calls.get(node)
    return (
        call is not None
        and isinstance(call.target, Closure)
        and call.target.node.source is node.source
    )


def _is_scheduled(node: Node) -> bool:
    """Whether the node is in a timer, an event handler or the executor of a promise."""
    for function in (each for each in node.ancestors() if each.type in FUNCTIONS):
        listed = outermost(function).parent
        if listed and listed.type == "arguments" and listed.parent:
            callee = listed.parent.children[0]
            if (property_name(callee) or callee.text) in _SCHEDULERS:
                return True
    return False


def _advice(node: Node) -> str:
    function = enclosing_function(node)
    if function is not None and is_async(function):
        return "Write `await` before it."
    return "It cannot be awaited here: move it into an async function, and await it there."


def _awaiting(node: Node) -> Fix | None:
    function = enclosing_function(node)
    if function is None or not is_async(function) or not function["body"].contains(node):
        return None
    if node.role != "object":
        return Fix("Add `await`", (Edit(node.start, node.start, "await "),))
    statement = next(a for a in node.ancestors() if a.type.endswith(("statement", "declaration")))
    if statement.start == node.start:
        return None  # A line that opens with a parenthesis could continue the one before it.
    return Fix(
        "Add `await`", (Edit(node.start, node.start, "(await "), Edit(node.end, node.end, ")"))
    )
