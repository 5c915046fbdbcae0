"""The values of calls, of `new` and of `await`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from analyzer.hosts import types
from analyzer.modules.interface import Import
from analyzer.nodes import arguments, is_async
from analyzer.tree import Node
from analyzer.values import standard
from analyzer.values.atoms import (
    UNDEFINED,
    UNKNOWN,
    Api,
    Atom,
    Constant,
    Hosted,
    Items,
    Promise,
    Unknown,
    Value,
    derived,
    is_open,
    is_truthy,
    of_type,
    shape_of,
    string_of,
    union,
    vague,
)
from analyzer.values.calls import Call, passed_values, resolve_call
from analyzer.values.control import own_nodes
from analyzer.values.holders import typed
from analyzer.values.imports import imported
from analyzer.values.members import elements

if TYPE_CHECKING:
    from analyzer.values.frames import Frame

MAX_CALL_DEPTH = 5
_VECTOR_MAKERS = ("Vec3", 'require("vec3")')
_VOID = types.Basic("void")


def call(frame: Frame, node: Node) -> Value:
    callee = node.children[0]
    match frame.value(callee):
        case (Api(name="require") | Unknown(path="require"),):
            return _module(frame, node)
        case (Unknown(path=path),) if path:
            return standard.function_result(frame, path, node)
    resolved = resolve_call(frame, node)
    if resolved is None:
        is_method = callee.type == "member_expression"
        return standard.method_result(frame, node) if is_method else UNKNOWN
    if isinstance(resolved.target, Api):
        return _host_result(frame, resolved, resolved.target)
    function = resolved.target.node
    if "*" in function.tokens:
        return UNKNOWN
    result = partial(_skill_result, frame, resolved, function)
    return (Promise(lambda: frame.remember(node, result)),) if is_async(function) else result()


def _module(frame: Frame, node: Node) -> Value:
    names = [string_of(atom) for each in arguments(node)[:1] for atom in frame.value(each)]
    importer = frame.inference.entries[node.source].name
    return imported(frame, importer, Import(names[0])) if len(names) == 1 and names[0] else UNKNOWN


def _host_result(frame: Frame, call: Call, api: Api) -> Value:
    result = union(of_type(each.result, api.name) for each in api.signatures)
    if api.name in _VECTOR_MAKERS and len(call.arguments) == 3:
        parts = tuple(map(frame.value, call.arguments))
        return (Hosted(types.Instance("Vec3"), parts=parts, origin=call.node),)
    gives_anything = all(each.result == types.PromiseOf(types.ANY) for each in api.signatures)
    if gives_anything and api.role and (callback := call.given(api.role.until)):
        return (Promise(lambda: _found_by(frame, callback)),)
    return result


def _found_by(frame: Frame, callback: Node) -> Value:
    """A search gives the first truthy result of its callback, or null."""
    found = standard.callback_result(frame, callback)
    things = tuple(atom for atom in found if is_truthy(atom) is not False)
    return (things or UNKNOWN) + of_type(types.Basic("null"))


def _skill_result(frame: Frame, call: Call, function: Node) -> Value:
    general = returned(frame.inference.base, function)
    if len(general) == 1 and isinstance(general[0], Hosted) and general[0].type == _VOID:
        return (Hosted(_VOID, call.name),)
    if not is_open(general):
        return general
    if function in frame.arguments or len(frame.arguments) >= MAX_CALL_DEPTH:
        return UNKNOWN
    given = passed_values(frame, call, function, blame=False)
    if not any(_tells_anything(atom) for value in given for atom in value):
        return vague(_without_open(general), *given)
    return returned(frame.entering(function, given), function)


def _tells_anything(atom: Atom) -> bool:
    return not isinstance(atom, Unknown) and shape_of(atom) != "Bot"


def _without_open(general: Value) -> Value:
    return tuple(atom for atom in general if not is_open((atom,))) + UNKNOWN


def returned(frame: Frame, function: Node) -> Value:
    """What a function gives, after the wait if it is async. Without any result, it is void."""
    return frame.remember(("returned", function), partial(_returned, frame, function))


def _returned(frame: Frame, function: Node) -> Value:
    body, control = function["body"], frame.inference.control
    if (listed := function.field("parameters")) and (written := typed(frame, listed)):
        return written
    if body.type != "statement_block":
        value = frame.value(body)
    else:
        exits = [node for node in own_nodes(body) if node.type == "return_statement"]
        if not any(node.children for node in exits):
            return UNKNOWN if control.exits(body) and not exits else (Hosted(_VOID),)
        taken = [node for node in exits if frame.reaches(node)]
        value = union(frame.value(n.children[0]) if n.children else UNDEFINED for n in taken)
        value = value if control.exits(body) else value + UNDEFINED
        if (
            len(value) > 1
            and not is_async(function)
            and any(isinstance(a, Constant) for a in value)
        ):
            tests = (each.test for node in taken for each in control.conditions(node))
            value = vague(value, *map(frame.value, tests))
    return settled(value) if is_async(function) else value


def awaited(frame: Frame, node: Node) -> Value:
    return settled(frame.value(node.children[0]))


def settled(value: Value) -> Value:
    return union(derived(a.result(), a) if isinstance(a, Promise) else (a,) for a in value)


def construct(frame: Frame, node: Node) -> Value:
    match frame.value(node["constructor"]):
        case (Api(),):
            return call(frame, node)
        case (Unknown(path="Promise"),):
            return (Promise(lambda: UNKNOWN),)
        case (Unknown(path="Set"),) if given := arguments(node):
            source = frame.value(given[0])
            is_literal = len(source) == 1 and isinstance(source[0], Items)
            return source if is_literal else (Items((elements(source),)),)
    return UNKNOWN
