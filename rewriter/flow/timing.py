"""When code runs, as far as its place tells: once or often, now or later."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import (
    FUNCTION_DECLARATIONS,
    FUNCTIONS,
    LOOPS,
    is_async,
    outermost,
    property_name,
    unwrap,
)
from analyzer.scopes import Binding, Scopes
from analyzer.tree import Node

_CALL_BACK_AT_ONCE = frozenset(
    {
        *("forEach", "map", "flatMap", "filter", "find", "findIndex", "some", "every"),
        *("reduce", "sort", "findBlock", "findBlocks", "nearestEntity"),
    }
)


class UnsafeError(Exception):
    """The code cannot be moved without a risk to its meaning. The message says why."""


def between(node: Node, outer: Node) -> Iterator[Node]:
    """The ancestors of the node, up to but without `outer`."""
    for ancestor in node.ancestors():
        if ancestor is outer or not outer.contains(ancestor):
            return
        yield ancestor


def may_repeat(node: Node, outer: Node) -> bool:
    return any(a.type in LOOPS or a.type in FUNCTIONS for a in between(node, outer))


def may_run_later(node: Node, outer: Node) -> bool:
    """Whether the node is in a closure that may outlive the statement which makes it."""
    return any(a.type in FUNCTIONS and not _ends_with_its_call(a) for a in between(node, outer))


def is_set_before(binding: Binding, node: Node, scopes: Scopes, depth: int = 0) -> bool:
    """Whether reading the name at this node is sure not to throw for being too early."""
    if binding.kind not in ("const", "let", "class"):
        return True
    name = binding.declarations[0]
    declaration = next((a for a in name.ancestors() if a.type == "variable_declarator"), name)
    if binding.scope.node.type == "for_in_statement":
        return binding.scope.node["body"].contains(node)
    if binding.scope.kind == "entry":
        return True
    hoisted = [a for a in between(node, binding.scope.node) if a.type in FUNCTION_DECLARATIONS]
    if not hoisted:
        return declaration.end <= node.start and binding.scope.node.type != "switch_body"
    uses = scopes.declared[hoisted[-1]["name"]].references
    return depth < 4 and all(
        hoisted[-1].contains(use.node) or is_set_before(binding, use.node, scopes, depth + 1)
        for use in uses
    )


def _ends_with_its_call(function: Node) -> bool:
    """Whether a callback cannot outlive the call that takes it.

    That holds for a synchronous one of an array method, a search or an awaited `exploreUntil`.
    """
    holder = outermost(function).parent
    if holder is not None and holder.type == "pair" and holder.parent is not None:
        holder = holder.parent.parent
    if holder is None or holder.type != "arguments" or holder.parent is None or is_async(function):
        return False
    call = holder.parent
    callee, user = unwrap(call.children[0]), outermost(call).parent
    if callee.text == "exploreUntil":
        return user is not None and user.type == "await_expression"
    return property_name(callee) in _CALL_BACK_AT_ONCE
