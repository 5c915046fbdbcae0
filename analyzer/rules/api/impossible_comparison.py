"""Comparisons that always come out the same."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts import types
from analyzer.nodes import arguments, number_value, operator, property_name
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import describe, describe_type, not_a_number, quoted
from analyzer.steps.sources import is_of_shape, is_own_position, source
from analyzer.tree import Node
from analyzer.values.atoms import Atom, is_never_number, kind_of, meaning_of, present, shape_of
from analyzer.values.consumers import is_alternative
from analyzer.values.facts import Facts
from analyzer.values.fitting import fits
from analyzer.values.members import elements
from analyzer.values.operators import EQUALITIES
from analyzer.values.uses import Use

_STALE_TYPES = {"mob": '"hostile" or "animal"', "object": '"other"', "orb": '"other"'}
_COPIES = ("offset", "plus", "minus", "floored", "clone")
_NAMED = ("Item", "Block", "PaletteBlock", "Entity")


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A name, id or type from the game is compared with something that it can never equal.

    `block.type` is a number and `block.name` a string, and items and blocks are numbered apart.
    An Item or a list is neither more nor less than a number, and an Item is not its name.
    Two vectors with the same coordinates are still two objects.
    `entity.type === "mob"` is a warning: since 1.19 it holds for hardly any mob.

    Bad:
    ```js
    async function digSandBelow(bot) {
      const below = bot.blockAt(bot.entity.position.offset(0, -1, 0));
      if (below.type === "sand") await bot.dig(below);
    }
    ```

    Good:
    ```js
    async function digSandBelow(bot) {
      const below = bot.blockAt(bot.entity.position.offset(0, -1, 0));
      if (below.name === "sand") await bot.dig(below);
    }
    ```
    """
    for use in facts.uses:
        if use.site.kind == "comparison" and not use.indirect:
            yield from _never_equal(facts, use)
            yield from _stale_types(use)
    for node in facts.source.of_type("binary_expression"):
        for side in node.children if operator(node) in ("<", "<=", ">", ">=") else ():
            if is_never_number(value := facts.value(side)):
                yield Report(side, not_a_number(present(value)[0]))
        if _counts_on_a_boolean(facts, node):
            yield Report(node, "This compares true or false with a count. Count the items instead.")
        if operator(node) in EQUALITIES and _compares_new_vector(facts, node):
            yield Report(node, "A new Vec3 is never identical to another. Write `a.equals(b)`.")
    yield from _things_for_names(facts)
    yield from _positions(facts)


def _counts_on_a_boolean(facts: Facts, test: Node) -> bool:
    """As in `await collect(bot, "sand", 6) >= 6`, where the result only says whether it worked."""
    if operator(test) not in ("<", "<=", ">", ">=", *EQUALITIES):
        return False
    is_count = (number_value(test["right"]) or 0) > 1
    return is_count and {kind_of(atom) for atom in facts.value(test["left"])} == {"boolean"}


def _positions(facts: Facts) -> Iterator[Report]:
    for call in facts.methods("includes", "has", "indexOf"):
        for sought in arguments(call)[:1]:
            if _makes_vector(sought) and is_of_shape(facts, sought, "Vec3"):
                message = "A new Vec3 is in no list or set. Keep and seek its `.toString()`."
                yield Report(sought, message)
    for call in facts.methods("equals"):
        sides = [source(facts, each) for each in (call["function"]["object"], *arguments(call))]
        is_own = [side is not None and is_own_position(facts, side) for side in sides]
        others = (side for side in sides if side and property_name(side) == "position")
        is_cell = any(is_of_shape(facts, side["object"], "Block") for side in others)
        if len(sides) == 2 and any(is_own) and is_cell:
            message = "The bot is hardly ever on a block's very corner. Compare its `.floored()`."
            yield Report(call, message, severity="warning")


def _compares_new_vector(facts: Facts, comparison: Node) -> bool:
    sides = comparison.children
    return any(map(_makes_vector, sides)) and all(
        {shape_of(atom) for atom in present(facts.value(side))} == {"Vec3"} for side in sides
    )


def _makes_vector(node: Node) -> bool:
    is_call = node.type == "call_expression"
    return property_name(node["function"]) in _COPIES if is_call else node.type == "new_expression"


def _things_for_names(facts: Facts) -> Iterator[Report]:
    for node in facts.source.of_type("binary_expression", "call_expression"):
        for thing, name, is_list in _equated(node):
            if is_list and _seeks_thing_among_names(facts, thing, name):
                yield Report(name, "The list holds names, so it never has this. Use its `.name`.")
            if name.type != "string":
                continue
            atoms = present(elements(facts.value(thing)) if is_list else facts.value(thing))
            if atoms and all(shape_of(atom) in _NAMED for atom in atoms):
                message = f"This never equals {describe(atoms[0])}. Compare it with the `.name`."
                yield Report(name, message, None, "warning" if is_alternative(node) else None)


def _seeks_thing_among_names(facts: Facts, listed: Node, sought: Node) -> bool:
    things = present(facts.value(sought))
    if not things or not all(shape_of(atom) in _NAMED for atom in things):
        return False
    return {kind_of(atom) for atom in elements(facts.value(listed))} == {"string"}


def _equated(node: Node) -> Iterator[tuple[Node, Node, bool]]:
    """The two sides of an equality in both orders, or a list and what is sought in it.

    The flag is true for a list.
    """
    if node.type == "binary_expression":
        if operator(node) in EQUALITIES:
            yield from ((node["left"], node["right"], False), (node["right"], node["left"], False))
    elif (callee := node["function"]).type == "member_expression":
        sought = arguments(node)[:1] if property_name(callee) in ("includes", "indexOf") else ()
        yield from ((callee["object"], each, True) for each in sought)


def _never_equal(facts: Facts, use: Use) -> Iterator[Report]:
    expected, atoms = use.parameter.type, present(use.value)
    if atoms and all(fits(facts.host, atom, expected) is False for atom in atoms):
        is_mild = is_alternative(use.site.whole)
        if not _is_mirrored(use, atoms[0]):
            yield Report(
                use.node, _message(atoms[0], expected), None, "warning" if is_mild else None
            )


def _is_mirrored(use: Use, atom: Atom) -> bool:
    """Whether this is the second sight of a comparison whose two sides are both typed."""
    return use.node.role == "left" and meaning_of(atom) is not None


def _message(atom: Atom, expected: types.Type) -> str:
    advice = "" if isinstance(expected, types.Choice) else " Compare `.name` with a name."
    return f"This is {describe(atom)}, so it never equals {describe_type(expected)}.{advice}"


def _stale_types(use: Use) -> Iterator[Report]:
    for name, atom in use.names():
        if name in _STALE_TYPES and len(use.value) == 1 and '"hostile"' in str(use.parameter.type):
            message = (
                f"Hardly any entity has the type {quoted(name)} in this version of the game."
                f" Test for {_STALE_TYPES[name]}, or compare `entity.name`."
            )
            yield Report(use.written_at(atom), message, severity="warning")
