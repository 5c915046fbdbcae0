"""Code without its spelling: a term is what remains of a tree when harmless differences go.

Quotes, parentheses, optional braces, `a["b"]` for `a.b`, `{a}` for `{a: a}`, `let` for a constant
and the ways to write a callback that only returns a value all give the same term. The variable that
holds the bot has the value `bot`, whatever the code calls it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from analyzer.bots import is_bot, mentions_bot
from analyzer.entries import Entry
from analyzer.nodes import (
    FUNCTIONS,
    arguments,
    fragment_value,
    key_name,
    number_value,
    outermost,
    parameters,
    property_name,
    string_value,
    unwrap,
)
from analyzer.program import Program
from analyzer.scopes import Binding
from analyzer.tree import Node

STRING = "string"
CONSTANT = "constant"
"""A number, a boolean, `null` or `undefined`."""
TEXT = "text"
"""What stands between two substitutions of a template."""
VARIABLE = "variable"
GLOBAL = "global"
TEMPLATE = "template"
VECTOR = "new Vec3"
ARRAY = "array"
ARITHMETIC = frozenset(f"binary_expression {sign}" for sign in "+-*/%")

_LAYOUT = frozenset({";", ",", "(", ")", "{", "}", "[", "]", ":", "."})
_BODIES = frozenset({"consequence", "body"})
_ANY_VALUE = 0


class Term:
    """A node in normal form. `shape` is a hash in which all plain values and locals are alike."""

    __slots__ = ("binding", "children", "end", "label", "node", "shape", "start", "value")

    def __init__(
        self,
        label: str,
        node: Node,
        children: Iterable[Term] = (),
        value: str = "",
        binding: Binding | None = None,
    ) -> None:
        self.label, self.node, self.value, self.binding = label, node, value, binding
        self.children = tuple(children)
        self.start, self.end = node.start, node.end
        shapes = tuple(child.shape for child in self.children)
        composed = label in ARITHMETIC or label in (ARRAY, VECTOR)
        if label in (STRING, CONSTANT, VARIABLE, TEMPLATE) or (composed and not any(shapes)):
            self.shape: int = _ANY_VALUE
        else:
            self.shape = hash((label, value, shapes))

    def walk(self) -> Iterator[Term]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def spelled_out(self) -> tuple[object, ...]:
        """A key that is equal only for terms that are the same, variable names included."""
        return self.label, self.value, *(child.spelled_out for child in self.children)


class Terms:
    """The terms of one entry."""

    def __init__(self, entry: Entry, program: Program) -> None:
        self._entry, self._program, self._host = entry, program, program.host
        self._made: dict[Node, Term] = {}

    def of(self, node: Node) -> Term:
        if node not in self._made:
            inner = unwrap(node)
            self._made[node] = _BUILDERS.get(inner.type, Terms._plain)(self, inner)
        return self._made[node]

    def local(self, identifier: Node) -> Binding | None:
        """The binding of a name that would mean something else, or nothing, in another entry."""
        binding = self._entry.scopes.binding(identifier)
        if binding is None or binding.scope.kind != "entry":
            return binding
        is_shared = self._host.linker.joins or self._entry.is_module
        return None if is_shared or binding is self._entry.main_binding else binding

    def bot_name(self, node: Node) -> str:
        """The name by which the top-level function around a node knows the bot."""
        named = (each.name for each in self._renamed_bots if each.scope.node.contains(node))
        return next(named, "bot")

    def has_bot(self, node: Node) -> bool:
        """Whether a variable of that name is in scope at the node."""
        is_global = not self._entry.is_module and "bot" in self._host.globals
        return is_global or bool(self._entry.scopes.scope_at(node).lookup(self.bot_name(node)))

    @cached_property
    def _renamed_bots(self) -> list[Binding]:
        """Each first parameter of a top-level function that is its only bot, under another name."""
        scopes, found = self._entry.scopes, []
        for function in (b.function for b in scopes.top.bindings.values() if b.function):
            first = next(iter(parameters(function)), None)
            binding = scopes.declared.get(first.target) if first and not first.rest else None
            if binding is None or binding.name == "bot" or binding.reassigned:
                continue
            namesakes = [
                n for n in function.walk() if n in scopes.declared and n.text == binding.name
            ]
            is_alone = len(namesakes) == 1 and not mentions_bot(function)
            if is_alone and is_bot(self._program, self._entry, binding):
                found.append(binding)
        return found

    def _plain(self, node: Node) -> Term:
        if not node.children:
            return Term(node.type, node, value="" if node.tokens else node.text)
        label = " ".join([node.type, *(token for token in node.tokens if token not in _LAYOUT)])
        if node.type in ("for_statement", "array_pattern"):
            label += repr((node.tokens, [child.role for child in node.children]))
        return Term(label, node, map(self._child, node.children))

    def _verbatim(self, node: Node) -> Term:
        return Term(node.type, node, value=node.text)

    def _child(self, node: Node) -> Term:
        assert node.parent is not None
        is_body = node.role in _BODIES or node.parent.type == "else_clause"
        if is_body and node.type.endswith("statement"):
            return Term("statement_block", node, [self.of(node)])
        return self.of(node)

    def _name(self, node: Node) -> Term:
        binding = self.local(node)
        if binding is None and node.text != "bot":
            return Term(GLOBAL, node, value=node.text)
        name = "bot" if binding in self._renamed_bots else node.text
        return Term(VARIABLE, node, value=name, binding=binding)

    def _shorthand(self, node: Node) -> Term:
        label = "pair" if node.type == "shorthand_property_identifier" else "pair_pattern"
        return Term(label, node, [Term("key", node, value=node.text), self._name(node)])

    def _pair(self, node: Node) -> Term:
        key, value = node["key"], self.of(node["value"])
        name = key_name(key)
        if name is None:
            return Term(node.type, node, [self.of(key.children[0]), value])
        varies = node.type == "pair" and self._is_game_name(name) and value.label == CONSTANT
        return Term(node.type, node, [Term(STRING if varies else "key", key, value=name), value])

    def _member(self, node: Node) -> Term:
        target, name = node["object"], property_name(node)
        label = "member?" if node.field("optional_chain") else "member"
        key = node.field("property") or node["index"]
        if name is None:
            return Term(label, node, [self.of(target), self.of(key)])
        in_table = (property_name(unwrap(target)) or target.text).endswith("ByName")
        varies = outermost(node).role != "function" and (in_table or self._is_game_name(name))
        return Term(
            label, node, [self.of(target), Term(STRING if varies else "key", key, value=name)]
        )

    def _is_game_name(self, name: str) -> bool:
        game = self._host.game
        return game is not None and (name in game.items or name in game.blocks)

    def _string(self, node: Node) -> Term:
        if outermost(node).role == "arguments":
            return Term("tagged", node, map(self.of, node.children), node.text)
        value = string_value(node)
        if value is None:
            return Term(TEMPLATE, node, self._template_parts(node))
        return Term("word" if _must_stay(node) else STRING, node, value=value)

    def _template_parts(self, node: Node) -> Iterator[Term]:
        start, text = node.start + 1, ""
        for part in [*node.children, None]:
            if part is not None and part.type != "template_substitution":
                text += fragment_value(part)
                continue
            piece = Term(TEXT, node, value=text)
            piece.start, piece.end = start, part.start if part else node.end - 1
            yield piece
            if part is not None:
                yield self.of(part.children[0])
                start, text = part.end, ""

    def _constant(self, node: Node) -> Term:
        number = number_value(node)
        return Term(CONSTANT, node, value=node.text if number is None else repr(number))

    def _unary(self, node: Node) -> Term:
        return self._constant(node) if number_value(node) else self._plain(node)

    def _array(self, node: Node) -> Term:
        has_gaps = node.tokens.count(",") > len(node.children) - 1 and _has_gaps(node)
        return Term(node.text if has_gaps else ARRAY, node, map(self.of, node.children))

    def _new(self, node: Node) -> Term:
        if node["constructor"].text == "Vec3":
            return Term(VECTOR, node, map(self.of, arguments(node)))
        return self._plain(node)

    def _declaration(self, node: Node) -> Term:
        names = (
            self._entry.scopes.declared.get(n) for d in node.children for n in d["name"].walk()
        )
        changes = "let" in node.tokens and any(name and name.reassigned for name in names)
        return Term("let" if changes else "const", node, map(self.of, node.children))

    def _return(self, node: Node) -> Term:
        """A returned constant is part of how the code ends, and never becomes a parameter."""
        if node.children and (value := self.of(node.children[0])).label == CONSTANT:
            return Term("return", node, value=value.value)
        return Term("return", node, map(self.of, node.children))

    def _function(self, node: Node) -> Term:
        kind = "arrow" if node.type == "arrow_function" else node.type
        label = " ".join([kind, *(t for t in node.tokens if t in ("async", "*", "get", "set"))])
        name = [self.of(node["name"])] if node.field("name") else []
        taken = Term("parameters", node, (self.of(each.node) for each in parameters(node)))
        body, result = node["body"], self._sole_result(node["body"])
        if result is None:
            return Term(label, node, [*name, taken, self.of(body)])
        return Term(label, node, [*name, taken, Term("result", body, [self.of(result)])])

    def _sole_result(self, body: Node) -> Node | None:
        """The `value` of `=> value`, `{ return value }` or `{ const a = value; return a }`."""
        if body.type != "statement_block":
            return body
        *before, last = body.children or [body]
        if last.type != "return_statement" or not last.children or len(before) > 1:
            return None
        if not before:
            return last.children[0]
        named = self._entry.scopes.binding(last.children[0])
        if named is None or len(named.references) > 1 or named.kind not in ("const", "let"):
            return None
        alone = len(before[0].children) == 1 and before[0].contains(named.declarations[0])
        return named.initializer if alone else None


def _must_stay(string: Node) -> bool:
    """Whether a string names a module or a type, and so must not become a parameter."""
    parent = outermost(string).parent
    assert parent is not None
    if parent.type == "arguments" and parent.parent is not None:
        return parent.parent.children[0].text == "require"
    return parent.type == "binary_expression" and any("typeof" in c.tokens for c in parent.children)


def _has_gaps(array: Node) -> bool:
    after_last = array.source.data[array.children[-1].end : array.end] if array.children else b",,"
    return array.tokens.count(",") != len(array.children) or after_last.count(b",") != 1


_BUILDERS: dict[str, Callable[[Terms, Node], Term]] = {
    **dict.fromkeys(FUNCTIONS, Terms._function),
    **dict.fromkeys(("number", "true", "false", "null", "undefined"), Terms._constant),
    "identifier": Terms._name,
    "shorthand_property_identifier": Terms._shorthand,
    "shorthand_property_identifier_pattern": Terms._shorthand,
    "pair": Terms._pair,
    "pair_pattern": Terms._pair,
    "member_expression": Terms._member,
    "subscript_expression": Terms._member,
    "string": Terms._string,
    "template_string": Terms._string,
    "regex": Terms._verbatim,
    "unary_expression": Terms._unary,
    "array": Terms._array,
    "new_expression": Terms._new,
    "lexical_declaration": Terms._declaration,
    "return_statement": Terms._return,
}
