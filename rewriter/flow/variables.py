"""The locals that flow into and out of a fragment."""

from __future__ import annotations

from dataclasses import dataclass

from analyzer.nodes import enclosing_function, is_async, outermost, property_name, unwrap
from analyzer.scopes import Binding, Reference
from analyzer.tree import Node
from rewriter.flow.purity import import_of
from rewriter.flow.timing import UnsafeError, between, is_set_before, may_repeat, may_run_later
from rewriter.matching.fragments import Fragment


@dataclass(frozen=True)
class Variables:
    assigned: tuple[Binding, ...]
    """Declared outside and assigned inside. Each goes in as a parameter."""
    results: tuple[Binding, ...]
    """Declared or assigned inside, and needed afterwards."""


def variables_of(fragment: Fragment) -> Variables:
    """The fragment's variables. Raises `UnsafeError` if passing copies would change the meaning."""
    outer: dict[Binding, list[Reference]] = {}
    for use in fragment.references:
        binding = fragment.outline.terms.local(use.node)
        if binding is not None and not fragment.declares(binding):
            outer.setdefault(binding, []).append(use)
    assigned = [binding for binding, uses in outer.items() if any(use.writes for use in uses)]
    for binding, uses in outer.items():
        _check_input(fragment, binding)
        if binding not in assigned:
            _check_steady(fragment, binding, uses)
    results = [binding for binding in assigned if _must_come_back(fragment, binding)]
    results += [binding for binding in fragment.declared if _outlives(fragment, binding)]
    for binding in results:
        _check_result(fragment, binding)
    return Variables(tuple(assigned), tuple(results))


def _check_input(fragment: Fragment, binding: Binding) -> None:
    if binding.kind == "arguments":
        raise UnsafeError("it uses `arguments`")
    if binding.function or binding.kind in ("name", "class"):
        raise UnsafeError(f"it uses `{binding.name}`, a function that only this skill has")
    if not is_set_before(binding, fragment.run[0], fragment.outline.scopes):
        raise UnsafeError(f"`{binding.name}` may not be set yet when it starts")


def _check_steady(fragment: Fragment, binding: Binding, uses: list[Reference]) -> None:
    if not binding.reassigned and binding.kind != "var":
        return
    home = _home(binding)
    writes = (use.node for use in binding.references if use.writes)
    if any(may_run_later(node, home) for node in writes) or (
        any(may_run_later(use.node, home) for use in uses)
    ):
        raise UnsafeError(f"`{binding.name}` is shared with a closure, and may change meanwhile")


def _must_come_back(fragment: Fragment, binding: Binding) -> bool:
    start, home = fragment.run[0], _home(binding)
    if binding.kind == "const" or binding.name == "bot":
        raise UnsafeError(f"it assigns to `{binding.name}`")
    if home is not fragment.function:
        raise UnsafeError(f"it assigns to `{binding.name}`, a variable of an outer function")
    outside = [use.node for use in binding.references if not fragment.contains(use.node)]
    if any(may_run_later(node, home) for node in outside):
        raise UnsafeError(f"`{binding.name}` is shared with a closure, and may change meanwhile")
    if not may_repeat(start, home) and all(node.start < start.start for node in outside):
        return False
    if any(a.type == "try_statement" for a in between(start, binding.scope.node)):
        raise UnsafeError(f"if it throws, what it has assigned to `{binding.name}` would be lost")
    return True


def _outlives(fragment: Fragment, binding: Binding) -> bool:
    if binding.name == "bot":
        raise UnsafeError("it declares `bot`")
    if binding.scope.node.index > fragment.function.index and fragment.contains(binding.scope.node):
        return False
    mentions = [*binding.declarations, *(use.node for use in binding.references)]
    needed = not all(map(fragment.contains, mentions))
    if binding.kind not in ("const", "let") and (
        needed or may_repeat(fragment.run[0], fragment.function)
    ):
        raise UnsafeError(f"it declares `{binding.name}`, which is hoisted out of it")
    return needed


def _check_result(fragment: Fragment, binding: Binding) -> None:
    name, home = binding.name, fragment.function
    if import_of(binding) or binding.function:
        raise UnsafeError(f"the rest of the skill needs its `{name}`")
    inside = (use.node for use in binding.references if fragment.contains(use.node))
    if binding.reassigned and any(may_run_later(node, home) for node in inside):
        raise UnsafeError(f"`{name}` is shared with a closure, and may change meanwhile")
    outside = (use.node for use in binding.references if not fragment.contains(use.node))
    if fragment.declares(binding) and any(node.start < fragment.run[0].start for node in outside):
        raise UnsafeError(f"`{name}` is used before it is declared")
    if is_async(home) and _may_be_promise(binding):
        raise UnsafeError(f"`{name}` may hold a promise, which returning it would wait for")


def _may_be_promise(binding: Binding) -> bool:
    for use in binding.references:
        user = outermost(use.node).parent
        assert user is not None
        if user.type == "await_expression" or property_name(user) in ("then", "catch", "finally"):
            return True
        calls = (a for a in use.node.ancestors() if a.type == "call_expression")
        if any(call.children[0].text.startswith(("Promise.", "withTimeout")) for call in calls):
            return True
    value = binding.initializer
    return value is not None and unwrap(value).text.startswith(("new Promise", "Promise."))


def _home(binding: Binding) -> Node:
    """The function that has the variable, or the whole entry."""
    return enclosing_function(binding.declarations[0]) or binding.declarations[0].source.root
