"""Small questions about nodes that many analyses ask."""

from __future__ import annotations

from analyzer.frozen import frozen
from analyzer.tree import Node

FUNCTION_DECLARATIONS = frozenset({"function_declaration", "generator_function_declaration"})
FUNCTION_EXPRESSIONS = frozenset({"function_expression", "generator_function", "arrow_function"})
FUNCTIONS = FUNCTION_DECLARATIONS | FUNCTION_EXPRESSIONS | {"method_definition"}
LOOPS = frozenset({"for_statement", "for_in_statement", "while_statement", "do_statement"})

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v"}


@frozen
class Parameter:
    node: Node
    target: Node
    """An identifier or a pattern."""
    default: Node | None
    rest: bool

    @property
    def name(self) -> str | None:
        return self.target.text if self.target.type == "identifier" else None


def unwrap(node: Node) -> Node:
    """The expression inside any parentheses."""
    while node.type == "parenthesized_expression" and node.children:
        node = node.children[0]
    return node


def outermost(node: Node) -> Node:
    """The expression with all the parentheses around it."""
    while node.parent is not None and node.parent.type == "parenthesized_expression":
        node = node.parent
    return node


def is_async(function: Node) -> bool:
    return "async" in function.tokens


def enclosing_function(node: Node) -> Node | None:
    """The nearest function around the node. A method's computed name is outside the method."""
    while node.parent is not None:
        if node.parent.type in FUNCTIONS and node.type != "computed_property_name":
            return node.parent
        node = node.parent
    return None


def operator(node: Node) -> str:
    """The operator of a unary, binary, update or assignment expression."""
    return node.tokens[0]


def parameters(function: Node) -> list[Parameter]:
    lone = function.field("parameter")
    return [_parameter(node) for node in ([lone] if lone else function["parameters"].children)]


def _parameter(node: Node) -> Parameter:
    if node.type == "assignment_pattern":
        return Parameter(node, node["left"], node["right"], rest=False)
    if node.type == "rest_pattern":
        return Parameter(node, node.children[0], None, rest=True)
    return Parameter(node, node, None, rest=False)


def arguments(call: Node) -> list[Node]:
    """The arguments of a call or a `new`. A tagged template has none."""
    node = call.field("arguments")
    return node.children if node is not None and node.type == "arguments" else []


def string_value(node: Node) -> str | None:
    """The value of a string, or of a template with no substitution."""
    node = unwrap(node)
    if node.type not in ("string", "template_string"):
        return None
    if any(part.type == "template_substitution" for part in node.children):
        return None
    return "".join(map(fragment_value, node.children))


def fragment_value(part: Node) -> str:
    """The text that a piece of a string or template stands for."""
    if part.type != "escape_sequence":
        return part.text
    body = part.text[1:]
    if body[0] in "\r\n\u2028\u2029":
        return ""
    if body[0] in "xu" and len(body) > 1:
        return chr(min(int(body[1:].strip("{}"), 16), 0x10FFFF))
    if not body.strip("01234567"):
        return chr(int(body, 8))
    return _ESCAPES.get(body, body)


def number_value(node: Node) -> int | float | None:
    """The value of a number literal, which may be negated. A BigInt gives None."""
    node = unwrap(node)
    if node.type == "unary_expression" and operator(node) == "-":
        value = number_value(node["argument"])
        return None if value is None else -value
    if node.type != "number" or (text := node.text.replace("_", "").lower()).endswith("n"):
        return None
    if text.startswith(("0x", "0o", "0b")):
        return int(text, 0)
    if text.startswith("0") and not text.strip("01234567"):
        return int(text, 8)
    number = float(text)
    return int(number) if number.is_integer() else number


def property_name(node: Node) -> str | None:
    """The `b` of `a.b` or `a["b"]`."""
    if node.type == "member_expression":
        return node.children[-1].text
    if node.type == "subscript_expression":
        return string_value(node["index"])
    return None


def key_name(key: Node) -> str | None:
    """The name that a key of an object, a pattern or a class stands for, if it is fixed."""
    if key.type == "computed_property_name":
        return string_value(key.children[0])
    return string_value(key) if key.type == "string" else key.text


def same_code(one: Node, other: Node) -> bool:
    """Whether two nodes are equal but for layout, comments, quotes and optional punctuation."""
    return _spelling(one) == _spelling(other)


def _spelling(root: Node) -> list[object]:
    return [
        (node.type, len(node.children), [token for token in node.tokens if token not in ";,'\""])
        if node.children or node.type == "string"
        else node.text
        for node in root.walk()
    ]
