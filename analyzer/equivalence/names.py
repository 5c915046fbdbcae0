"""What the names outside any function mean, and the code that runs when entries are loaded."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from analyzer.entries import Entry
from analyzer.equivalence.literals import constant_of
from analyzer.equivalence.values import Constant, Term, UnknownError, not_understood, string
from analyzer.nodes import unwrap
from analyzer.program import Definition, HostGlobal, Program
from analyzer.scopes import Binding, Scopes
from analyzer.tree import Node

_FUNCTIONS = ("function_expression", "arrow_function")
_LITERALS = ("string", "number", "true", "false", "null")


@dataclass(frozen=True)
class LibraryFunction:
    name: str
    function: Node
    entry: Entry
    is_supplied: bool
    """The host may put the bot before the arguments of a call by this name."""


@dataclass(frozen=True)
class Variable:
    """A name whose value may change, or that nothing declares."""

    name: str
    entry: str | None


Meaning: TypeAlias = LibraryFunction | Variable | Constant | Term


def meaning(program: Program, entry: Entry, name: Node) -> Meaning:
    """The meaning of an identifier that no function around it declares."""
    return program.memo(("meaning", entry, name.text), lambda: _meaning(program, entry, name))


def host_global(program: Program, name: str) -> Term:
    return Term("global", (string(name),), program.host.globals[name])


def load_time_code(entry: Entry) -> list[Node]:
    """The top-level statements that do more than give a name to a function or a literal."""
    return [node for node in entry.source.root.children if not _only_names(node)]


def outer_names(entry: Entry, node: Node) -> Iterator[Node]:
    for each in node.walk():
        use = entry.scopes.references.get(each)
        if use and (use.binding is None or use.binding.scope.kind == "entry"):
            yield each


def _meaning(program: Program, entry: Entry, name: Node) -> Meaning:
    found, text = program.resolve(entry, name), name.text
    is_written = text in program.memo("written names", lambda: _written_names(program))
    own = found.binding if isinstance(found, Definition) else None
    if program.host.linker.joins:
        declared = {each.scopes.top.bindings.get(text) for each in program.declarers(text)}
        if declared - {own} and not all(map(_is_hoisted, declared | ({own} - {None}))):
            raise UnknownError(f"`{text}` is declared in more than one way")
    if not isinstance(found, Definition):
        is_fixed = isinstance(found, HostGlobal) and not is_written
        return host_global(program, found.name) if found and is_fixed else Variable(text, None)
    if own is None:
        raise UnknownError(f"{found.entry.name} has a syntax error")
    value = _fixed_value(own)
    if value is None:
        if own.kind == "function" or (found.entry is not entry and not program.host.linker.joins):
            raise not_understood(own.declarations[0], f"declaration of `{text}`")
        return Variable(own.name, found.entry.name)
    if is_written or (own.reassigned and not _is_hoisted(own)):
        raise UnknownError(f"`{text}` is assigned another value")
    is_supplied = program.host.supplies_bot and text not in entry.scopes.top.bindings
    return constant_of(value) or LibraryFunction(own.name, value, found.entry, is_supplied)


def _fixed_value(binding: Binding) -> Node | None:
    """The function or literal that a top-level name stands for from the start."""
    if _is_hoisted(binding):
        return binding.initializer
    declarator = binding.declarations[0].parent
    statement = declarator.parent if declarator else None
    if binding.kind == "const" and binding.initializer and statement and _only_names(statement):
        return unwrap(binding.initializer)
    return None


def _is_hoisted(binding: Binding | None) -> bool:
    owners = [name.parent for name in binding.declarations] if binding else [None]
    return all(
        owner and owner.type == "function_declaration" and owner.parent is owner.source.root
        for owner in owners
    )


def _only_names(statement: Node) -> bool:
    if statement.type != "lexical_declaration" or "const" not in statement.tokens:
        return statement.type in ("function_declaration", "empty_statement")
    return all(
        each["name"].type == "identifier" and unwrap(each["value"]).type in _FUNCTIONS + _LITERALS
        for each in statement.children
    )


def _written_names(program: Program) -> frozenset[str]:
    entries = (*program.entries.values(), *program.helpers)
    return frozenset[str]().union(*(_written_by(entry.scopes) for entry in entries))


@lru_cache(maxsize=4096)
def _written_by(scopes: Scopes) -> frozenset[str]:
    return frozenset(
        use.name
        for use in scopes.references.values()
        if use.writes and (use.binding is None or use.binding.scope.kind == "entry")
    )
