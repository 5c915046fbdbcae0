"""Which function of a project's modules calls which."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from analyzer.program import Entry, Program
from analyzer.tree import Node
from analyzer.values.atoms import Closure
from analyzer.values.facts import Facts


def calls_in_modules(program: Program) -> dict[str, list[str]]:
    """What each top-level or exported function calls or passes on.

    The rest of a file, such as its listeners and classes, stands under the file's own name.
    """
    names = _function_names(program)
    found: dict[str, dict[str, None]] = {name: {} for name in names.values()}
    for entry in program.entries.values():
        for use, function in _uses(program, entry):
            user = next((names[each] for each in use.ancestors() if each in names), entry.name)
            if function in names and names[function] != user:
                found.setdefault(user, {})[names[function]] = None
    return {name: list(called) for name, called in found.items()}


def _function_names(program: Program) -> dict[Node, str]:
    """An exported function has its name as a skill. A name that is taken twice is `path:name`."""
    skills = program.skills.items()
    names = {skill.main: name for name, skill in skills if skill.is_module and skill.main}
    private = [
        (entry.name, binding.name, binding.function)
        for entry in program.entries.values()
        if entry.is_module
        for binding in entry.scopes.top.bindings.values()
        if binding.function and binding.function not in names
    ]
    taken = Counter([*program.skills, *(name for _, name, _ in private)])
    return names | {f: name if taken[name] == 1 else f"{path}:{name}" for path, name, f in private}


def _uses(program: Program, entry: Entry) -> Iterator[tuple[Node, Node]]:
    facts = Facts.of(program, entry)
    for call in entry.source.of_type("call_expression", "new_expression"):
        listed = call.field("arguments")
        for node in (call.children[0], *(listed.children if listed else ())):
            if node.type in ("identifier", "member_expression"):
                yield from ((node, a.node) for a in facts.value(node) if isinstance(a, Closure))
