"""What an edit does to the rest of the library just by being loaded beside it."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.entries import Entry
from analyzer.findings import Finding
from analyzer.nodes import FUNCTIONS, arguments, enclosing_function, parameters, same_code
from analyzer.program import Definition, Program
from analyzer.scopes import Binding
from analyzer.tree import Node
from psn_tools.gate.change import Change
from psn_tools.gate.objections import at_node

NEW_DEPENDENCE = "uses-other-file"


def check_dependences(change: Change) -> Iterator[Finding]:
    """Refuses a new dependence between files that may be loaded one at a time."""
    new, why = change.new, change.new.host.linker.why_apart
    names = (*(entry.name for entry in change.edited), *change.callers) if why else ()
    for entry in (new.entries[name] for name in names):
        for use in new.outward_references(entry):
            meaning = new.resolve(entry, use.node)
            if not isinstance(meaning, Definition) or meaning.entry in (entry, *new.helpers):
                continue
            if use.binding is None or not _interchangeable(use.binding, meaning.binding):
                how = "is also declared" if use.binding else "is declared"
                message = f"`{use.name}` {how} in the file of `{meaning.entry.name}`, but {why}"
                yield at_node(entry, use.node, NEW_DEPENDENCE, message)


def check_replacements(change: Change) -> Iterator[Finding]:
    """Refuses a newly declared name that already belongs to something else."""
    for entry in change.edited:
        old = change.old.entries.get(entry.name)
        own = change.old.exports(old) if old else {}
        for name, binding in change.new.exports(entry).items():
            if binding and name not in own and (clash := _clash(change.new, entry, name, binding)):
                yield at_node(entry, binding.declarations[0], "replaces-function", clash)


def _clash(program: Program, entry: Entry, name: str, binding: Binding) -> str | None:
    meaning = program.lookup(name)
    if not isinstance(meaning, Definition) or meaning.entry in program.helpers:
        return f"`{name}` is the host's own; call it without declaring it, or choose another name"
    for other in program.declarers(name):
        theirs = program.exports(other)[name]
        if other is not entry and not _interchangeable(binding, theirs):
            return (
                f"`{name}` would clash with the one in the skill `{other.name}`; "
                "call that one without declaring it, or choose another name"
            )
    return None


def _interchangeable(ours: Binding, theirs: Binding | None) -> bool:
    """Whether two declarations of a name can stand together. Two equal `const`s cannot."""
    if theirs is None or not {ours.kind, theirs.kind} <= {"function", "var"}:
        return False
    one, other = ours.initializer, theirs.initializer
    return one is not None and other is not None and same_code(one, other)


def check_load_time_actions(change: Change) -> Iterator[Finding]:
    """Refuses new actions at load time. Code outside a function runs before every skill of the
    library, in every step.

    A module runs only when it is imported, and a comparison sees what it does then.
    """
    for entry in (each for each in change.edited if not each.is_module):
        old = change.old.entries.get(entry.name)
        known = {node.text for node in _load_time_actions(old)} if old else set()
        for node in _load_time_actions(entry):
            if node.text not in known:
                message = "this runs whenever the library is loaded; move it into the function"
                yield at_node(entry, node, "top-level-code", message)


def _load_time_actions(entry: Entry) -> Iterator[Node]:
    for statement in entry.source.root.children:
        if statement.type in FUNCTIONS or statement.type == "empty_statement":
            continue
        if statement.type.endswith("declaration"):
            waits = (node for node in statement.walk() if node.type == "await_expression")
            yield from (node for node in waits if enclosing_function(node) is None)
        elif statement.type != "expression_statement" or statement.children[0].type != "string":
            yield statement


def check_signatures(change: Change) -> Iterator[Finding]:
    """Refuses an edit after which an unedited call's argument lands in another parameter."""
    for name in change.callers:
        caller = change.new.entries[name]
        for use in change.new.outward_references(caller):
            call = use.node.parent
            if call is None or use.node.role != "function":
                continue
            old, new = (_function(program, use.name) for program in (change.old, change.new))
            if old and new and old is not new and (moved := _moved(old, new, call)):
                yield at_node(caller, call, "changed-signature", _advice(use.name, moved, old))


def _function(program: Program, name: str) -> Node | None:
    meaning = program.lookup(name)
    binding = meaning.binding if isinstance(meaning, Definition) else None
    return binding.function if binding else None


def _moved(old: Node, new: Node, call: Node) -> str | None:
    """The first parameter that the call passes and whose place has changed hands."""
    before, after = ([parameter.name for parameter in parameters(f)] for f in (old, new))
    for place, name in enumerate(before[: len(arguments(call))]):
        now = after[place] if place < len(after) else None
        if name and now != name and (name in after or (now and now in before)):
            return name
    return None


def _advice(function: str, parameter: str, old: Node) -> str:
    signature = ", ".join(each.node.text for each in parameters(old))
    return (
        f"this call passes `{parameter}` in a place where the edited `{function}` no longer takes "
        f"it; keep `{function}({signature})`, and add new parameters last, with defaults"
    )
