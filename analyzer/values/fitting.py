"""Whether a value will do where a contract asks for a type. None means that nobody can tell."""

from __future__ import annotations

from analyzer.hosts import types
from analyzer.hosts.profile import Host
from analyzer.values.atoms import (
    Api,
    Atom,
    Record,
    Unknown,
    kind_of,
    meaning_of,
    shape_of,
    string_of,
)
from analyzer.values.members import OBJECT_MEMBERS

_FLAGS = ((types.Basic("boolean"),), (types.Basic("boolean"), types.Basic("null")))
_AXES = ("x", "y", "z")
_MEMBERS = {
    "array": """add at clear concat copyWithin delete entries every fill filter find findIndex
        findLast findLastIndex flat flatMap forEach has includes indexOf join keys lastIndexOf
        length map pop push reduce reduceRight reverse shift size slice some sort splice toReversed
        toSorted toSpliced unshift values with""",
    "string": """at charAt charCodeAt codePointAt concat endsWith includes indexOf lastIndexOf
        length localeCompare match matchAll normalize padEnd padStart repeat replace replaceAll
        search slice split startsWith substr substring toLocaleLowerCase toLocaleUpperCase
        toLowerCase toUpperCase trim trimEnd trimLeft trimRight trimStart""",
    "number": "toExponential toFixed toPrecision",
    "boolean": "",
}
STANDARD_MEMBERS = {kind: frozenset(names.split()) for kind, names in _MEMBERS.items()}
"""Sets are inferred as arrays, so their members are listed together."""
_MATH = """E LN10 LN2 LOG10E LOG2E PI SQRT1_2 SQRT2 abs acos acosh asin asinh atan atan2 atanh cbrt
    ceil clz32 cos cosh exp expm1 floor fround hypot imul log log10 log1p log2 max min pow random
    round sign sin sinh sqrt tan tanh trunc"""
_MATH_MEMBERS = frozenset(_MATH.split())
_FUNCTION_MEMBERS = frozenset({"apply", "bind", "call", "name", "prototype"})


def fits(host: Host, atom: Atom, expected: types.Type) -> bool | None:
    """Null, void and promises are left to the rules about them."""
    kind = kind_of(atom)
    if kind is None or kind in ("null", "void", "promise"):
        return None
    if isinstance(expected, types.Instance) and shape_of(atom) == expected.name:
        return True
    if isinstance(expected, types.Basic) and expected.kind != "boolean":
        return _fits(host, atom, kind, expected)
    if types.alternatives(expected) in _FLAGS:
        # The host only tests a flag, so anything will do that may be false as well as true.
        return kind == "boolean" or (False if _is_meant_otherwise(atom) else None)
    outcomes = {_fits(host, atom, kind, option) for option in types.alternatives(expected)}
    return True in outcomes or (None if None in outcomes else False)


def _is_meant_otherwise(atom: Atom) -> bool:
    """Whether a game object or a name is passed for a flag, as in `bot.activateItem(bucket)`."""
    return bool(string_of(atom) or meaning_of(atom)) or shape_of(atom) in (
        "Item",
        "Block",
        "Entity",
    )


def _fits(host: Host, atom: Atom, kind: str, expected: types.Type) -> bool | None:
    match expected:
        case types.Basic("any"):
            return None
        case types.Basic("number", meaning) if meaning and meaning_of(atom):
            return meaning == meaning_of(atom)
        case types.Basic(wanted):
            return kind == wanted
        case types.Choice(values):
            return kind == "string" and (
                None if string_of(atom) is None else string_of(atom) in values
            )
        case types.Instance(name):
            return kind == "object" and _is_instance(host, atom, name)
        case types.ArrayOf():
            return kind == "array"
        case types.TableOf() | types.Options():
            return kind == "object" and shape_of(atom) is None
    return kind == "function" if isinstance(expected, types.Function) else None


def _is_instance(host: Host, atom: Atom, wanted: str) -> bool | None:
    if isinstance(atom, Record):
        is_point = all(axis in atom.fields for axis in _AXES)
        if wanted == "Point":
            return is_point or (False if atom.exact else None)
        return False if is_point and atom.exact else None
    actual, expected = host.types.get(shape_of(atom) or ""), host.types.get(wanted)
    if actual is None or expected is None or actual.name in expected.bases:
        return None
    if wanted == "Point":
        return all(axis in actual.members for axis in _AXES)
    return actual is expected or wanted in actual.bases


def lacks_member(host: Host, atom: Atom, name: str) -> bool:
    shape = host.types.get(shape_of(atom) or "")
    if shape is not None:
        return shape.closed and name not in shape.members and name not in OBJECT_MEMBERS
    if name in OBJECT_MEMBERS:
        return False
    if isinstance(atom, Unknown):
        return atom.path == "Math" and name not in _MATH_MEMBERS
    if isinstance(atom, Api):
        return name not in _FUNCTION_MEMBERS and not _has_statics(host, atom, name)
    if isinstance(atom, Record):
        is_point = atom.exact and set(atom.fields) == set(_AXES)
        return is_point and name not in _AXES and host.member("Vec3", name) is not None
    known = STANDARD_MEMBERS.get(kind_of(atom) or "")
    return known is not None and name not in known


def _has_statics(host: Host, function: Api, name: str) -> bool:
    """Whether a callable module may have this member. It has none of those of its result."""
    result = function.signatures[0].result
    is_of_result = isinstance(result, types.Instance) and host.member(result.name, name)
    return function.name.startswith("require") and not is_of_result
