"""Tests that a slip has fixed."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import enclosing_function, operator, outermost, string_value, unwrap
from analyzer.rules.contracts.predicates import predicates
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import code
from analyzer.tree import Node
from analyzer.values.atoms import Items
from analyzer.values.consumers import consumer, consumers
from analyzer.values.facts import Facts
from analyzer.values.operators import EQUALITIES

_LITERALS = frozenset({"string", "number", "true", "false", "null"})
_TYPES = ("bigint", "boolean", "function", "number", "object", "string", "symbol", "undefined")
_NO_FLAGS = {
    "filter": "gives a list, which is true even if it is empty. Write `some`.",
    "indexOf": "gives -1, which is true, for what is missing. Write `includes`.",
    "findIndex": "gives -1, which is true, for what is missing. Write `some`.",
}


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A test is written so that it always comes out the same.

    As in `name === "air" || "water"`, `name !== "air" || name !== "water"`, `!name === "air"`,
    `name = "air"`, `typeof list === "array"` and `count === NaN`, or `filter` and `indexOf`
    taken for yes or no. A search that gives a list counts as true even when it found nothing:
    testing it without its `length` is a warning.

    Bad:
    ```js
    async function holdTool(bot) {
      const tool = bot.inventory.items().find((item) => item.name === "shears" || "bucket");
      if (tool) await bot.equip(tool, "hand");
    }
    ```

    Good:
    ```js
    async function holdTool(bot) {
      const tool = bot.inventory.items().find((item) => ["shears", "bucket"].includes(item.name));
      if (tool) await bot.equip(tool, "hand");
    }
    ```
    """
    for node in facts.source.of_type("binary_expression"):
        sign, left, right = operator(node), unwrap(node["left"]), unwrap(node["right"])
        if sign in EQUALITIES:
            message = _of_equality(left, right)
        else:
            message = _of_junction(sign, left, right) if sign in ("&&", "||") else None
        if message:
            yield Report(node, message)
    for node in facts.source.of_type("assignment_expression"):
        if node["right"].type in _LITERALS and _is_whole_test(facts, node):
            yield Report(node, "This assigns, where a test is meant. Write `===`.")
    yield from _lists_for_flags(facts)
    for node in facts.methods("filter", "indexOf", "findIndex"):
        is_list = all(isinstance(atom, Items) for atom in facts.value(node["function"]["object"]))
        if is_list and consumer(node).role == "tested":
            method = node["function"]["property"]
            yield Report(method, f"`{method.text}` {_NO_FLAGS[method.text]}")


def _of_equality(left: Node, right: Node) -> str | None:
    sign = operator(left) if left.type == "unary_expression" else None
    if sign == "!" and right.type in ("string", "number"):
        return f"`!` applies to {code(left['argument'])} alone, not to the comparison. Write `!==`."
    if sign == "typeof" and string_value(right) not in (None, *_TYPES):
        return f"`typeof` never gives {code(right)}. For a list, write `Array.isArray(...)`."
    return "Nothing equals `NaN`. Write `Number.isNaN(...)`." if right.text == "NaN" else None


def _of_junction(sign: str, left: Node, right: Node) -> str | None:
    if left.type == "binary_expression" and operator(left) == sign:
        left = unwrap(left["right"])
    if not _compares_with_string(left):
        return None
    subject, is_equal = left["left"], operator(left)[0] == "="
    if sign == "||" and right.type == "string":
        return (
            f"{code(right)} by itself always counts as true. Compare {code(subject)} with it too."
        )
    if not _compares_with_string(right) or operator(right) != operator(left):
        return None
    is_same = right["left"].text == subject.text and "(" not in subject.text
    differs = string_value(left["right"]) != string_value(right["right"])
    if not (is_same and differs and is_equal == (sign == "&&")):
        return None
    outcome, instead = ("false", "||") if is_equal else ("true", "&&")
    return f"{code(subject)} cannot equal both, so this is always {outcome}. Write `{instead}`."


def _compares_with_string(node: Node) -> bool:
    is_equality = node.type == "binary_expression" and operator(node) in EQUALITIES
    return is_equality and node["right"].type == "string"


def _is_whole_test(facts: Facts, node: Node) -> bool:
    role, passed = consumer(node)
    if role == "returned":
        return any(each.function is enclosing_function(node) for each in predicates(facts))
    return passed.role == "condition"


def _stands_for_lack(read: Node) -> bool:
    """Whether a read tests for a lack, as in `!found` or `if (found) ... else ...`."""
    test = outermost(read)
    if test.parent is None:
        return False
    has_other_arm = test.role == "condition" and test.parent.field("alternative") is not None
    return has_other_arm or test.parent.tokens == ("!",)


def _lists_for_flags(facts: Facts) -> Iterator[Report]:
    """Testing the list as well as its length is needless, but sound."""
    for node, call in facts.calls.items():
        atoms = facts.value(node) if call.effect == "reads" else ()
        gives_a_list = atoms and all(isinstance(atom, Items) for atom in atoms)
        readers = consumers(facts.entry.scopes, node) if gives_a_list else []
        parents = (reader.node.parent for reader in readers)
        if not any(parent and parent.children[-1].text == "length" for parent in parents):
            later = (each for each in readers if each.node.end >= node.end)
            for reader in (each for each in later if _stands_for_lack(each.node)):
                message = f"`{call.name}` gives a list, which is true even if it is empty."
                yield Report(reader.node, f"{message} Test its `.length`.", severity="warning")
