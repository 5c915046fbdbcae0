"""Functions that call themselves without a bound."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from analyzer.nodes import FUNCTIONS, arguments, enclosing_function
from analyzer.rules.flow.components import Components
from analyzer.rules.rule import Report, rule
from analyzer.tree import Node, Source
from analyzer.values.control import JUMPS, own_nodes
from analyzer.values.facts import Facts
from analyzer.values.frames import Inference
from analyzer.values.narrowing import involved

_WAYS_OUT = JUMPS - {"throw_statement"}


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A function calls itself, directly or through others, and nothing counts the rounds.

    If no test stands in the way, it never returns. Otherwise it goes on for as long as the world
    does not oblige, which is a warning. A call that passes a changed count on is fine.

    Bad:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, "sand", 4);
      await gatherSand(bot);
    }
    ```

    Good:
    ```js
    async function gatherSand(bot, trips = 3) {
      await mineBlock(bot, "sand", 4);
      if (trips > 1) await gatherSand(bot, trips - 1);
    }
    ```
    """
    shared = facts.inference
    possible = facts.program.memo("cycles", lambda: Components(partial(_callees, shared, False)))
    certain = facts.program.memo("sure cycles", lambda: Components(partial(_callees, shared, True)))
    for function in facts.source.of_type(*FUNCTIONS):
        calls = [pair for pair in _calls(shared, function) if possible.together(function, pair[1])]
        endless = [
            n for n, callee in calls if _always_runs(n) and certain.together(function, callee)
        ]
        for node in endless[:1] or [node for node, _ in calls[:1]]:
            how = "always" if endless else "can"
            message = (
                f"`{node['function'].text}` {how} lead{'s' * bool(endless)} back to this call, and"
                " nothing counts the rounds. Use a loop with a limit, or pass a count of attempts."
            )
            yield Report(node, message, severity=None if endless else "warning")


def _callees(shared: Inference, only_certain: bool, function: Node) -> list[Node]:
    calls = _calls(shared, function)
    return [callee for node, callee in calls if not only_certain or _always_runs(node)]


def _calls(shared: Inference, function: Node) -> list[tuple[Node, Node]]:
    """The calls of named functions that make no visible progress."""
    by_function = shared.program.memo(
        ("named calls", function.source), partial(_named_calls, shared, function.source)
    )
    return by_function.get(function, [])


def _named_calls(shared: Inference, source: Source) -> dict[Node | None, list[tuple[Node, Node]]]:
    found: dict[Node | None, list[tuple[Node, Node]]] = {}
    for node in source.of_type("call_expression"):
        callee = shared.declared_function(node["function"])
        if callee is not None and not _is_bounded(shared, node):
            found.setdefault(enclosing_function(node), []).append((node, callee))
    return found


def _is_bounded(shared: Inference, call: Node) -> bool:
    """Whether a recursive call is under a test, and passes something new or is counted."""
    if _always_runs(call):
        return False
    if any(_is_new(shared, argument) for argument in arguments(call)):
        return True
    tested = (involved(shared, test) for test, _ in shared.control.conditions(call))
    home = enclosing_function(call)
    return any(b.reassigned and b.scope.function.node is not home for each in tested for b in each)


def _is_new(shared: Inference, argument: Node) -> bool:
    """Neither a literal nor a parameter handed on as it came."""
    if binding := shared.binding(argument):
        return binding.kind != "parameter" or binding.reassigned
    return any(node.type == "identifier" for node in argument.walk()[1:])


def _always_runs(call: Node) -> bool:
    function = enclosing_function(call)
    if function is None:
        return False
    plain = ("statement_block", "expression_statement", "await_expression", "return_statement")
    declaring = ("variable_declarator", "lexical_declaration", "variable_declaration")
    between = takewhile(lambda ancestor: ancestor is not function, call.ancestors())
    if any(a.type not in (*plain, *declaring) and not _has_a_round(a) for a in between):
        return False
    earlier = takewhile(lambda node: node.index < call.index, own_nodes(function))
    # A `throw` is no way out: a function that can only throw or recurse never succeeds.
    return not any(node.type in _WAYS_OUT and not node.contains(call) for node in earlier)


def _has_a_round(loop: Node) -> bool:
    """A loop over a list that is written out, and not empty."""
    listed = loop["right"] if loop.type == "for_in_statement" else None
    if listed is None or listed.type != "array":
        return False
    return any(element.type != "spread_element" for element in listed.children)
