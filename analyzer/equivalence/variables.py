"""Lowers variables. One that a closure shares lives in a cell, and any other in a register."""

from __future__ import annotations

from analyzer.equivalence.code import Code
from analyzer.equivalence.values import UNDEFINED, not_understood
from analyzer.nodes import parameters
from analyzer.scopes import Binding, Scopes
from analyzer.tree import Node


def captured_by(function: Node, scopes: Scopes) -> list[Binding]:
    """The variables of enclosing functions that it uses, in the order of their first use."""
    uses = (use for node in function.walk() if (use := scopes.references.get(node)))
    local = (use.binding for use in uses if use.binding and use.binding.scope.kind != "entry")
    return list(dict.fromkeys(each for each in local if not function.contains(each.scope.node)))


def is_shared(binding: Binding) -> bool:
    home = binding.scope.function
    return any(use.scope.function is not home for use in binding.references)


def create(code: Code, binding: Binding, node: Node) -> None:
    """Makes the variable anew, as entering its scope does. A `var` has no dead zone."""
    # With only plain parameters, `arguments` would change along with them.
    if binding.kind == "arguments" and any(p.node is not p.target for p in parameters(node)):
        code.arguments = code.register()
        _make(code, binding, code.arguments, node)
        return
    if binding.kind == "class" or binding.name == "arguments" or not _is_declared_once(binding):
        raise not_understood(node, f"declaration of `{binding.name}`")
    content = code.constant(UNDEFINED, node) if binding.kind == "var" else code.add("unset", node)
    _make(code, binding, content, node)


def renew(code: Code, binding: Binding, node: Node) -> None:
    """Copies a loop's variable, as each turn of a `for` loop has its own."""
    if is_shared(binding):
        _make(code, binding, code.add("load", node, code.register(binding)), node)


def read(code: Code, name: Node, *, may_be_missing: bool = False) -> int:
    binding = _local(code, name)
    if binding is None:
        return code.add("outer", name, detail=may_be_missing)
    return code.add("load" if is_shared(binding) else "copy", name, code.register(binding))


def write(code: Code, name: Node, value: int, *, declares: bool) -> None:
    binding = _local(code, name)
    if binding is None:
        code.add("assign_outer", name, value)
        return
    if binding.kind == "var" and code.entry.scopes.scope_at(name).lookup(name.text) is not binding:
        raise not_understood(name, "`var` that is named like a caught error")
    if not declares and binding.kind != "var":
        read(code, name)  # It throws in the dead zone.
    if binding.kind == "const" and not declares:
        code.add("fail", name, detail="assigns to a constant")
    elif is_shared(binding):
        code.add("store", name, code.register(binding), value)
    else:
        code.add("copy", name, value, to=code.register(binding))


def _make(code: Code, binding: Binding, content: int, node: Node) -> None:
    is_fixed = binding.kind != "var" and not binding.reassigned
    is_only_called = all(use.node.role == "function" for use in binding.references)
    kind = "variable" if not is_fixed else "only called" if is_only_called else "fixed"
    action = "cell" if is_shared(binding) else "move"
    code.add(action, node, content, detail=kind, to=code.register(binding))


def _local(code: Code, name: Node) -> Binding | None:
    binding = code.entry.scopes.binding(name)
    if binding and binding.kind == "name":
        raise not_understood(name, f"use of `{binding.name}`")
    return binding if binding and binding.scope.kind != "entry" else None


def _is_declared_once(binding: Binding) -> bool:
    """A `var` may be repeated, as long as no function has its name."""
    owners = (name.parent.type for name in binding.declarations if name.parent)
    return len(binding.declarations) == 1 or (
        binding.kind == "var" and all(each in _VAR_OWNERS for each in owners)
    )


_VAR_OWNERS = ("variable_declarator", "for_in_statement")
