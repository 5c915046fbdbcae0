"""What a value is for, as told by the place where it stands."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts.types import Basic, Declaration, Instance, alternatives
from analyzer.nodes import arguments, key_name, outermost, parameters, property_name, unwrap
from analyzer.program import Definition, Program
from analyzer.tree import Node
from rewriter.naming.words import LINKS, camel, singular, vocabulary, words

_BY_MEANING = {
    **dict.fromkeys(("ItemName", "CraftableName", "SmeltableName", "FoodName"), "itemName"),
    "FuelName": "fuelName",
    "BlockName": "blockName",
    "MobName": "mobName",
    "EntityName": "entityName",
    "ChatText": "message",
}
_BY_CALLEE = {
    "findBlock": "block",
    "findBlocks": "positions",
    "blockAt": "block",
    "nearestEntity": "entity",
    "findInventoryItem": "item",
    "count": "held",
    "offset": "position",
    "exploreUntil": "found",
    "find": "match",
    "filter": "matches",
    "reduce": "total",
}
_BY_METHOD = {"endsWith": "suffix", "startsWith": "prefix"}
_COMPARISONS = frozenset({"<", "<=", ">", ">="})
_MEASURES = vocabulary("count current have held total num amount initial name")

Suggestion = tuple[int, str]
"""A name and its rank. The lowest is the most telling."""


def suggestions(program: Program, node: Node) -> Iterator[Suggestion]:
    """Names for a parameter that is to stand in the place of this node."""
    node = outermost(node)
    parent = node.parent
    assert parent is not None
    if node.role in ("property", "index"):
        table = property_name(unwrap(parent["object"])) or ""
        kind = singular(words(table)[0]) if table.endswith("sByName") else ""
        yield 3, camel([kind.replace("entitie", "entity"), "name"])
    elif parent.type == "arguments" and parent.parent is not None:
        yield from _as_argument(program, parent.parent, parent.children.index(node))
    elif parent.type == "pair":
        key = key_name(parent["key"]) or "count"
        yield (
            (3, "itemName") if node.role == "key" else (2, "count" if "_" in key else camel([key]))
        )
    elif parent.type == "binary_expression":
        yield from _as_operand(program, parent, node)
    elif parent.type == "for_in_statement":
        yield 2, camel([parent["left"].text]) + "s"
    elif parent.type in ("assignment_expression", "assignment_pattern"):
        yield (
            5,
            camel(["default" if parent.type.endswith("pattern") else "new", _last(parent["left"])]),
        )


def qualifiers(node: Node) -> Iterator[str]:
    """Words that tell this value from another of the same role: what it is passed with, or to."""
    call = next((a for a in node.ancestors() if a.type == "call_expression"), None)
    if call is not None and not call.text.startswith("Math."):
        yield from (each.text for each in arguments(call) if _is_name(each) and each is not node)
        yield from words(_last(call["function"]))[:1]


def noun_for(value: Node | None) -> str:
    """A name for a variable that starts with this value."""
    value = value and unwrap(value)
    while value is not None and value.type == "await_expression":
        value = unwrap(value.children[0])
    if value is None:
        return "value"
    if value.type == "call_expression":
        callee = _last(value["function"])
        return (
            _BY_CALLEE.get(callee)
            or camel(w for w in words(callee)[1:] if w not in LINKS)
            or "result"
        )
    return {"array": "candidates", "number": "count", "string": "name"}.get(value.type, "amount")


def _as_argument(program: Program, call: Node, place: int) -> Iterator[Suggestion]:
    callee = unwrap(call.children[0])
    meaning = program.lookup(callee.text)
    if isinstance(meaning, Definition):
        function = meaning.binding.function if meaning.binding else None
        taken = parameters(function)[place : place + 1] if function else []
        yield from ((1, each.name) for each in taken if each.name)
    elif (method := property_name(callee)) in _BY_METHOD and place == 0:
        yield 1, _BY_METHOD[method]
    elif callee.text.endswith("Error"):
        yield 1, "errorMessage"
    elif callee.text.startswith("Math."):
        yield from suggestions(program, call)
    elif declaration := _declaration(program, callee):
        for parameter in declaration.signatures[0].parameters[place : place + 1]:
            kinds = (t for t in alternatives(parameter.type) if isinstance(t, Basic | Instance))
            named = next((_BY_MEANING[t.meaning] for t in kinds if t.meaning in _BY_MEANING), None)
            yield 1 if callee.type == "identifier" else 2, named or parameter.name


def _declaration(program: Program, callee: Node) -> Declaration | None:
    host, member = program.host, property_name(callee)
    if member is None:
        found = [host.globals.get(callee.text)]
    else:
        found = [host.member(shape, member) for shape in ("Bot", "Vec3", "Window", "Inventory")]
    return next((each for each in found if each and each.signatures), None)


def _as_operand(program: Program, operation: Node, node: Node) -> Iterator[Suggestion]:
    other = unwrap(next(child for child in operation.children if child is not node))
    sign, subject = operation.tokens[0], words(_last(other))
    if sign in _COMPARISONS and "distance" in subject:
        yield 2, "maxDistance"
    elif sign in (*_COMPARISONS, "-") and subject in (["x"], ["y"], ["z"]):
        yield 2, camel(["target", *subject])
    elif sign == "/" and node.role == "right":
        yield 4, "batchSize"
    elif sign in _COMPARISONS or (sign == "-" and node.role == "left"):
        counted = [word for word in subject if word not in _MEASURES and word[-2:] != "ed"]
        if counted and f"{counted[-1]}s" in words(node.source.data.decode()):
            counted[-1] += "s"
        is_named = other.type == "identifier" and len(other.text) > 1
        yield 4, camel(["required", *counted]) if is_named else "count"
    elif sign in ("===", "==", "!==", "!=") and other.type == "member_expression":
        yield 4, camel([_last(other["object"]), *subject])
    else:
        yield from ((rank + 4, name) for rank, name in suggestions(program, operation))


def _last(node: Node) -> str:
    """The last name in `a.b.c` or `a.b.c(…)`."""
    node = unwrap(node)
    if node.type == "call_expression":
        return _last(node["function"])
    return property_name(node) or (node.text if node.type == "identifier" else "")


def _is_name(node: Node) -> bool:
    return node.type == "string" and " " not in node.text
