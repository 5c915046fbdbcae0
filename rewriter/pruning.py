"""Removes the aliases and helpers that nothing calls, when the user asks for that."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from analyzer.nodes import FUNCTION_DECLARATIONS, arguments, parameters, unwrap
from analyzer.program import Definition, Program
from analyzer.scopes import Binding
from analyzer.tree import Node
from rewriter.matching.outline import Outline
from rewriter.naming.words import some_of
from rewriter.proposals import PRUNE, Candidate, Place, Proposal
from rewriter.survey import Survey
from rewriter.writing.comments import span_of
from rewriter.writing.layout import removal


def candidates(survey: Survey) -> list[Candidate]:
    found: list[Candidate] = []
    wanted = {name for proposal in survey.plan for name in proposal.uses}
    for outline in survey.outlines.values():
        root = outline.source.root
        if survey.is_new(outline.name) or outline.name in wanted:
            continue
        if _is_idle_alias(survey.program, outline):
            if survey.may_change(outline.name, [root]):
                found.append(Candidate(outline.size([root]), partial(_remove_alias, outline)))
        elif idle := dict(_idle_helpers(survey, outline)):
            write = partial(_remove_helpers, outline, idle)
            found.append(Candidate(outline.size(idle.values()), write))
    return sorted(found, key=lambda each: -each.gain)


def _is_idle_alias(program: Program, outline: Outline) -> bool:
    main = outline.entry.main
    if main is None or program.library.fixed_keys or len(outline.source.root.children) > 1:
        return False
    call: Node = main["body"]
    while call.type != "call_expression" and len(call.children) == 1 and call.type in _WRAPPERS:
        call = unwrap(call.children[0])
    if call.type != "call_expression":
        return False
    passes_on = [each.text for each in arguments(call)] == [
        f"{'...' * each.rest}{each.name}" for each in parameters(main)
    ]
    is_of_a_skill = isinstance(program.lookup(call["function"].text), Definition)
    names = program.exports(outline.entry)
    return passes_on and is_of_a_skill and not any(_is_wanted(program, outline, n) for n in names)


_WRAPPERS = ("statement_block", "return_statement", "expression_statement", "await_expression")


def _idle_helpers(survey: Survey, outline: Outline) -> Iterator[tuple[str, Node]]:
    removed: list[Node] = []
    for binding in dict.fromkeys(outline.scopes.declared.values()) if outline.functions else ():
        statement = _declaration(binding)
        if statement is None or binding is outline.entry.main_binding:
            continue
        if binding in outline.entry.exported_bindings:
            continue
        is_shared = outline.terms.local(binding.declarations[0]) is None
        if is_shared and _is_wanted(survey.program, outline, binding.name):
            continue
        is_idle = all(statement.contains(use.node) for use in binding.references)
        is_gone = any(outer.contains(statement) for outer in removed)
        if is_idle and not is_gone and survey.may_change(outline.name, [statement]):
            removed.append(statement)
            yield binding.name, statement


def _declaration(binding: Binding) -> Node | None:
    """The statement that declares this function and nothing else."""
    function = binding.function
    if function is None or binding.reassigned or binding.kind == "name":
        return None
    statement = next(n for n in (function, *function.ancestors()) if n.type.endswith("declaration"))
    alone = statement.type in FUNCTION_DECLARATIONS or len(statement.children) == 1
    in_block = statement.parent and statement.parent.type in ("statement_block", "program")
    return statement if alone and in_block else None


def _is_wanted(program: Program, outline: Outline, name: str) -> bool:
    in_helper_files = any(name in helper.scopes.free for helper in program.helpers)
    return in_helper_files or any(other != outline.name for other in program.mentioners(name))


def _remove_alias(outline: Outline) -> Proposal:
    name = outline.name
    title, places = f"Remove the alias {name}, which nothing calls", (Place(name, ()),)
    return Proposal(f"prune-{name}", PRUNE, title, places, removed=(name,), divisible=False)


def _remove_helpers(outline: Outline, idle: dict[str, Node]) -> Proposal:
    name = outline.name
    edits = tuple((name, removal(outline.source, *span_of(each, each))) for each in idle.values())
    title = f"Remove {some_of(idle)}, which nothing calls, from"
    return Proposal(f"prune-{name}", PRUNE, title, (Place(name, tuple(idle.values())),), edits)
