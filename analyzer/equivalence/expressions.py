"""Lowers expressions and patterns to steps, in JavaScript's order of evaluation."""

from __future__ import annotations

from collections.abc import Callable

from analyzer.equivalence import variables
from analyzer.equivalence.code import Code, Label
from analyzer.equivalence.literals import constant_of, elements_of, key_of, text_in
from analyzer.equivalence.values import UNDEFINED, not_understood, number, string
from analyzer.nodes import operator, unwrap
from analyzer.tree import Node

_MEMBERS = ("member_expression", "subscript_expression")
_SHORT_CIRCUITS = ("&&", "||", "??")
_NEGATED = {"!==": "===", "!=": "=="}


def evaluate(code: Code, node: Node) -> int:
    """Gives the register that then holds the value."""
    node = unwrap(node)
    if (constant := constant_of(node)) is not None:
        return code.constant(constant, node)
    if node.type not in _EXPRESSIONS:
        raise not_understood(node)
    return _EXPRESSIONS[node.type](code, node)


def closure(code: Code, function: Node) -> int:
    cells = map(code.register, variables.captured_by(function, code.entry.scopes))
    return code.add("closure", function, *cells)


def assign(code: Code, pattern: Node, value: int, *, declares: bool) -> None:
    if pattern.type in ("identifier", "shorthand_property_identifier_pattern"):
        variables.write(code, pattern, value, declares=declares)
    elif pattern.type in ("assignment_pattern", "object_assignment_pattern"):
        assign(code, pattern["left"], _or_default(code, value, pattern["right"]), declares=declares)
    elif pattern.type == "object_pattern" and pattern.children:
        for part in pattern.children:
            key = code.constant(key_of(part.field("key") or part.field("left") or part), part)
            member = code.add("get", part, value, key)
            assign(code, part.field("value") or part, member, declares=declares)
    elif pattern.type == "array_pattern" and all(n.type == "identifier" for n in pattern.children):
        taken = code.add("unpack", pattern, value, detail=len(elements_of(pattern)))
        for index, name in enumerate(pattern.children):
            element = code.add("get", name, taken, code.constant(number(index), name))
            assign(code, name, element, declares=declares)
    else:
        raise not_understood(pattern)


def _or_default(code: Code, value: int, default: Node) -> int:
    if constant_of(unwrap(default)) not in (None, UNDEFINED):
        return _operate(code, "default", default, value, evaluate(code, default))
    result, given = code.add("copy", default, value), Label()
    is_missing = _operate(code, "===", default, value, code.constant(UNDEFINED, default))
    code.jump_if(is_missing, False, given, default)
    code.add("copy", default, evaluate(code, default), to=result)
    code.place(given)
    return result


def _operate(code: Code, name: str, node: Node, *operands: int) -> int:
    if name in _NEGATED:
        return _operate(code, "!", node, _operate(code, _NEGATED[name], node, *operands))
    return code.add("operate", node, *operands, detail=name)


def _template(code: Code, node: Node) -> int:
    parts = [
        _operate(code, "text", part, evaluate(code, part.children[0]))
        if part.type == "template_substitution"
        else code.constant(string(text_in(part)), part)
        for part in node.children
    ]
    return _operate(code, "join", node, *parts)


def _listed(code: Code, nodes: list[Node]) -> tuple[list[int], tuple[bool, ...]]:
    """Arguments or elements, and which of them are spread."""
    spread = tuple(node.type == "spread_element" for node in nodes)
    registers = [
        code.add("spread", node, evaluate(code, node.children[0]))
        if is_spread
        else evaluate(code, node)
        for node, is_spread in zip(nodes, spread, strict=True)
    ]
    return registers, spread


def _array(code: Code, node: Node) -> int:
    elements, spread = _listed(code, elements_of(node))
    return code.add("array", node, *elements, detail=spread)


def _object(code: Code, node: Node) -> int:
    """A spread has the key None."""
    keys: list[str | None] = []
    values: list[int] = []
    for part in node.children:
        if part.type == "spread_element":
            keys.append(None)
            values.append(_operate(code, "own members", part, evaluate(code, part.children[0])))
        else:
            keys.append(key_of(part["key"] if part.type == "pair" else part).text)
            values.append(evaluate(code, part.field("value") or part))
    return code.add("record", node, *values, detail=tuple(keys))


def _chain(code: Code, node: Node) -> int:
    """Members and calls, any of which may cut the rest short with `?.`."""
    if not any(link.field("optional_chain") for link in _links(node)):
        return _link(code, node, Label())[0]
    result, end = code.constant(UNDEFINED, node), Label()
    code.add("copy", node, _link(code, node, end)[0], to=result)
    code.place(end)
    return result


def _links(node: Node) -> list[Node]:
    is_link = node.type in _MEMBERS or node.type == "call_expression"
    return [node, *_links(node.children[0])] if is_link else []


def _link(code: Code, node: Node, end: Label) -> tuple[int, int | None]:
    """The value, and the object of which it is a member."""
    if node.type not in _MEMBERS and node.type != "call_expression":
        if node.role == "function" and unwrap(node).type in _MEMBERS:
            raise not_understood(node, "method in parentheses")
        return evaluate(code, node), None
    base, receiver = _link(code, node.children[0], end)
    if node.field("optional_chain"):
        code.jump_if(_operate(code, "nullish", node, base), True, end, node)
    if node.type in _MEMBERS:
        return code.add("get", node, base, _key(code, node)), base
    if node["arguments"].type != "arguments":
        raise not_understood(node, "tagged template")
    receiver = code.constant(UNDEFINED, node) if receiver is None else receiver
    given, spread = _listed(code, node["arguments"].children)
    return code.add("call", node, base, receiver, *given, detail=spread), None


def _key(code: Code, member: Node) -> int:
    if member.type == "subscript_expression":
        return evaluate(code, member["index"])
    return code.constant(key_of(member["property"]), member)


def _new(code: Code, node: Node) -> int:
    if any(link.field("optional_chain") for link in _links(node["constructor"])):
        raise not_understood(node)
    constructor, listing = evaluate(code, node["constructor"]), node.field("arguments")
    given, spread = _listed(code, listing.children if listing else [])
    return code.add("construct", node, constructor, *given, detail=spread)


def _await(code: Code, node: Node) -> int:
    value = evaluate(code, node.children[0])
    return code.add("wait", node, value, to=value)


def _unary(code: Code, node: Node) -> int:
    name, argument = operator(node), unwrap(node["argument"])
    if name == "delete":
        return code.add("delete", node, *_place(code, argument))
    if name == "typeof" and argument.type == "identifier":
        return _operate(code, name, node, variables.read(code, argument, may_be_missing=True))
    value = evaluate(code, argument)
    if name == "void":
        return code.constant(UNDEFINED, node)
    return _operate(code, f"unary {name}" if name in "+-" else name, node, value)


def _binary(code: Code, node: Node) -> int:
    name, left = operator(node), evaluate(code, node["left"])
    if name not in _SHORT_CIRCUITS:
        return _operate(code, name, node, left, evaluate(code, node["right"]))
    end = _skip_if_decided(code, name, left, node)
    code.add("copy", node, evaluate(code, node["right"]), to=left)
    code.place(end)
    return left


def _skip_if_decided(code: Code, name: str, left: int, node: Node) -> Label:
    end = Label()
    test = _operate(code, "nullish", node, left) if name == "??" else left
    code.jump_if(test, name == "||", end, node)
    return end


def _ternary(code: Code, node: Node) -> int:
    result, otherwise, end = code.register(), Label(), Label()
    code.jump_if(evaluate(code, node["condition"]), False, otherwise, node)
    code.add("copy", node, evaluate(code, node["consequence"]), to=result)
    code.jump(end, node)
    code.place(otherwise)
    code.add("copy", node, evaluate(code, node["alternative"]), to=result)
    code.place(end)
    return result


def _place(code: Code, member: Node) -> tuple[int, int]:
    """The object and the key of a member that is to be changed."""
    if member.type not in _MEMBERS or any(n.field("optional_chain") for n in _links(member)):
        raise not_understood(member, "change")
    return evaluate(code, member["object"]), _key(code, member)


def _assignment(code: Code, node: Node) -> int:
    left = unwrap(node["left"])
    place = _place(code, left) if left.type in _MEMBERS else None
    value = evaluate(code, node["right"])
    _put(code, left, place, value)
    return value


def _update(code: Code, node: Node) -> int:
    """`a += b`, `a ||= b` and `a++`."""
    left, name = unwrap(node.children[0]), operator(node)[:-1]
    place = None if left.type == "identifier" else _place(code, left)
    old = code.add("get", node, *place) if place else variables.read(code, left)
    if name in _SHORT_CIRCUITS:
        end = _skip_if_decided(code, name, old, node)
        _put(code, left, place, code.add("copy", node, evaluate(code, node["right"]), to=old))
        code.place(end)
        return old
    if node.type == "update_expression":
        old, amount = _operate(code, "unary +", node, old), code.constant(number(1), node)
    else:
        amount = evaluate(code, node["right"])
    new = _operate(code, name, node, old, amount)
    _put(code, left, place, new)
    return old if node.type == "update_expression" and node.start == node.children[0].start else new


def _put(code: Code, left: Node, place: tuple[int, int] | None, value: int) -> None:
    if place:
        code.add("put", left, *place, value)
    else:
        assign(code, left, value, declares=False)


_EXPRESSIONS: dict[str, Callable[[Code, Node], int]] = {
    **dict.fromkeys(("identifier", "shorthand_property_identifier"), variables.read),
    **dict.fromkeys(("arrow_function", "function_expression"), closure),
    **dict.fromkeys((*_MEMBERS, "call_expression"), _chain),
    **dict.fromkeys(("augmented_assignment_expression", "update_expression"), _update),
    "template_string": _template,
    "regex": lambda code, node: code.add("pattern", node),
    "array": _array,
    "object": _object,
    "new_expression": _new,
    "await_expression": _await,
    "unary_expression": _unary,
    "binary_expression": _binary,
    "ternary_expression": _ternary,
    "assignment_expression": _assignment,
    "sequence_expression": lambda code, node: [evaluate(code, n) for n in node.children][-1],
}
