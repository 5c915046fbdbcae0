"""What a call's parameters ask for: by contract for the host, by their defaults for a skill."""

from __future__ import annotations

from itertools import combinations

from analyzer.bots import BOT, is_bot
from analyzer.hosts import types
from analyzer.nodes import Parameter, parameters
from analyzer.tree import Node
from analyzer.values.atoms import Closure, Value, kind_of, present, shape_of
from analyzer.values.calls import Call
from analyzer.values.fitting import fits
from analyzer.values.frames import Frame

_BY_DEFAULT: dict[str | None, types.Type] = {
    "number": types.Basic("number"),
    "string": types.Basic("string"),
    "boolean": types.OneOf((types.Basic("boolean"), types.Basic("number"))),
    "array": types.ArrayOf(types.ANY),
    "object": types.TableOf(types.ANY, types.ANY),
}
_MAX_SWAPPABLE = 12


def parameter_of(frame: Frame, call: Call, index: int) -> types.Parameter | None:
    if not isinstance(call.target, Closure):
        return call.expected(index)
    declared = parameters(call.target.node)
    if index >= len(declared) or declared[index].rest:
        return None
    own = declared[index]
    name = own.name or "options"
    shared = frame.inference
    binding = shared.binding(own.target)
    if binding and is_bot(shared.program, shared.entries[own.target.source], binding):
        return types.Parameter(name, BOT)
    default = own.default.text if own.default else None
    return types.Parameter(name, _judged_type(frame, own), True, default)


def _judged_type(frame: Frame, parameter: Parameter) -> types.Type:
    if parameter.default is None:
        return types.ANY
    value = frame.inference.base.value(parameter.default)
    kind = kind_of(value[0]) if len(value) == 1 and shape_of(value[0]) is None else None
    if kind not in _BY_DEFAULT or _takes_other_kinds(frame, parameter, kind):
        return types.ANY
    return _BY_DEFAULT[kind]


def _takes_other_kinds(frame: Frame, parameter: Parameter, kind: str | None) -> bool:
    """Whether the function has a use for an argument that is unlike the default."""
    binding = frame.inference.binding(parameter.target)
    reads = [use.node for use in binding.references if use.reads] if binding else []
    probes = [test for read in reads if (test := _probe(read))]
    if any("typeof" not in test.text or f"{kind}" not in test.text for test in probes):
        return True
    return any(_is_converted(read) or _follows_denial(frame, read, probes) for read in reads)


def _probe(read: Node) -> Node | None:
    """The test, if the read is one that asks what kind of thing the parameter is."""
    parent = read.parent
    if parent is None or parent.parent is None:
        return None
    if "typeof" in parent.tokens:
        return parent.parent
    is_array_test = parent.type == "arguments" and parent.parent.children[0].text == "Array.isArray"
    return parent if is_array_test or "instanceof" in parent.tokens else None


def _callee_given(read: Node) -> str:
    call = read.parent.parent if read.parent and read.parent.type == "arguments" else None
    return call.children[0].text if call else ""


def _is_converted(read: Node) -> bool:
    return _callee_given(read) in ("String", "[].concat")


def _follows_denial(frame: Frame, read: Node, probes: list[Node]) -> bool:
    """The read comes where `typeof` has found another kind, and does more than coerce it."""
    if _callee_given(read) in ("Boolean", "Number", "parseInt") or _probe(read):
        return False
    if read.parent is not None and read.parent.type == "template_substitution":
        return False
    return any(
        test in probes and outcome == test.tokens[0].startswith("!")
        for test, outcome in frame.inference.control.conditions(read)
    )


def misfits(frame: Frame, value: Value, expected: types.Type) -> bool:
    atoms = present(value)
    return bool(atoms) and all(fits(frame.host, atom, expected) is False for atom in atoms)


def swapped(frame: Frame, call: Call) -> tuple[int, int] | None:
    """Two parameters whose arguments each belong to the other."""
    if not 2 <= len(call.arguments) <= _MAX_SWAPPABLE:
        return None
    slots = [
        (index, argument, parameter)
        for index, argument in enumerate(call.arguments, call.lacks_bot)
        if (parameter := parameter_of(frame, call, index))
    ]
    wrong = {i for i, argument, own in slots if misfits(frame, frame.value(argument), own.type)}
    if not wrong and not isinstance(call.target, Closure):
        return None
    for (i, first, one), (j, second, other) in combinations(slots, 2):
        if isinstance(call.target, Closure) and (first.text, second.text) == (other.name, one.name):
            return i, j
        if (i in wrong or j in wrong) and all(
            _belongs(frame, argument, there.type, index in wrong or here.type == types.ANY)
            for index, argument, here, there in ((i, first, one, other), (j, second, other, one))
        ):
            return i, j
    return None


def _belongs(frame: Frame, argument: Node, there: types.Type, is_out_of_place: bool) -> bool:
    atoms = present(frame.value(argument))
    if not is_out_of_place or not atoms:
        return False
    return there == types.ANY or all(fits(frame.host, atom, there) for atom in atoms)
