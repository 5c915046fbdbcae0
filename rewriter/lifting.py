"""Replaces the helpers that several skills declare for themselves with one function."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from analyzer.edits import Edit
from analyzer.nodes import arguments
from analyzer.scopes import Binding
from rewriter.matching.helpers import Helper, helpers_of, lifted_signature, signature
from rewriter.matching.outline import Outline, is_offered
from rewriter.naming.descriptions import describe_copies
from rewriter.naming.functions import is_free
from rewriter.naming.words import commonest
from rewriter.placing import may_be_called
from rewriter.proposals import BEHAVIORAL, SUBSKILL, Candidate, Draft, Place, Proposal
from rewriter.survey import Survey
from rewriter.writing.changes import new_function
from rewriter.writing.comments import comments_in, span_of
from rewriter.writing.functions import chosen
from rewriter.writing.layout import removal

_LEAST_GAIN = 12


def liftings(survey: Survey) -> list[Candidate]:
    found = []
    for helpers in _groups(survey).values():
        gain = _gain(helpers) - helpers[0].outline.size([helpers[0].statement])
        if gain >= _LEAST_GAIN and len({helper.outline for helper in helpers}) > 1:
            found.append(Candidate(gain, partial(_lift, survey, helpers)))
    return sorted(found, key=lambda each: -each.gain)


def redundant_helpers(survey: Survey) -> Iterator[Candidate]:
    """The candidates that replace a private helper with a skill that has the same code."""
    groups = _groups(survey)
    for outline, function in survey.functions() if groups else ():
        program = survey.program
        if is_offered(program, outline, function) and may_be_called(program, outline, function):
            helpers = [
                helper
                for helper in groups.get(signature(outline, function), ())
                if _can_call(helper, function.name)
                and not survey.reaches(outline.name, helper.outline.name)
            ]
            if _gain(helpers) > 0:
                yield Candidate(_gain(helpers), partial(_drop, helpers, outline, function))


def _groups(survey: Survey) -> dict[object, list[Helper]]:
    groups: dict[object, list[Helper]] = {}
    for outline in survey.outlines.values():
        for helper in helpers_of(outline).values():
            if (
                isinstance(helper, Helper)
                and (key := lifted_signature(helper))
                and survey.may_change(outline.name, [helper.statement, *helper.calls])
                and survey.may_move(outline.name, helper.global_names)
            ):
                groups.setdefault(key, []).append(helper)
    return groups


def _gain(helpers: Sequence[Helper]) -> int:
    return sum(
        each.outline.size([each.statement]) - 2 * len(each.closed_over) * len(each.calls)
        for each in helpers
    )


def _lift(survey: Survey, helpers: list[Helper]) -> Proposal | None:
    def fits(name: str) -> bool:
        return is_free(survey.program, name) and all(_can_call(each, name) for each in helpers)

    names = commonest(helper.binding.name for helper in helpers)
    # A variant of a helper that is already lifted would be a near copy of it.
    if any(each.id == f"lift-{name}" for each in survey.plan for name in names):
        return None
    if (own := next(filter(fits, names), None)) is None:
        return None
    # Copy the helper with the fewest comments, as a comment may be true of that copy alone.
    model = min(helpers, key=lambda each: (_comments(each), each.binding.name != own))
    callers = tuple(helper.outline.name for helper in helpers)
    draft = Draft(own, describe_copies([h.statement for h in helpers]), model.code(own), callers)
    if (named := chosen(survey, f"lift-{own}", draft, fits)) is None:
        return None
    name, description = named
    added = new_function(name, model.code(name), description, survey.program.library[callers[0]])
    edits = tuple(_edits(helpers, name))
    return Proposal(f"lift-{own}", SUBSKILL, f"Lift {name} out of", _at(helpers), edits, added)


def _drop(helpers: list[Helper], home: Outline, function: Binding) -> Proposal:
    name, edits = function.name, tuple(_edits(helpers, function.name))
    title = f"Call {name} in place of its copy in"
    return Proposal(f"reuse-{name}", BEHAVIORAL, title, _at(helpers), edits, uses=(home.name,))


def _can_call(helper: Helper, name: str) -> bool:
    outline = helper.outline
    for call in helper.calls:
        scope = outline.scopes.scope_at(call)
        hiding = scope.lookup(name)
        if hiding and hiding is not helper.binding and outline.terms.local(hiding.declarations[0]):
            return False
        if scope.lookup("bot") is not helper.binding.scope.lookup("bot"):
            return False
    # Once the helper is gone, whatever it hid comes into view.
    return not any(s.bindings.get(name) for s in list(helper.binding.scope.chain())[1:-1])


def _edits(helpers: list[Helper], name: str) -> Iterator[tuple[str, Edit]]:
    for helper in helpers:
        outline, added = helper.outline, ", ".join(helper.closed_over)
        span = span_of(helper.statement, helper.statement)
        yield outline.name, removal(outline.source, *span)
        for call in helper.calls:
            first = next(iter(arguments(call)), None)
            start, end = call["function"].start, call["arguments"].start + 1
            passed = f"{added}, " if first and added else added
            gap = outline.source.data[end : first.start].decode() if first else ""
            yield outline.name, Edit(start, end + len(gap.encode()), f"{name}({gap}{passed}")


def _comments(helper: Helper) -> int:
    return len(comments_in(helper.outline.source, helper.statement.start, helper.statement.end))


def _at(helpers: list[Helper]) -> tuple[Place, ...]:
    return tuple(Place(helper.outline.name, (helper.statement,)) for helper in helpers)
