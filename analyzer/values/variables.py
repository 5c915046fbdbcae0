"""The values of names: variables, patterns, parameters and the host's globals."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from analyzer.bots import is_bot
from analyzer.hosts.types import ANY, Instance
from analyzer.nodes import FUNCTIONS, LOOPS, arguments, key_name, operator, property_name
from analyzer.program import Definition, Entry
from analyzer.scopes import Binding
from analyzer.tree import Node
from analyzer.values.atoms import (
    NUMBER,
    OPEN,
    STRING,
    UNKNOWN,
    Atom,
    Closure,
    Hosted,
    Items,
    Nothing,
    Record,
    Unknown,
    Value,
    declared,
    doubted,
    kind_of,
    shape_of,
    union,
    vague,
)
from analyzer.values.callbacks import callback_argument
from analyzer.values.consumers import is_assigned
from analyzer.values.control import Condition
from analyzer.values.holders import THE_BOT, is_unknown, typed
from analyzer.values.imports import imported
from analyzer.values.literals import has_holes, joined
from analyzer.values.members import element_at, elements, entries_of, property_of
from analyzer.values.narrowing import involved, narrowed, needs_narrowing
from analyzer.values.reaching import reaching, writes_of

if TYPE_CHECKING:
    from analyzer.values.frames import Assumption, Frame

MAX_WRITES = 32
_ADDERS = frozenset({"push", "unshift", "add"})
_CHANGERS = frozenset({"splice", "pop", "shift", "sort", "reverse", "fill", "delete", "clear"})


def read(frame: Frame, node: Node) -> Value:
    shared = frame.inference
    entry = shared.entries[node.source]
    meaning = shared.program.resolve(entry, node)
    if not isinstance(meaning, Definition):
        return _global(frame, node.text, entry)
    binding = meaning.binding
    if binding is None or not binding.declarations:
        return UNKNOWN
    if binding.kind == "import":
        return imported(frame, entry.name, entry.interface.imports[binding.name])
    if meaning.entry.is_module and (written := typed(frame, binding.declarations[0])):
        return written
    value = _variable(frame, meaning.entry, binding, node)
    # In a script, the bot comes only from the host or as a parameter.
    is_doubtful = meaning.entry.is_module and is_unknown(value)
    return THE_BOT if is_doubtful and is_bot(shared.program, meaning.entry, binding) else value


def _variable(frame: Frame, entry: Entry, binding: Binding, node: Node) -> Value:
    shared = frame.inference
    if frame.assumption and binding.scope.kind != "entry":
        return _under_assumption(frame, frame.assumption, binding, node)
    if binding.scope.kind == "entry":
        shared.admit(entry)
        return _top_level(frame, entry, binding)
    if binding.kind != "const" and len(writes := writes_of(binding)) > 1:
        return _reassigned(frame, binding, node) if len(writes) <= MAX_WRITES else UNKNOWN
    value = stored(frame, binding, binding.declarations[0])
    if not needs_narrowing(value):
        return value
    return narrowed(frame, binding, value, shared.control.conditions(node))


def _under_assumption(frame: Frame, assumed: Assumption, binding: Binding, use: Node) -> Value:
    """A variable's value while another is assumed. Only what derives from that is redone."""
    if binding is assumed.binding:
        return assumed.value
    first = binding.declarations[0]
    if not binding.reassigned and assumed.binding in involved(frame.inference, first):
        return stored(frame, binding, first)
    return UNKNOWN if binding.reassigned else assumed.outer.value(use)


def _global(frame: Frame, name: str, user: Entry) -> Value:
    known, host = frame.inference.host_values, frame.host
    key = ("module" if user.is_module else "", name)
    if key not in known:
        declaration = (host.module_globals if user.is_module else host.globals).get(name)
        if declaration is None and name in host.imports and not user.is_module:
            return imported(frame, "", host.imports[name])
        if declaration is None or declaration.type == ANY:
            known[key] = NUMBER if name in ("Infinity", "NaN") else (Unknown(path=name),)
        else:
            known[key] = declared(declaration, name)
    return known[key]


def _top_level(frame: Frame, entry: Entry, binding: Binding) -> Value:
    """The value of a top-level variable, which other code may assign or change at any time."""
    base = frame.inference.base
    if writes := [use.node for use in binding.references if use.writes]:
        given = (atom for each in writes[:MAX_WRITES] for atom in stored(base, binding, each))
        return THE_BOT if entry.is_module and "Bot" in map(shape_of, given) else UNKNOWN
    value = stored(base, binding, binding.declarations[-1])
    if binding in entry.exported_bindings:
        value = tuple(_loosened(atom, ()) for atom in value)
    is_fixed = binding.kind == "const" or binding.function is not None
    return value if is_fixed else value + UNKNOWN


def _reassigned(frame: Frame, binding: Binding, use: Node) -> Value:
    shared = frame.inference
    if use not in shared.reaching:
        shared.reaching[use] = reaching(shared.control, binding, use)
    values = []
    for write, passed in shared.reaching[use].items():
        if not frame.reaches(write) or any(_ruled_out(frame, each) for each in passed):
            continue
        value = stored(frame, binding, write)
        if needs_narrowing(value):
            since = (each for each in shared.control.conditions(use) if _follows(each.test, write))
            value = narrowed(frame, binding, value, (*passed, *since))
        values.append(value)
    return union(values)


def _ruled_out(frame: Frame, condition: Condition) -> bool:
    return bool(frame.arguments) and frame.holds(condition) is False


def _follows(test: Node, write: Node) -> bool:
    if test.index > write.index:
        return True
    return any(loop.type in LOOPS and loop.contains(write) for loop in test.ancestors())


def stored(frame: Frame, binding: Binding, write: Node) -> Value:
    """What one assignment or declaration puts in a variable, allowing for later changes to it."""
    return frame.remember(write, lambda: _as_changed(frame, binding, assigned(frame, write)))


def _as_changed(frame: Frame, binding: Binding, value: Value) -> Value:
    if not any(isinstance(atom, Items | Record) or _has_parts(atom) for atom in value):
        return value
    changes = [change for use in binding.references if (change := _change(use.node))]
    if not changes:
        return value
    added = tuple(
        frame.value(argument)
        for change in changes
        if change.type == "call_expression" and property_name(change["function"]) in _ADDERS
        for argument in arguments(change)
    )
    return tuple(_loosened(atom, added) for atom in value)


def _has_parts(atom: Atom) -> bool:
    return isinstance(atom, Hosted) and bool(atom.parts)


def _change(use: Node) -> Node | None:
    """The expression that changes the object in this variable."""
    node = use
    while node.role == "object" and node.parent is not None:
        node = node.parent
    parent = node.parent
    if parent is None:
        return None
    if node is use:
        is_target = parent.type == "arguments" and parent.children[0] is use
        call = parent.parent if is_target else None
        return call if call and call.children[0].text == "Object.assign" else None
    if node.role == "function":
        name = property_name(node)
        return parent if name in _ADDERS or name in _CHANGERS or name == "set" else None
    return parent if is_assigned(node) else None


def _loosened(atom: Atom, added: tuple[Value, ...]) -> Atom:
    if isinstance(atom, Items):
        return replace(atom, elements=(*atom.elements, *added, UNKNOWN), exact=False)
    if isinstance(atom, Record):
        return replace(atom, fields=dict.fromkeys(atom.fields, UNKNOWN), exact=False)
    return replace(atom, parts=()) if isinstance(atom, Hosted) else atom


def assigned(frame: Frame, target: Node) -> Value:
    """The value that flows into an identifier or a pattern."""
    parent = target.parent
    assert parent is not None
    match parent.type:
        case "variable_declarator" | "assignment_expression":
            source = parent.children[-1]
            return (Nothing(),) if source is target else frame.value(source)
        case "formal_parameters" | "arrow_function":
            return _parameter(frame, target, parent)
        case "for_in_statement":
            value = frame.value(parent["right"])
            if "of" in parent.tokens:
                return elements(value)
            return union(key for atom in value for key, _ in entries_of(atom))
        case "augmented_assignment_expression":
            return _augmented(frame, target, parent)
        case "update_expression":
            return NUMBER
        case kind if kind in FUNCTIONS:
            return (Closure(parent),)
    return _unpacked(frame, target, parent)


def _unpacked(frame: Frame, target: Node, pattern: Node) -> Value:
    match pattern.type:
        case "assignment_pattern" | "object_assignment_pattern":
            given = assigned(frame, pattern)
            kept = tuple(a for a in given if not isinstance(a, Nothing) or a.spelling == "null")
            is_needed = kept != given or any(isinstance(atom, Unknown) for atom in given)
            return union((kept, frame.value(pattern["right"]))) if is_needed else given
        case "pair_pattern":
            return assigned(frame, pattern)
        case "object_pattern" if target.type != "rest_pattern":
            name = key_name(target.children[0] if target.children else target)
            return property_of(frame, assigned(frame, pattern), name) if name else UNKNOWN
        case "array_pattern" if not has_holes(pattern):
            return element_at(assigned(frame, pattern), pattern.children.index(target))
    return UNKNOWN


def _augmented(frame: Frame, target: Node, assignment: Node) -> Value:
    sign, right = operator(assignment), frame.value(assignment["right"])
    if sign in ("||=", "&&=", "??="):
        return doubted(frame.value(target)) + right
    if sign != "+=" or all(kind_of(atom) == "number" for atom in right):
        return NUMBER if sign != "+=" else UNKNOWN
    if any(kind_of(atom) == "string" for atom in right):
        return joined(frame.value(target), right, assignment) or STRING
    return vague(UNKNOWN, right)


def _parameter(frame: Frame, target: Node, parent: Node) -> Value:
    is_listed = parent.type == "formal_parameters"
    function = parent.parent if is_listed and parent.parent else parent
    index = parent.children.index(target) if is_listed else 0
    shared = frame.inference
    entry = shared.entries[target.source]
    if (binding := entry.scopes.binding(target)) and is_bot(shared.program, entry, binding):
        return THE_BOT
    if target.text == "mcData" and "McData" in frame.host.types:
        return (Hosted(Instance("McData")),)
    if function in frame.arguments:
        return frame.arguments[function][index]
    return callback_argument(frame, function, index) or OPEN
