"""Replaces the helpers that several skills declare for themselves with one function."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from analyzer.edits import Edit
from analyzer.library import Skill
from analyzer.nodes import arguments, parameters
from analyzer.scopes import Binding
from rewriter.matching.helpers import Helper, helpers_of, lifted_signature, signature
from rewriter.matching.outline import Outline, is_offered
from rewriter.naming.descriptions import describe_copies, some_of
from rewriter.naming.functions import is_free
from rewriter.naming.words import camel, commonest, words
from rewriter.proposals import BEHAVIORAL, SUBSKILL, Candidate, Place, Proposal
from rewriter.survey import Survey
from rewriter.writing.changes import edited, saving, with_function
from rewriter.writing.comments import span_of, wording
from rewriter.writing.layout import removal

_LEAST_GAIN = 12


def liftings(survey: Survey) -> Iterator[Candidate]:
    for helpers in _groups(survey).values():
        gain = _gain(helpers) - helpers[0].outline.size([helpers[0].statement])
        if gain >= _LEAST_GAIN and len({helper.outline for helper in helpers}) > 1:
            yield Candidate(gain, partial(_lift, survey, helpers))


def redundant_helpers(survey: Survey) -> Iterator[Candidate]:
    """Those that say what a skill of the library says."""
    groups = _groups(survey)
    for outline, function in survey.functions() if groups else ():
        if is_offered(survey.program, outline, function):
            helpers = [
                helper
                for helper in groups.get(signature(outline, function), ())
                if _can_call(helper, function.name)
                and not survey.reaches(outline.name, helper.outline.name)
            ]
            if _gain(helpers) > 0:
                yield Candidate(_gain(helpers), partial(_drop, survey, helpers, outline, function))


def _groups(survey: Survey) -> dict[object, list[Helper]]:
    groups: dict[object, list[Helper]] = {}
    for outline in survey.outlines.values():
        for helper in helpers_of(outline).values():
            if (
                isinstance(helper, Helper)
                and (key := lifted_signature(helper))
                and survey.may_move(outline.name, [helper.statement], helper.global_names)
            ):
                groups.setdefault(key, []).append(helper)
    return groups


def _gain(helpers: Sequence[Helper]) -> int:
    return sum(
        each.outline.size([each.statement]) - 2 * len(each.closed_over) * len(each.calls)
        for each in helpers
    )


def _lift(survey: Survey, helpers: list[Helper]) -> Proposal | None:
    program = survey.program
    names = (n for n in _names(helpers) if is_free(program, n))
    name = next((n for n in names if all(_can_call(helper, n) for helper in helpers)), None)
    if name is None:
        return None
    # Of equals, the one with the fewest comments has the fewest that are true of it alone.
    model = min(helpers, key=lambda each: (len(_comments(each)), each.binding.name != name))
    callers = edited(program, _edits(helpers, name))
    function = Skill(
        name, model.code(name), describe_copies([(h.outline, h.statement) for h in helpers], name)
    )
    changes = with_function(program, callers, function)
    if changes is None or saving(program, changes) <= 0:
        return None
    return Proposal(SUBSKILL, f"Lift {name} out of {some_of(callers.names)}", changes, _at(helpers))


def _drop(survey: Survey, helpers: list[Helper], home: Outline, function: Binding) -> Proposal:
    changes = edited(survey.program, _edits(helpers, function.name))
    summary = f"Call {function.name} in {some_of(changes.names)}, in place of a copy"
    return Proposal(BEHAVIORAL, summary, changes, _at(helpers), uses=(home.name,))


def _names(helpers: list[Helper]) -> Iterator[str]:
    names = commonest(helper.binding.name for helper in helpers)
    yield from names
    function = helpers[0].binding.function
    assert function is not None
    for parameter in parameters(function):
        if parameter.name and parameter.name != "bot":
            yield from (camel([n, "by", parameter.name]) for n in names if "by" not in words(n))
    yield from (camel([names[0], "for", helper.outline.name]) for helper in helpers)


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
        span = span_of(outline, helper.statement, helper.statement)
        yield outline.name, removal(outline.source, *span)
        for call in helper.calls:
            yield outline.name, Edit(call["function"].start, call["function"].end, name)
            first = next(iter(arguments(call)), None)
            at = first.start if first else call["arguments"].start + 1
            if added:
                yield outline.name, Edit(at, at, f"{added}, " if first else added)


def _comments(helper: Helper) -> list[str]:
    statement = helper.statement
    return [wording(each) for each in helper.outline.comments(statement.start, statement.end)]


def _at(helpers: list[Helper]) -> tuple[Place, ...]:
    return tuple(Place(helper.outline.name, (helper.statement,)) for helper in helpers)
