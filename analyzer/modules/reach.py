"""Finds the functions of a module that running one of its exports can never call."""

from __future__ import annotations

from analyzer.entries import Entry
from analyzer.nodes import FUNCTIONS, unwrap
from analyzer.program import Program
from analyzer.tree import Node


def out_of_reach(program: Program, skill: Entry) -> list[Node]:
    """Top-level functions that neither the skill nor the code run at loading leads to."""
    if not skill.is_module:
        return []
    return program.memo(
        (out_of_reach, skill.name, skill.export), lambda: _unreached(program, skill)
    )


def code_in_reach(program: Program, skill: Entry) -> list[tuple[str, bytes]]:
    """The text of a module's skill and of all that it imports. If it is the same, so is the run."""
    source, kept, done = skill.source, [], 0
    for function in sorted(out_of_reach(program, skill), key=lambda node: node.start):
        kept.append(source.data[done : function.start])
        done = function.end
    implied = repr(([edit.text for edit in source.erased.implied], source.erased.unrunnable))
    own = b"\0".join([*kept, source.data[done:], implied.encode()])
    imported = program.modules.reached_from([skill])[1:]
    return [(skill.name, own), *((each.name, each.skill.code.encode()) for each in imported)]


def loaded_modules(program: Program) -> set[str]:
    """The modules that running some skill loads."""
    skills = program.skills.values()
    starts = (
        m for each in skills for m in ([each] if each.is_module else program.imported_by(each))
    )
    return {module.name for module in program.modules.reached_from(starts)}


def _unreached(program: Program, skill: Entry) -> list[Node]:
    scopes, interface = skill.scopes, skill.interface
    if "eval" in scopes.free:
        return []
    listed = {unwrap(node) for node in interface.exports.values() if isinstance(node, Node)}
    if _may_call_its_exports(program, skill):
        listed, alive = set(), {skill.main, *(each.main for each in skill.exported_functions)}
    else:
        alive = {skill.main}
    mentions: dict[Node, list[Node]] = {node: [] for node in listed if node.type in FUNCTIONS}
    for binding in scopes.top.bindings.values():
        if binding.function:
            mentions[binding.function] = [
                u.node for u in binding.references if u.node not in listed
            ]
    dead = mentions.keys() - alive
    while revived := {
        function
        for function in dead
        if any(not any(each.contains(use) for each in dead) for use in mentions[function])
    }:
        dead -= revived
    return list(dead)


def _may_call_its_exports(program: Program, skill: Entry) -> bool:
    """Through `this`, `module.exports`, or a module that imports it back."""
    imported = program.modules.reached_from([skill])
    is_circular = any(each in imported for each in program.modules.importers(skill))
    return is_circular or not skill.interface.is_complete or bool(skill.source.of_type("this"))
