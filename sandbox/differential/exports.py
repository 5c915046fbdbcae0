"""The exports that a module has lost or changed. Code outside the project may rely on any."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from analyzer.entries import Entry
from analyzer.modules.interface import Import
from analyzer.modules.resolution import Exported
from analyzer.nodes import FUNCTIONS, key_name, unwrap
from analyzer.program import Program
from analyzer.tree import Node
from sandbox.differential.values import enum_members, literal_of, spelling

_NAMES = ("identifier", "shorthand_property_identifier")


@dataclass(frozen=True)
class ChangedExport:
    module: str
    name: str
    is_lost: bool
    """Whether it is surely gone. Otherwise it is only in doubt."""
    reason: str


def changed_exports(old: Program, new: Program) -> Iterator[ChangedExport]:
    """The exports that are gone, and those whose data differs. Code is left to the runs."""
    for path, before in old.entries.items():
        after = new.entries.get(path)
        if not before.is_module or (after and after.skill.code == before.skill.code):
            continue
        if after and after.source.problems:
            continue
        kept, is_complete = _names(new, after) if after else ([], True)
        for name in _names(old, before)[0]:
            if name not in kept:
                how = "no longer exports" if is_complete else "may no longer export"
                yield ChangedExport(path, name, is_complete, f"it {how} `{name}`")
            elif after and not _is_kept(_exported(old, before, name), _exported(new, after, name)):
                yield ChangedExport(path, name, False, f"the exported `{name}` has changed")


def _names(program: Program, module: Entry) -> tuple[list[str], bool]:
    names, is_complete = program.modules.export_names(module)
    return [*names, *["default"] * bool(module.interface.whole)], is_complete


def _exported(program: Program, module: Entry, name: str) -> Hashable:
    node = module.interface.exports.get(name, module.interface.whole)
    if isinstance(node, Node):
        return _data(program, module, node, frozenset())
    itself = Import(f"./{module.name.rpartition('/')[2]}", name)
    return _imported(program, module, itself, frozenset())


def _is_kept(before: Hashable, after: Hashable) -> bool:
    """A class may gain members. Other data must be the same."""
    if isinstance(before, frozenset) and isinstance(after, frozenset):
        return before <= after
    return before == after


def _imported(program: Program, module: Entry, wanted: Import, within: frozenset[Node]) -> Hashable:
    found = program.modules.follow(module.name, wanted)
    if isinstance(found, Exported):
        return _data(program, found.entry, found.node, within) if found.node else found.entry.name
    return found


def _data(program: Program, module: Entry, node: Node, within: frozenset[Node]) -> Hashable:
    """A key that is equal for expressions that spell the same data, through whatever names."""
    node = unwrap(node)
    if node in within or node.type in FUNCTIONS or literal_of(node):
        return spelling(node)
    within |= {node}
    if node.type in _NAMES and (binding := module.scopes.binding(node)):
        if binding.kind == "import":
            return _imported(program, module, module.interface.imports[binding.name], within)
        value = binding.initializer
        return _data(program, module, value, within) if value else node.text
    if node.type in ("class", "class_declaration"):
        return _class(program, module, node, within)
    if node.type == "object":
        return tuple(_member(program, module, each, within) for each in node.children)
    parts = tuple(_data(program, module, each, within) for each in node.children)
    return (tuple(token for token in node.tokens if token != ","), parts) if parts else node.text


def _class(program: Program, module: Entry, node: Node, within: frozenset[Node]) -> Hashable:
    """The public members of a class or an enum."""
    name = node.field("name")
    members = (_member(program, module, each, within) for each in node["body"].children)
    listed = (each[1:] for each in enum_members(module) if name and each[0] == name.text)
    return frozenset((*(each for each in members if not each[0].startswith("#")), *listed))


def _member(
    program: Program, module: Entry, node: Node, within: frozenset[Node]
) -> tuple[str, Hashable]:
    key = node.field("key") or node.field("name") or node.field("property") or node
    value = _data(program, module, node.field("value") or node, within)
    return ("..." if node.type == "spread_element" else key_name(key) or key.text), value
