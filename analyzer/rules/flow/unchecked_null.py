"""Reads from what is often null."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import enclosing_function, outermost, parameters, property_name, unwrap
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import code
from analyzer.steps.amounts import comparison, is_count, least
from analyzer.steps.sources import is_of_shape, source
from analyzer.steps.timeline import Timeline
from analyzer.tree import Node
from analyzer.values.callbacks import ITERATORS
from analyzer.values.control import Condition
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A member is read, without a test, from something that is null in the very case at hand.

    A window's `slots` has null for each empty one, and a loop up to a list's `length` goes one too
    far. These are warnings: a player's `entity`, `bot.heldItem` when nothing was equipped, and a
    stack that is sought in order to see whether there are too few. A table of counts, such as
    Mindcraft's, has no key for an item that is not held, so a bare `< 4` is false just then.

    Bad:
    ```js
    async function findTorch(bot) {
      return bot.inventory.slots.find((item) => item.name === "torch");
    }
    ```

    Good:
    ```js
    async function findTorch(bot) {
      return bot.inventory.slots.find((item) => item?.name === "torch");
    }
    ```
    """
    for element in facts.source.of_type("subscript_expression"):
        read = element.parent if element.role == "object" else None
        if read and _is_past_the_end(facts, element) and _is_blind(facts, read):
            message = f"In the last round {code(element)} is past the end. Write `<` in the loop."
            yield Report(element, message)
    for read in facts.accesses("name", "type", "count"):
        if (why := _why_null(facts, read)) and _is_blind(facts, read):
            yield why
    for test in facts.source.of_type("binary_expression") if facts.host.imports else ():
        yield from _misses_none(facts, test)
    for entity in facts.accesses("entity"):
        read = entity.parent if entity.role == "object" else None
        if read and is_of_shape(facts, entity["object"], "Player") and _is_blind(facts, read):
            message = f"{code(entity)} is null while the player is out of sight. Test it first."
            is_own = property_name(entity["object"]) == "player"
            yield from () if is_own else [Report(entity, message, severity="warning")]


def _misses_none(facts: Facts, test: Node) -> Iterator[Report]:
    """As in `counts.stick < 4`, which is false where the table has no such key."""
    compared = comparison(facts, Condition(test, True))
    if test.tokens in (("<",), ("<=",)) and not compared:
        compared = unwrap(test["left"]), "<", 1
    if compared is None or not (compared[1][0] == "<" or compared[1:] == ("==", 0)):
        return
    subject = compared[0]
    binding = facts.entry.scopes.binding(subject) if subject.type == "identifier" else None
    lookup = binding.initializer if binding and not binding.reassigned else subject
    earlier = (n for each, _ in facts.control.conditions(test) for n in each.walk())
    if lookup and is_count(facts, lookup) and all(n.text != subject.text for n in earlier):
        message = f"{code(subject)} is undefined if there are none, and then this test is false."
        yield Report(test, f"{message} Write `({subject.text} ?? 0)`.")


def _is_blind(facts: Facts, read: Node) -> bool:
    owner = read.children[0].text.replace("?.", ".")
    earlier = (test for test, _ in facts.control.conditions(read))
    is_tested = any(n.text.replace("?.", ".") == owner for test in earlier for n in test.walk())
    is_caught = any(each.type == "try_statement" for each in read.ancestors())
    return not (read.field("optional_chain") or is_tested or is_caught)


def _why_null(facts: Facts, read: Node) -> Report | None:
    owner = read.children[0]
    if _is_each_slot(facts, owner):
        return Report(owner, f"{code(owner)} is null for an empty slot. Write `?.` after it.")
    if property_name(owner) == "heldItem" and is_of_shape(facts, owner["object"], "Bot"):
        if next(Timeline.of(facts).earlier(read), None) is None:
            message = f"{code(owner)} is null if the hand is empty. Write `?.` after it."
            return Report(owner, message, severity="warning")
    elif _asks_if_few(facts, read):
        message = f"{code(owner)} is null if there are none. Write `bot.inventory.count(id)`."
        return Report(owner, message, severity="warning")
    return None


def _is_each_slot(facts: Facts, name: Node) -> bool:
    binding = facts.entry.scopes.binding(name)
    if binding is None or not binding.declarations or "slots" not in facts.source.code:
        return False
    declared = binding.declarations[0]
    listed, function = None, enclosing_function(declared)
    if declared.parent and declared.parent.type == "for_in_statement":
        listed = source(facts, declared.parent["right"]) if "of" in declared.parent.tokens else None
    elif function and binding.kind == "parameter" and parameters(function)[0].target is declared:
        call = function.parent.parent if function.parent else None
        if call and call.type == "call_expression" and property_name(call["function"]) in ITERATORS:
            listed = source(facts, call["function"]["object"])
    is_slots = listed is not None and property_name(listed) == "slots"
    return bool(listed and is_slots and is_of_shape(facts, listed["object"], "Window", "Chest"))


def _asks_if_few(facts: Facts, read: Node) -> bool:
    """As in `if (stack.count < 3) fetch()`, where nothing before has fetched any."""
    test = outermost(read).parent if property_name(read) == "count" else None
    counted = least(facts, Condition(test, True)) if test and test.role != "arguments" else None
    if counted is None or counted[1] > 0 or next(Timeline.of(facts).earlier(read), None):
        return False
    made = source(facts, read.children[0])
    return made is not None and made in facts.calls and facts.calls[made].verb == "finds"


def _is_past_the_end(facts: Facts, element: Node) -> bool:
    if element["index"].type != "identifier":
        return False
    listed, index = element["object"].text, element["index"].text
    tests = [test for test, outcome in facts.control.conditions(element) if outcome]
    own = [test for test in tests if test.children and test.children[0].text == index]
    return len(own) == 1 and (
        own[0].tokens == ("<=",)
        and own[0].children[1].text == f"{listed}.length"
        and own[0].parent is not None
        and own[0].parent.type == "for_statement"
    )
