"""The values of operators."""

from __future__ import annotations

import operator as python
from collections.abc import Callable
from typing import TYPE_CHECKING

from analyzer.hosts import types
from analyzer.nodes import operator
from analyzer.tree import Node
from analyzer.values.atoms import (
    BOOLEAN,
    MAX_ATOMS,
    NUMBER,
    STRING,
    UNDEFINED,
    UNKNOWN,
    Atom,
    Constant,
    Fraction,
    Hosted,
    Nothing,
    Record,
    Value,
    derived,
    is_open,
    is_truthy,
    kind_of,
    number_of,
    present,
    string_of,
    truth,
    union,
    vague,
)
from analyzer.values.control import JUMPS, statements
from analyzer.values.literals import as_prose, joined
from analyzer.values.members import is_game_name

if TYPE_CHECKING:
    from analyzer.values.frames import Frame

EQUALITIES = frozenset({"==", "===", "!=", "!=="})
_ORDERS = {"<": python.lt, "<=": python.le, ">": python.gt, ">=": python.ge}
_ARITHMETIC = {"+": python.add, "-": python.sub, "*": python.mul, "/": python.truediv}
_TYPEOF = {"array": "object", "promise": "object", "void": "undefined"}
_LARGEST_EXACT = 2**53


def last(frame: Frame, node: Node) -> Value:
    return frame.value(node.children[-1])


def ternary(frame: Frame, node: Node) -> Value:
    test = frame.value(node["condition"])
    outcome = _settled(test)
    if outcome is not None:
        return frame.value(node["consequence" if outcome else "alternative"])
    return vague(union((frame.value(node["consequence"]), frame.value(node["alternative"]))), test)


def _settled(test: Value) -> bool | None:
    """The outcome of a test, if fixed. Tests of host values stay open: the profile may err."""
    return (
        None if any(isinstance(atom, Hosted) and not atom.subject for atom in test) else truth(test)
    )


def decided(outcome: bool | None, *operands: Value) -> Value:
    if outcome is None:
        return vague(BOOLEAN, *operands)
    return derived((Constant(outcome),), *(a for value in operands for a in value if a.via))


def unary(frame: Frame, node: Node) -> Value:
    sign, value = operator(node), frame.value(node["argument"])
    if sign == "!":
        outcome = truth(value)
        return decided(None if outcome is None else not outcome, value)
    if sign == "typeof":
        return vague(union(derived(_typeof(atom), atom) for atom in value), value)
    if sign == "-":
        return _arithmetic("-", (Constant(0),), value, node)
    return {"void": UNDEFINED, "delete": BOOLEAN}.get(sign, NUMBER)


def _typeof(atom: Atom) -> Value:
    if isinstance(atom, Nothing):
        return (Constant("object" if atom.spelling == "null" else "undefined"),)
    kind = kind_of(atom)
    return STRING if kind is None else (Constant(_TYPEOF.get(kind, kind)),)


def binary(frame: Frame, node: Node) -> Value:
    sign, left = operator(node), frame.value(node["left"])
    if sign in ("&&", "||", "??"):
        return _logical(sign, left, lambda: frame.value(node["right"]))
    if sign == "+" and (prose := as_prose(left, node)):
        return prose
    return _combined(frame, sign, left, frame.value(node["right"]), node)


def _logical(sign: str, left: Value, right: Callable[[], Value]) -> Value:
    if sign == "??":
        kept = present(left)
        return left if len(kept) == len(left) and not is_open(left) else union((kept, right()))
    stops = sign == "||"
    if _settled(left) is stops:
        return left
    return union((tuple(atom for atom in left if is_truthy(atom) in (stops, None)), right()))


def _combined(frame: Frame, sign: str, left: Value, right: Value, node: Node) -> Value:
    if sign in EQUALITIES:
        equal = for_all_pairs(left, right, lambda a, b: are_equal(a, b, strict=len(sign) == 3))
        return decided(None if equal is None else equal == (sign[0] == "="), left, right)
    if sign in _ORDERS:
        return decided(for_all_pairs(left, right, lambda a, b: _ordered(sign, a, b)), left, right)
    if sign == "in":
        return decided(for_all_pairs(left, right, lambda a, b: has_key(frame, b, a)), left, right)
    if sign == "instanceof":
        is_plain = all(kind_of(atom) in ("string", "number", "boolean", "null") for atom in left)
        return decided(False if is_plain else None, left)
    if sign == "+" and any(kind_of(atom) == "string" for atom in left + right):
        return joined(left, right, node)
    if sign == "+" and any(kind_of(atom) != "number" for atom in left + right):
        return vague(UNKNOWN, left, right)
    return _arithmetic(sign, left, right, node) if sign in _ARITHMETIC else NUMBER


def for_all_pairs(
    left: Value, right: Value, test: Callable[[Atom, Atom], bool | None]
) -> bool | None:
    outcomes = {test(one, other) for one in left for other in right}
    return outcomes.pop() if len(outcomes) == 1 else None


def are_equal(one: Atom, other: Atom, strict: bool = True) -> bool | None:
    kinds = {kind_of(one), kind_of(other)}
    if None in kinds or "void" in kinds:
        return None
    if isinstance(one, Nothing) and isinstance(other, Nothing):
        if strict and not (one.sure and other.sure):
            return None
        return not strict or one.spelling == other.spelling
    if len(kinds) == 2:
        return False if strict or "null" in kinds else None
    if isinstance(one, Constant) and isinstance(other, Constant):
        return one.value == other.value
    return None


def _ordered(sign: str, one: Atom, other: Atom) -> bool | None:
    if any(isinstance(each, Nothing) and each.spelling == "undefined" for each in (one, other)):
        return False
    left, right = number_of(one), number_of(other)
    return None if left is None or right is None else bool(_ORDERS[sign](left, right))


def has_key(frame: Frame, owner: Atom, key: Atom) -> bool | None:
    name, game = string_of(key), frame.host.game
    if name is None:
        return None
    if isinstance(owner, Record):
        return name in owner.fields or (False if owner.exact else None)
    if game and isinstance(owner, Hosted) and isinstance(owner.type, types.TableOf):
        return is_game_name(game, getattr(owner.type.key, "meaning", None), name)
    return None


def _arithmetic(sign: str, left: Value, right: Value, node: Node) -> Value:
    if len(left) * len(right) > MAX_ATOMS:
        return NUMBER
    return union(_computed(sign, one, other, node) for one in left for other in right)


def _computed(sign: str, one: Atom, other: Atom, node: Node) -> Value:
    left, right = number_of(one), number_of(other)
    if left is not None and right is not None:
        if (sign == "/" and right == 0) or max(abs(left), abs(right)) > _LARGEST_EXACT:
            return NUMBER
        result = float(_ARITHMETIC[sign](left, right))
        number = Constant(int(result) if result.is_integer() else result, origin=node)
        return derived((number,), one, other)
    is_random = isinstance(one, Fraction) != isinstance(other, Fraction)
    if is_random and (left or right or (0 in (left, right) and sign in "+-")):
        return derived((Fraction(_bounds(sign, one, other), origin=node),), one, other)
    return NUMBER


def _bounds(sign: str, one: Atom, other: Atom) -> tuple[float, float] | None:
    """The least and greatest result of arithmetic on a random fraction and a constant."""
    lefts, rights = (a.bounds if isinstance(a, Fraction) else (number_of(a),) for a in (one, other))
    if lefts is None or rights is None or (sign == "/" and isinstance(other, Fraction)):
        return None
    if any(abs(end or 0) > _LARGEST_EXACT for end in (*lefts, *rights)):
        return None
    low, high = sorted(_ARITHMETIC[sign](left, right) for left in lefts for right in rights)
    return (low, high) if high - low < _LARGEST_EXACT else None


def case_taken(frame: Frame, case: Node) -> Value:
    """Whether a `switch` runs the statements of this case, by a match or by falling through."""
    body = case.parent
    assert body is not None and body.parent is not None
    subject = frame.value(body.parent["value"])
    if len(body.children) > MAX_ATOMS:
        return vague(BOOLEAN, subject)
    matches = {
        each: for_all_pairs(subject, frame.value(each["value"]), are_equal)
        for each in body.children
        if each.type == "switch_case"
    }
    by_default = None if None in matches.values() else True not in matches.values()
    outcomes = {matches.get(case, by_default)}
    for earlier in reversed(body.children[: body.children.index(case)]):
        if _ends_in_jump(earlier):
            break
        outcomes.add(matches.get(earlier, by_default))
    return decided(True in outcomes or (None if None in outcomes else False), subject)


def _ends_in_jump(block: Node) -> bool:
    inner = statements(block)
    if inner and inner[-1].type == "statement_block":
        return _ends_in_jump(inner[-1])
    return bool(inner) and inner[-1].type in JUMPS
