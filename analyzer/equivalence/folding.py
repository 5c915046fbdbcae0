"""JavaScript's operators and string methods, brought to one normal form."""

from __future__ import annotations

import operator as python
from collections.abc import Callable, Sequence

from analyzer.equivalence.values import (
    ANYTHING,
    NULL,
    UNDEFINED,
    Constant,
    Term,
    UnknownError,
    Value,
    boolean,
    is_primitive,
    number,
    string,
)

_LONGEST_TEXT = 100_000
_ARITHMETIC = {"+": python.add, "-": python.sub, "*": python.mul, "/": python.truediv}
_ORDER = {"<": python.lt, "<=": python.le, ">": python.gt, ">=": python.ge}
_WITHOUT_CONVERSION = frozenset({"!", "===", "typeof", "nullish", "default"})
_STRING_METHODS: dict[tuple[str, ...], Callable[..., str | bool]] = {
    ("toUpperCase",): str.upper,
    ("toLowerCase",): str.lower,
    ("startsWith", "string"): str.startswith,
    ("endsWith", "string"): str.endswith,
    ("includes", "string"): str.__contains__,
    ("replace", "string", "string"): lambda text, old, new: text.replace(old, new, 1),
    ("replaceAll", "string", "string"): str.replace,
    ("charAt", "number"): lambda text, index: text[int(index) : int(index) + 1],
    ("slice", "number"): lambda text, start: text[int(start) :],
}


def fold(operator: str, operands: Sequence[Value]) -> Value | None:
    """An operator's result. None if it may look into an object, so that its timing matters."""
    constants = [each for each in operands if isinstance(each, Constant)]
    if len(constants) == len(operands) and (result := _of_constants(operator, constants)):
        return result
    if operator == "join":
        return _joined(operands)
    if operator == "default":
        return _defaulted(*operands)
    if operator in ("text", "added text") and is_primitive(operands[0]):
        return operands[0] if is_text(operands[0]) else Term("text", (operands[0],))
    if operator == "==" and operands[1] in (NULL, UNDEFINED):
        return fold("nullish", operands[:1])
    converts_nothing = all(map(is_primitive, operands)) and operator not in ("in", "instanceof")
    if converts_nothing or operator in _WITHOUT_CONVERSION:
        return Term(operator, tuple(operands))
    return None


def is_text(value: Value) -> bool:
    """Whether the code itself shows it to be a string. The host's types are not trusted so far."""
    if isinstance(value, Constant):
        return value.kind == "string"
    return isinstance(value, Term) and value.operator in ("join", "text")


def text_of(value: Value) -> str | None:
    """What `String(value)` gives, if that is plain to see."""
    if not isinstance(value, Constant):
        return None
    if value.kind != "number":
        return value.text
    amount = float(value.text)
    return str(int(amount)) if amount.is_integer() and abs(amount) < 2**53 else None


def string_member(text: Constant, key: str) -> Value:
    if text.text.isascii() and key in map(str, range(min(len(text.text), 10))):
        return string(text.text[int(key)])
    return Term("string member", (text, string(key)), ANYTHING)


def string_call(method: Value, receiver: Value, given: Sequence[Value]) -> Value | None:
    """The result of a method of a constant string, for ASCII without `$` patterns."""
    if not isinstance(method, Term) or method.operator != "string member":
        return None
    parts = [each for each in (*method.operands, *given) if isinstance(each, Constant)]
    if len(parts) != len(given) + 2 or parts[0] != receiver:
        return None
    function = _STRING_METHODS.get((parts[1].text, *(each.kind for each in parts[2:])))
    texts = [text_of(each) or "" for each in (parts[0], *parts[2:])]
    is_odd = any(not text.isascii() or "$" in text or not 0 < len(text) < 300 for text in texts)
    if function is None or is_odd or any(p.kind == "number" and "-" in p.text for p in parts):
        return None
    result = function(*texts)
    return boolean(result) if isinstance(result, bool) else string(result)


def _of_constants(operator: str, operands: Sequence[Constant]) -> Constant | None:
    first, last = operands[0], operands[-1]
    if operator in ("text", "added text") and (text := text_of(first)) is not None:
        return string(text)
    if operator == "nullish":
        return boolean(first in (NULL, UNDEFINED))
    if operator == "typeof":
        return string("object" if first == NULL else first.kind)
    if first.kind == last.kind == "number":
        return _of_numbers(operator, float(first.text), float(last.text))
    # One character can be spelt in two ways: whole, or as a pair of escaped surrogates.
    if operator == "===" and (first.text + last.text).isascii():
        return boolean(first == last)
    return None


def _of_numbers(operator: str, first: float, last: float) -> Constant | None:
    if operator in _ARITHMETIC and (operator != "/" or last):
        return number(_ARITHMETIC[operator](first, last))
    if operator in _ORDER:
        return boolean(_ORDER[operator](first, last))
    if operator == "===":
        return boolean(first == last)
    return {"unary -": number(-first), "unary +": number(first)}.get(operator)


def _joined(texts: Sequence[Value]) -> Value:
    """Strings end to end, with neighbouring constants as one."""
    parts: list[Value] = []
    for text in texts:
        is_joined = isinstance(text, Term) and text.operator == "join"
        for part in text.operands if isinstance(text, Term) and is_joined else (text,):
            if parts and isinstance(part, Constant) and isinstance(last := parts[-1], Constant):
                if len(last.text) > _LONGEST_TEXT:
                    raise UnknownError("a string grows too long for a proof")
                parts[-1] = string(last.text + part.text)
            elif part != string(""):
                parts.append(part)
    if all(isinstance(part, Constant) for part in parts):
        return parts[0] if parts else string("")
    return Term("join", tuple(parts))


def _defaulted(value: Value, default: Value) -> Value:
    """The default is a constant other than `undefined`, so a second one changes nothing."""
    if isinstance(value, Constant):
        return default if value == UNDEFINED else value
    if isinstance(value, Term) and value.operator in ("default", "join"):
        return value
    return Term("default", (value, default), ANYTHING)
