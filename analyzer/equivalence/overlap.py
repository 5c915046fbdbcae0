"""Whether code may leave work running while it goes on.

Moving an `await` into a function adds a turn of the microtask queue. Only work that runs beside the
skill can tell. Code has none if every promise is awaited where it is made, and no function that
makes one is passed around.
"""

from __future__ import annotations

from functools import cache

from analyzer.entries import Entry
from analyzer.equivalence.names import LibraryFunction, load_time_code, meaning, outer_names
from analyzer.equivalence.values import Term
from analyzer.hosts.builtins import BUILTINS
from analyzer.hosts.profile import Host
from analyzer.hosts.types import Function, PromiseOf, alternatives
from analyzer.nodes import (
    FUNCTIONS,
    enclosing_function,
    is_async,
    key_name,
    outermost,
    property_name,
    unwrap,
)
from analyzer.program import Program
from analyzer.tree import Node

_STANDARD_METHODS = """
    abs acos add asin assign at atan atan2 bind cbrt ceil charAt charCodeAt clear concat
    cos create debug delete endsWith entries error every exec exp fill filter find findIndex
    findLast findLastIndex flat flatMap floor forEach freeze from fromEntries get getTime has hasOwn
    hasOwnProperty hypot includes indexOf info isArray isFinite isInteger isNaN join keys
    lastIndexOf localeCompare log map match matchAll max min now of padEnd padStart parse parseFloat
    parseInt pop pow push random reduce repeat replace replaceAll reverse round search set shift
    sign sin slice some sort splice split sqrt startsWith stringify substr substring tan test
    toFixed toISOString toLowerCase toString toUpperCase trim trimEnd trimStart trunc unshift values
    warn
"""
"""JavaScript's own that give no promise."""
_STANDARD_GLOBALS_THAT_DEFER = frozenset({"Promise", "queueMicrotask", "fetch"})
_STANDARD_METHODS_THAT_DEFER = frozenset({"then", "catch", "finally"})
_CALLS = ("call_expression", "new_expression")


def overlaps_in(program: Program, entry: Entry) -> frozenset[Node]:
    """The places that may start work which is not awaited there, or hand on the means to."""

    def find() -> frozenset[Node]:
        return frozenset(n for n in entry.source.root.walk() if _overlaps(program, entry, n))

    return program.memo(("overlaps", entry), find)


def reaches_overlap(program: Program, entry: Entry, node: Node) -> bool:
    """Whether there is such a place in this code, or in the functions that it names."""

    def search() -> bool:
        pending, seen = [(entry, node)], {(entry, node)}
        while pending:
            home, code = pending.pop()
            if any(map(code.contains, overlaps_in(program, home))):
                return True
            named = (meaning(program, home, name) for name in outer_names(home, code))
            found = {(f.entry, f.function) for f in named if isinstance(f, LibraryFunction)}
            pending += found - seen
            seen |= found
        return False

    return program.memo(("reaches overlap", entry, node), search)


def may_promise(program: Program, entry: Entry, call: Node) -> bool:
    """Whether a call may give a promise, as long as no overlap has been passed."""
    callee = unwrap(call.children[0])
    if callee.type == "identifier":
        if call.type == "new_expression":
            return callee.text == "Promise"
        return _defers(program, entry, callee) is not False
    if callee.type in FUNCTIONS:
        return is_async(callee)
    if callee.type == "call_expression":
        loader = callee.children[0]
        declaration = program.host.globals.get(loader.text)
        return declaration is None or declaration.verb != "loads"
    at_once, deferring = _methods(program.host)
    name = property_name(callee)
    return name in deferring or (name not in at_once and call.type == "call_expression")


def _overlaps(program: Program, entry: Entry, node: Node) -> bool:
    if node.type in _CALLS:
        return not _is_awaited(node) and may_promise(program, entry, node)
    if node.type in FUNCTIONS:
        return is_async(node) and not _is_callee(node) and not _is_named(entry, node)
    if node.parent and node.parent.type == "object_pattern" and node.type != "rest_pattern":
        key = key_name(node.field("key") or node.field("left") or node)
        return key is None or key in _methods(program.host)[1]
    if node in entry.scopes.references:
        defers = bool(_defers(program, entry, node))
    elif node.type in ("member_expression", "subscript_expression"):
        defers = property_name(node) in _methods(program.host)[1]
    else:
        return False
    return defers and not _is_callee(node) and not _is_only_tested(node)


def _defers(program: Program, entry: Entry, name: Node) -> bool | None:
    """Whether calling what the name stands for gives a promise. None if it may be anything."""
    binding = entry.scopes.binding(name)
    if binding and binding.scope.kind != "entry":
        function = None if binding.reassigned else binding.function
        return is_async(function) if function else None
    found = meaning(program, entry, name)
    if isinstance(found, LibraryFunction):
        return is_async(found.function)
    if name.text in _STANDARD_GLOBALS_THAT_DEFER:
        return True
    if not isinstance(found, Term) or not (found.about.signatures or name.text in BUILTINS):
        return None
    return any(map(_gives_promise, found.about.signatures))


def _gives_promise(signature: Function) -> bool:
    return any(isinstance(each, PromiseOf) for each in alternatives(signature.result))


def _is_awaited(call: Node) -> bool:
    """An async function awaits what it returns, but only after its `finally` has run."""
    user, function = outermost(call).parent, enclosing_function(call)
    if user is None or user.type == "await_expression":
        return True
    if function is None or not is_async(function) or call.type != "call_expression":
        return False
    around = (each.type for each in call.ancestors() if function.contains(each))
    is_returned = user.type == "return_statement" or outermost(call) is function["body"]
    return is_returned and {"try_statement", "for_in_statement"}.isdisjoint(around)


def _is_callee(node: Node) -> bool:
    return outermost(node).role in ("function", "constructor")


def _is_named(entry: Entry, function: Node) -> bool:
    """Whether a function has one fixed name, by which each use of it is found."""
    is_declaration = function.type == "function_declaration"
    owner = function if is_declaration else outermost(function).parent
    name = owner.field("name") if owner else None
    binding = entry.scopes.declared.get(name) if name else None
    if binding is None or (function.field("name") and not is_declaration):
        return False
    if binding.scope.kind == "entry":
        return not any(statement.contains(function) for statement in load_time_code(entry))
    return binding.function is function and not binding.reassigned


def _is_only_tested(node: Node) -> bool:
    node = outermost(node)
    user = node.parent
    if user is None or user.type == "unary_expression" or node.role == "condition":
        return True
    if user.type != "binary_expression" or user.tokens[0] not in ("&&", "||"):
        return False
    return (node.role == "left" and user.tokens[0] == "&&") or _is_only_tested(user)


@cache
def _methods(host: Host) -> tuple[frozenset[str], frozenset[str]]:
    """The names of methods that give no promise, and of those that may."""
    at_once, deferring = set(_STANDARD_METHODS.split()), set(_STANDARD_METHODS_THAT_DEFER)
    for shape in host.types.values():
        for name, member in shape.members.items():
            for signature in member.signatures:
                (deferring if _gives_promise(signature) else at_once).add(name)
    return frozenset(at_once), frozenset(deferring)
