"""Turns TypeScript into JavaScript by blanking out the types, so that every position stays true."""

from __future__ import annotations

import json
import re
from collections.abc import Callable

import tree_sitter
import tree_sitter_typescript

from analyzer.edits import Edit
from analyzer.tree import Erased, Written

_Raw = tree_sitter.Node
_LANGUAGE = tree_sitter.Language(tree_sitter_typescript.language_typescript())
_TYPES = frozenset(
    {"type_parameters", "type_arguments", "implements_clause", "accessibility_modifier"}
    | {"override_modifier", "asserts_annotation", "type_predicate_annotation", "type_annotation"}
)
_STATEMENTS = frozenset(
    {"interface_declaration", "type_alias_declaration", "ambient_declaration", "index_signature"}
    | {"function_signature", "method_signature", "abstract_method_signature"}
)
_WITH_MARKS = frozenset(
    {"required_parameter", "optional_parameter", "public_field_definition", "method_definition"}
    | {"variable_declarator", "abstract_class_declaration", "non_null_expression"}
)
_AMBIENT_NAMES = ("variable_declarator", "function_signature", "class_declaration")
_MARKS = frozenset({"?", "!", "readonly", "abstract"})
_NOT_A_LINE_BREAK = re.compile(rb"[^\n]")


def parse_typescript(data: bytes) -> _Raw:
    return tree_sitter.Parser(_LANGUAGE).parse(data).root_node


def erase(root: _Raw, data: bytes) -> tuple[bytes, Erased]:
    """JavaScript of the same length in bytes, and what the types said."""
    eraser = _Eraser(root, data)
    pending = [root]
    while pending:
        pending += eraser.visit(pending.pop())
    return bytes(eraser.data), eraser.erased


def additions(data: bytes) -> tuple[list[str], list[str]]:
    """The globals that the code declares to exist, and the members that its types add to a bot."""
    names, members = [], []
    pending = [(parse_typescript(data), False)]
    while pending:
        node, is_ambient = pending.pop()
        name = node.child_by_field_name("name")
        if is_ambient and name and node.type in _AMBIENT_NAMES:
            names.append(_text(name))
        elif name and node.type in ("property_signature", "method_signature") and _is_of_bot(node):
            members.append(_text(name))
        is_ambient |= node.type == "ambient_declaration"
        pending += ((child, is_ambient) for child in node.named_children)
    return names, members


def _is_of_bot(member: _Raw) -> bool:
    """Whether a member stands in `interface Bot`, in one that extends `Bot`, or in `Bot & {…}`."""
    owner = member.parent.parent if member.parent else None
    if owner is None or owner.type not in ("interface_declaration", "intersection_type"):
        return False
    heads = (_text(each) for each in owner.named_children if each != member.parent)
    return any(re.search(r"\bBot\b", head) for head in heads)


class _Eraser:
    def __init__(self, root: _Raw, data: bytes) -> None:
        self.data = bytearray(data)
        self.erased = Erased()
        self._imported = _imported_names(root)

    def visit(self, node: _Raw) -> list[_Raw]:
        """Gives the children that are still to be visited."""
        if node.type in _TYPES:
            self._annotation(node)
        elif _is_only_a_type(node):
            self._put(node.start_byte, node.end_byte, b";")
        elif visitor := _VISITORS.get(node.type):
            return visitor(self, node)
        else:
            return self._marked(node)
        return []

    def _put(self, start: int, end: int, text: bytes = b"") -> None:
        self.data[start:end] = _NOT_A_LINE_BREAK.sub(b" ", self.data[start:end])
        self.data[start : start + len(text)] = text

    def _marked(self, node: _Raw) -> list[_Raw]:
        for mark in node.children if node.type in _WITH_MARKS else ():
            if mark.type in _MARKS:
                self._put(mark.start_byte, mark.end_byte)
        return node.named_children

    def _annotation(self, node: _Raw) -> None:
        owner = node.parent
        assert owner is not None
        self._put(node.start_byte, node.end_byte)
        listed = owner.child_by_field_name("parameters")
        if listed and owner.type == "arrow_function" and listed.end_byte <= node.start_byte:
            # No line may break between the parameters and the arrow.
            self._put(listed.end_byte - 1, listed.end_byte)
            self._put(node.end_byte - 1, node.end_byte, b")")
        name = listed or owner.child_by_field_name("pattern") or owner.child_by_field_name("name")
        if name and node.type == "type_annotation":
            self.erased.declared[name.start_byte] = self._written(node.named_children[0])

    def _written(self, type_: _Raw) -> Written:
        """`Bot | null` is taken for `Bot`, since TypeScript itself checks for the null."""
        parts = [each for each in type_.named_children if each.type != "literal_type"]
        if type_.type in ("union_type", "parenthesized_type") and len(parts) == 1:
            return self._written(parts[0])
        if type_.type == "function_type":
            result = self._written(parts[-1])
            return Written("" if result.is_result else result.name, is_result=True)
        first, dot, rest = _text(type_).partition(".")
        if first not in self._imported:
            return Written(first if type_.type == "predefined_type" else "")
        package, name = self._imported[first]
        return Written(f"{package}.{rest if dot else name}")

    def _cast(self, node: _Raw) -> list[_Raw]:
        first, last = node.named_children[0], node.named_children[-1]
        if node.type == "type_assertion":
            value, type_ = last, next(iter(first.named_children), last)  # `<const>` has none.
            self._put(first.start_byte, first.end_byte)
        else:
            value, type_ = first, last
            self._put(value.end_byte, node.end_byte)
        if node.type != "satisfies_expression" and type_ != value:
            self.erased.casts.setdefault(_span(value), self._written(type_))
        return [value]

    def _non_null(self, node: _Raw) -> list[_Raw]:
        self.erased.present.add(_span(node.named_children[0]))
        return self._marked(node)

    def _item(self, node: _Raw) -> list[_Raw]:
        """An item of a list goes with its comma, if it is only a type or the type of `this`."""
        if node.children[0].type not in ("type", "this") or node.child_count == 1:
            return self._marked(node)
        after = node.next_sibling
        self._put(node.start_byte, after.end_byte if after and after.type == "," else node.end_byte)
        return []

    def _import(self, node: _Raw) -> list[_Raw]:
        if node.named_children[0].type == "import_require_clause":
            self._put(node.start_byte, node.start_byte + len("import"), b"const")
        return node.named_children

    def _export(self, node: _Raw) -> list[_Raw]:
        if (sign := node.children[1]).type == "=":
            self._put(node.start_byte, sign.end_byte, b"void")
            self.erased.unrunnable.append("TypeScript's `export =`")
        return node.named_children

    def _method(self, node: _Raw) -> list[_Raw]:
        """A constructor's `private bot` stands for `this.bot = bot`."""
        listed, body = node.child_by_field_name("parameters"), node.child_by_field_name("body")
        assert listed is not None and body is not None
        calls = (each for each in body.named_children if _text(each).startswith("super("))
        start = next((each.end_byte for each in calls), body.start_byte + 1)
        for each in listed.named_children:
            kinds = {child.type for child in each.children}
            if kinds & {"accessibility_modifier", "readonly", "override_modifier"}:
                name = _text(each.child_by_field_name("pattern") or each)
                self.erased.implied.append(Edit(start, start, f";this.{name}={name};"))
        return self._marked(node)

    def _enum(self, node: _Raw) -> list[_Raw]:
        members, number = [], 0
        for member in node.named_children[-1].named_children:
            value = member.child_by_field_name("value")
            key = _text(member.child_by_field_name("name") or member).strip("'\"")
            if value and value.type == "string":
                members.append(f"static {json.dumps(key)}={_text(value)};")
            elif value and not _text(value).removeprefix("-").isdecimal():
                self.erased.unrunnable.append("a computed member of an enum")
            elif member.type != "comment":
                number = int(_text(value)) if value else number
                members.append(f'static {json.dumps(key)}={number};static "{number}"={key!r};')
                number += 1
        self.erased.implied.append(Edit(node.end_byte - 1, node.end_byte - 1, "".join(members)))
        return self._as_class(node)

    def _namespace(self, node: _Raw) -> list[_Raw]:
        self.erased.unrunnable.append("a TypeScript namespace")
        return self._as_class(node)

    def _as_class(self, node: _Raw) -> list[_Raw]:
        """An empty class declares the name, and says nothing of its members."""
        head = f"class {_text(node.named_children[0]).partition('.')[0]}{{".encode()
        self._put(node.start_byte, node.end_byte, head)
        self._put(node.end_byte - 1, node.end_byte, b"}")
        return []

    def _decorator(self, node: _Raw) -> list[_Raw]:
        self.erased.unrunnable.append("a decorator")
        self._put(node.start_byte, node.end_byte)
        return []


_VISITORS: dict[str, Callable[[_Eraser, _Raw], list[_Raw]]] = {
    **dict.fromkeys(("as_expression", "satisfies_expression", "type_assertion"), _Eraser._cast),
    **dict.fromkeys(("import_specifier", "export_specifier", "required_parameter"), _Eraser._item),
    "non_null_expression": _Eraser._non_null,
    "import_statement": _Eraser._import,
    "export_statement": _Eraser._export,
    "method_definition": _Eraser._method,
    "enum_declaration": _Eraser._enum,
    "internal_module": _Eraser._namespace,
    "decorator": _Eraser._decorator,
}


def _is_only_a_type(node: _Raw) -> bool:
    if node.type in ("import_statement", "export_statement"):
        return any(each.type == "type" or each.type in _STATEMENTS for each in node.children)
    if node.type == "public_field_definition":
        return any(each.type in ("declare", "abstract") for each in node.children)
    return node.type in _STATEMENTS


def _imported_names(root: _Raw) -> dict[str, tuple[str, str]]:
    """The package and the name there, for each name that the file imports."""
    names = {}
    for statement in (each for each in root.named_children if each.type == "import_statement"):
        package = _text(statement.child_by_field_name("source") or statement).strip("'\"")
        pending = list(statement.named_children)
        while pending:
            node = pending.pop()
            if node.type in ("import_specifier", "identifier"):
                words = node.named_children or [node]
                names[_text(words[-1])] = package, _text(words[0])
            else:
                pending += node.named_children
    return names


def _span(node: _Raw) -> tuple[int, int]:
    """The span of an expression, once the casts at its end are blanked."""
    while node.type in ("as_expression", "satisfies_expression", "non_null_expression"):
        node = node.named_children[0]
    return node.start_byte, node.end_byte


def _text(node: _Raw) -> str:
    return (node.text or b"").decode(errors="replace")
