"""The results of JavaScript's own functions and methods, as far as skills lean on them."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from analyzer.nodes import arguments
from analyzer.tree import Node
from analyzer.values import results
from analyzer.values.atoms import (
    BOOLEAN,
    NUMBER,
    STRING,
    UNDEFINED,
    UNKNOWN,
    Atom,
    Closure,
    Constant,
    Fraction,
    Items,
    Nothing,
    Promise,
    Text,
    Value,
    derived,
    doubted,
    is_open,
    is_truthy,
    kind_of,
    number_of,
    string_of,
    truth,
    union,
    vague,
)
from analyzer.values.callbacks import first_parameter
from analyzer.values.literals import joined
from analyzer.values.members import elements, entries_of
from analyzer.values.operators import are_equal, decided, for_all_pairs, has_key

if TYPE_CHECKING:
    from analyzer.values.frames import Frame

_RESULTS = {
    **dict.fromkeys(("Number", "parseInt", "parseFloat", "Date.now"), NUMBER),
    **dict.fromkeys(("Boolean", "isNaN", "Number.isFinite", "Number.isInteger"), BOOLEAN),
    "JSON.stringify": STRING,
}
_STRING_METHODS: dict[tuple[str, int], Callable[..., str | bool]] = {
    ("toLowerCase", 0): str.lower,
    ("toUpperCase", 0): str.upper,
    ("trim", 0): str.strip,
    ("toString", 0): str,
    ("includes", 1): str.__contains__,
    ("startsWith", 1): str.startswith,
    ("endsWith", 1): str.endswith,
    ("replace", 2): lambda text, old, new: text.replace(old, new, 1),
}
_ROUNDINGS = {"Math.floor": 0, "Math.round": 0.5, "Math.ceil": 1}
"""What each adds before it rounds down."""
_MAX_JOINED = 16


def function_result(frame: Frame, path: str, node: Node) -> Value:
    if path == "Math.random":
        return (Fraction((0, 1), origin=node),)
    if path in ("Promise.all", "Promise.race", "Promise.any", "Promise.allSettled"):
        return (Promise(lambda: UNKNOWN),)
    if path in ("Math.sin", "Math.cos") and (angle := arguments(node)):
        # Even the cosine of a right angle is not quite 0.
        is_open_angle = is_open(frame.value(angle[0])) or angle[0].text == "0"
        return NUMBER if is_open_angle else (Fraction(origin=node),)
    if path in _ROUNDINGS and (numbers := arguments(node)):
        return _extremes(frame.value(numbers[0]), _ROUNDINGS[path], node) + NUMBER
    if path.startswith("Math.") or path in _RESULTS:
        return _RESULTS.get(path, NUMBER)
    given = [frame.value(each) for each in arguments(node)]
    return _converted(path, given[0], node) if len(given) == 1 else vague(UNKNOWN, *given)


def _extremes(value: Value, shift: float, node: Node) -> Value:
    """The least and the greatest whole number that a random one is rounded to."""
    match value:
        case (Fraction((low, high)) as fraction,):
            ends = (math.floor(low + shift), math.ceil(high + shift) - 1)
            return derived(tuple(Constant(end, origin=node) for end in ends), fraction)
    return ()


def _converted(path: str, value: Value, node: Node) -> Value:
    match path:
        case "String":
            return joined((Constant(""),), value, node)
        case "String.fromCharCode" if len(value) == 1 and number_of(value[0]) in range(128):
            return (Constant(chr(int(number_of(value[0]) or 0)), origin=node),)
        case "Object.freeze":
            return value
        case "Array.from":
            return (Items((elements(value),)),)
        case "Array.isArray":
            kinds = set(map(kind_of, value))
            is_mixed = None in kinds or ("array" in kinds and len(kinds) > 1)
            return decided(None if is_mixed else "array" in kinds, value)
        case "Object.keys" | "Object.values":
            side = path == "Object.values"
            return (Items(tuple(pair[side] for atom in value for pair in entries_of(atom))),)
        case "Object.entries":
            pairs = (pair for atom in value for pair in entries_of(atom))
            return (Items(tuple((Items(pair, exact=True),) for pair in pairs)),)
    return vague(UNKNOWN, value)


def method_result(frame: Frame, node: Node) -> Value:
    owners, name = frame.value(node["function"]["object"]), node["function"]["property"].text
    return union(derived(_method(frame, owner, name, node), owner) for owner in owners)


def _method(frame: Frame, owner: Atom, name: str, node: Node) -> Value:
    given = [frame.value(each) for each in arguments(node)]
    if isinstance(owner, Nothing):
        return UNDEFINED
    if isinstance(owner, Items):
        return _array_method(frame, owner, name, node)
    if isinstance(owner, Promise) and name in ("then", "catch", "finally"):
        return (Promise(lambda: UNKNOWN),)
    if name == "bind" and kind_of(owner) == "function" and len(given) <= 1:
        return (owner,)
    if name == "hasOwnProperty" and given:
        found = for_all_pairs((owner,), given[0], lambda one, key: has_key(frame, one, key))
        return decided(found, given[0])
    if kind_of(owner) == "string":
        return _string_method(owner, name, given, node)
    return vague(UNKNOWN, (owner,), *given)


def _string_method(owner: Atom, name: str, given: list[Value], node: Node) -> Value:
    if name == "concat":
        text: Value = (owner,)
        for value in given:
            text = joined(text, value, node)
        return text
    method = _STRING_METHODS.get((name, len(given)))
    texts = [string_of(value[0]) if len(value) == 1 else None for value in ((owner,), *given)]
    if method and None not in texts:
        return (Constant(method(*texts), origin=node),)
    if isinstance(owner, Text) and name in ("trim", "toString"):
        return (owner,)
    return vague(UNKNOWN, *given)


def _array_method(frame: Frame, array: Items, name: str, node: Node) -> Value:
    given, each = arguments(node), elements((array,))
    match name:
        case "filter" if given:
            return (Items((_kept(frame, each, given[0]),)),)
        case "find" | "findLast" if given:
            return _kept(frame, each, given[0]) + doubted(UNDEFINED)
        case "pop" | "shift" | "at":
            return each + doubted(UNDEFINED)
        case "slice" | "sort" | "reverse" | "concat":
            more = (elements(frame.value(other)) for other in given if name == "concat")
            return (Items((each, *more)),)
        case "map" if given:
            return (Items((callback_result(frame, given[0]),)),)
        case "includes" | "has" if given:
            return _includes(array, frame.value(given[0]))
        case "join" if array.exact and len(array.elements) <= _MAX_JOINED:
            return _join(array, frame.value(given[0]) if given else (Constant(","),), node)
    return vague(UNKNOWN, each, *map(frame.value, given))


def callback_result(frame: Frame, callback: Node) -> Value:
    match frame.value(callback):
        case (Closure(function),) if "async" in function.tokens:
            return (Promise(lambda: UNKNOWN),)
        case (Closure(function),):
            return results.returned(frame, function)
    return UNKNOWN


def _kept(frame: Frame, candidates: Value, test: Node) -> Value:
    """The elements that may pass a filter. One that cannot be decided casts doubt on them."""
    if test.text == "Boolean":
        return tuple(atom for atom in candidates if is_truthy(atom) is not False)
    match frame.value(test):
        case (Closure(function),) if not frame.assumption:
            return union(_passing(frame, function, atom) for atom in candidates)
    return doubted(candidates)


def _passing(frame: Frame, test: Node, atom: Atom) -> Value:
    if atom.origin is None:
        return (atom,)
    element = first_parameter(frame, test)
    outcome = truth(results.returned(frame.assuming(element, (atom,)), test)) if element else None
    return doubted((atom,)) if outcome is None else (atom,) if outcome else ()


def _includes(array: Items, wanted: Value) -> Value:
    outcomes = {for_all_pairs(element, wanted, are_equal) for element in array.elements}
    if not array.exact:
        return decided(None, wanted, (array,))
    return decided(True in outcomes or (None if None in outcomes else False), wanted, (array,))


def _join(array: Items, separator: Value, node: Node) -> Value:
    text: Value = (Constant("", origin=node),)
    for index, element in enumerate(array.elements):
        text = joined(joined(text, separator, node) if index else text, element, node)
    return text
