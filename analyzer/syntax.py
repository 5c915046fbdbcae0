"""Parsing: from a skill's text to a tree, or to the reason why an engine would refuse it."""

from __future__ import annotations

import re
import sys
from copy import copy
from functools import lru_cache

import tree_sitter
import tree_sitter_javascript

from analyzer.early_errors import first_problem
from analyzer.nodes import enclosing_function, is_async
from analyzer.tree import Form, Node, Problem, Source

__all__ = ["MAX_BYTES", "MAX_DEPTH", "Node", "Problem", "Source", "parse"]

MAX_BYTES = 500_000
MAX_DEPTH = 400

# With nesting capped, walkers may recurse, at several frames for each level of the tree.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 25 * MAX_DEPTH))

_LANGUAGE = tree_sitter.Language(tree_sitter_javascript.language())
# tree-sitter makes a new string for each name. Interned ones take no room, and compare at once.
_KINDS: dict[int, tuple[str, bool]] = {}
_ROLES: dict[int | None, str | None] = {
    number: sys.intern(_LANGUAGE.field_name_for_id(number) or "")
    for number in range(1, _LANGUAGE.field_count + 1)
}
_ROLES[None] = None
_COMMENTS = frozenset({"comment", "html_comment"})
_SINGLE_TOKENS = frozenset({"string", "regex"})
_DOUBTFUL_AWAIT = re.compile(rb"await\s*[-+(\[`/]")


class _TooDeepError(Exception):
    def __init__(self, offset: int) -> None:
        self.offset = offset


@lru_cache(maxsize=4096)
def parse(code: str, form: Form = "script", path: str = "") -> Source:
    """Never raises: code that cannot be used gives a source with `problems`.

    Modules with the same code mean different things, so each `path` gets a tree of its own.
    """
    source = Source(code, form)
    if len(source.data) > MAX_BYTES:
        return _refused(code, form, Problem(f"the code is longer than {MAX_BYTES:,} bytes", 0, 0))
    if form == "typescript" and (mistake := _erase_types(source)):
        return _refused(code, form, mistake)
    try:
        untouched = copy(source)
        tree = _read(source, source.data)
        if misread := _misread_awaits(source):
            source = untouched
            source.nodes, source.comments = [], []
            tree = _read_with_awaits(source, misread)
    except _TooDeepError as error:
        message = f"the code is nested more than {MAX_DEPTH} levels deep"
        problem: Problem | None = Problem(message, error.offset, error.offset)
    else:
        problem = first_problem(source, _parse_error(tree.root_node))
    return _refused(code, form, problem, _apparent_names(source)) if problem else source


def _erase_types(source: Source) -> Problem | None:
    from analyzer import typescript  # Most libraries never need its grammar.

    root = typescript.parse_typescript(source.data)
    if root.has_error:
        return _parse_error(root)
    source.data, source.erased = typescript.erase(root, source.data)
    source.code = source.data.decode()
    return None


def _read(source: Source, data: bytes) -> tree_sitter.Tree:
    tree = tree_sitter.Parser(_LANGUAGE).parse(data)
    _copy(tree.walk(), source, None, 0)
    return tree


def _misread_awaits(source: Source) -> set[int]:
    """tree-sitter takes the `await` of `await (a).b` or `await [a][0]` for a variable."""
    if not _DOUBTFUL_AWAIT.search(source.data):
        return set()
    names = (node for node in source.of_type("identifier") if node.text == "await")
    homes = ((node, enclosing_function(node)) for node in names)
    return {node.start for node, home in homes if home is None or is_async(home)}


def _read_with_awaits(source: Source, starts: set[int]) -> tree_sitter.Tree:
    """`void` binds as `await` does and is never a variable, so it stands in for the parser."""
    data = bytearray(source.data)
    for start in starts:
        data[start : start + len("await")] = b"void "
    tree = _read(source, bytes(data))
    for node in source.nodes:
        if node.type == "unary_expression" and node.start in starts:
            node.type, node.tokens = "await_expression", ("await",)
            for operand in node.children:
                operand.role = None
    return tree


def _copy(cursor: tree_sitter.TreeCursor, source: Source, parent: Node | None, depth: int) -> None:
    """Copy the cursor's node and its later siblings, with all that is below them."""
    tokens: list[str] = []
    nodes, siblings = source.nodes, parent.children if parent else []
    while True:
        raw = cursor.node
        assert raw is not None
        kind, is_named = _KINDS.get(raw.kind_id) or _learn_kind(raw)
        if not is_named:
            tokens.append(kind)
        elif kind in _COMMENTS:
            comment = Node(source, parent, "comment", None, raw.start_byte, raw.end_byte)
            source.comments.append(comment)
        elif depth > MAX_DEPTH:
            raise _TooDeepError(raw.start_byte)
        else:
            node = Node(source, parent, kind, _ROLES[cursor.field_id], raw.start_byte, raw.end_byte)
            nodes.append(node)
            siblings.append(node)
            counted = source.token_count
            if cursor.goto_first_child():
                _copy(cursor, source, node, depth + 1)
                cursor.goto_parent()
                node.stop = len(nodes)
                if kind in _SINGLE_TOKENS:
                    source.token_count = counted + 1
            elif parent is not None:
                source.token_count += 1
        if not cursor.goto_next_sibling():
            break
    if tokens and parent is not None:
        parent.tokens = tuple(tokens)
        source.token_count += len(tokens)


def _learn_kind(raw: tree_sitter.Node) -> tuple[str, bool]:
    return _KINDS.setdefault(raw.kind_id, (sys.intern(raw.type), raw.is_named))


def _parse_error(node: tree_sitter.Node) -> Problem | None:
    """The first place at which tree-sitter had to recover."""
    if not node.has_error:
        return None
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    message = f"expected `{node.type}`" if node.is_missing else "unexpected code"
    return Problem(message, node.start_byte, node.end_byte)


def _apparent_names(source: Source) -> tuple[str, ...]:
    """Names of functions and variables that error recovery left outside any block."""
    return tuple(
        dict.fromkeys(
            node.text
            for node in source.nodes
            if node.type == "identifier" and _seems_declared_at_top(node)
        )
    )


def _seems_declared_at_top(name: Node) -> bool:
    after_keyword = name.source.data[max(0, name.start - 16) : name.start].split()[-1:]
    if after_keyword not in ([b"function"], [b"const"], [b"let"], [b"var"], [b"class"]):
        return False
    return all(ancestor.type != "statement_block" for ancestor in name.ancestors())


def _refused(code: str, form: Form, problem: Problem, names: tuple[str, ...] = ()) -> Source:
    source = Source(code, form)
    source.nodes.append(Node(source, None, "program", None, 0, len(source.data)))
    source.problems = (problem,)
    source.declared_despite_problems = names
    return source
