"""Functions that are named where a call is meant."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import FUNCTIONS, unwrap
from analyzer.rules.contracts.predicates import predicates
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import code
from analyzer.steps.timeline import Timeline
from analyzer.tree import Node
from analyzer.values.atoms import Api, Closure, kind_of
from analyzer.values.consumers import consumer
from analyzer.values.control import own_nodes
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A function is named as a statement, awaited or tested, but not called.

    Nothing happens, and the test always passes. Testing that a function exists before calling it
    is fine. A body that does all its work in a function must call that function.

    Bad:
    ```js
    async function eat(bot) {
      await bot.consume;
    }
    ```

    Good:
    ```js
    async function eat(bot) {
      await bot.consume();
    }
    ```
    """
    for node in facts.source.of_type("expression_statement", "await_expression"):
        named = node.children[0]
        if named.type not in ("identifier", "member_expression") or consumer(node).role == "tested":
            continue
        if {kind_of(atom) for atom in facts.value(named)} == {"function"}:
            yield Report(named, f"{code(named)} is never called here. Write `(...)` after it.")
    if facts.source.form == "body":
        yield from _never_started(facts)
    for test in facts.source.of_type("if_statement", "while_statement", "ternary_expression"):
        yield from _tested(facts, test["condition"])
    for function in (each.function for each in predicates(facts)):
        body = function["body"]
        exits = [n for n in own_nodes(body) if n.type == "return_statement"]
        for result in [body, *(each for node in exits for each in node.children)]:
            yield from _tested(facts, result) if function.source is facts.source else ()


def _never_started(facts: Facts) -> Iterator[Report]:
    """All that a body does is in functions that it only declares."""
    steps = [step.node for step in Timeline.of(facts).steps]
    homes = [[each for each in step.ancestors() if each.type in FUNCTIONS][-2:-1] for step in steps]
    functions = {each for home in homes for each in home}
    named = {b.function: b for b in facts.entry.scopes.declared.values() if b.function in functions}
    if all(homes) and named.keys() == functions:
        for binding in (each for each in named.values() if not each.references):
            message = f"`{binding.name}` is declared and never called, so nothing happens."
            yield Report(binding.declarations[0], f"{message} Call it, with `await`.")


def _tested(facts: Facts, test: Node) -> Iterator[Report]:
    test = unwrap(test)
    if test.tokens[:1] in (("!",), ("&&",), ("||",)):
        for operand in test.children:
            yield from _tested(facts, operand)
    elif test.type in ("identifier", "member_expression"):
        match facts.value(test):
            case (Api() | Closure() as atom,) if _is_question(atom) and not _is_probed(facts, test):
                message = f"{code(test)} is a function, so it always counts as true."
                yield Report(test, f"{message} Write `(...)` after it.")


def _is_question(function: Api | Closure) -> bool:
    """Whether a test surely meant to call it: a skill, or a reading without parameters."""
    if isinstance(function, Closure):
        return True
    return function.effect == "reads" and not any(each.parameters for each in function.signatures)


def _is_probed(facts: Facts, named: Node) -> bool:
    """Whether the test only checks that the function exists, or its variable may change."""
    binding = facts.entry.scopes.binding(named)
    if binding and (binding.reassigned or binding.function is None):
        return True
    return any(
        call["function"].text.replace("?.", ".") == named.text.replace("?.", ".")
        and any(test.contains(named) for test, _ in facts.control.conditions(call))
        for call in facts.source.of_type("call_expression")
    )
