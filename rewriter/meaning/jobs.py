"""Whether a run of statements is one job, and which. Only a job is given a function and a name.

read      const held = bot.inventory.count(…);
ensure    const held = bot.inventory.count(…); if (held < 2) await craftItem(bot, "stick", 1);
act       const spot = …; await placeItem(bot, "furnace", spot); await smeltItem(…);
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from analyzer.nodes import unwrap
from analyzer.scopes import Binding
from analyzer.tree import Node
from rewriter.flow.purity import declares_constant
from rewriter.matching.fragments import LONGEST_JOB, Fragment
from rewriter.meaning.deeds import Deed
from rewriter.meaning.steps import Step, step_of

_STATIONS = {"crafts": ("crafting_table", "table"), "smelts": ("furnace",)}
"""The block that must stand nearby for each verb."""
_MOST_STEPS = 2


@dataclass(frozen=True)
class Job:
    steps: tuple[Step, ...]
    """The last step is the job's purpose, and any before it prepares for that."""
    looks_first: bool = False
    """Whether the job searches the world before it acts."""

    @property
    def kind(self) -> Literal["read", "ensure", "act"]:
        last = self.steps[-1]
        return "ensure" if last.tops_up else "act" if last.deed.effect == "acts" else "read"

    @property
    def subject(self) -> Deed:
        """The deed whose things the job is about."""
        subjects = [step.subject for step in self.steps]
        return next((each for each in reversed(subjects) if each.things), subjects[-1])

    @property
    def form(self) -> tuple[object, ...]:
        """A key that is equal for jobs that differ at most in their things."""
        last = self.steps[-1]
        verbs = () if last.tops_up else tuple(step.deed.verb for step in self.steps)
        return self.kind, verbs, self.subject.sort


def job_of(fragment: Fragment) -> Job | None:
    return fragment.outline.program.memo((Job, fragment), lambda: _job(fragment))


def _job(fragment: Fragment) -> Job | None:
    """The fragment's job, if it is one. A job may end with a message, but not start with one."""
    outline, statements = fragment.outline, list(fragment.statements)
    if len(statements) > LONGEST_JOB or outline.is_message(statements[0]):
        return None
    if outline.is_message(statements[-1]):
        statements.pop()
    acting = [each for each in statements if outline.deeds.effect(each) == "acts"]
    if not acting:
        return _reading(fragment)
    if acting[-1] is not statements[-1] or len(acting) > _MOST_STEPS:
        return None
    steps = [step for each in acting if (step := step_of(outline, each))]
    if len(steps) < len(acting) or not all(_serves(*pair) for pair in pairwise(steps)):
        return None
    if not all(fragment.contains(step.test.node) for step in steps if step.test):
        return None
    preparing = [each for each in statements if each not in acting and not outline.is_message(each)]
    last = steps[-1]
    is_bare_call = len(steps) == 1 and not (preparing or last.test or last.deed.verb == "explores")
    if is_bare_call or not _all_serve(fragment, preparing, acting, steps):
        return None
    looks = (deed for each in preparing for deed in outline.deeds.within(each))
    return Job(tuple(steps), any(deed.verb == "finds" and deed.sort != "item" for deed in looks))


def _reading(fragment: Fragment) -> Job | None:
    first, *others = fragment.statements
    if others or len(first.children) != 1:
        return None
    if first.type == "return_statement" and fragment.is_whole_function:
        value: Node | None = first.children[0]
    else:
        value = first.children[0].field("value") if first.type == "lexical_declaration" else None
    deed = next(iter(fragment.outline.deeds.within(first)), None)
    if not value or not deed or deed.node is not unwrap(value) or deed.inner:
        return None
    return Job((Step(deed),)) if deed.verb in ("counts", "finds") and deed.things else None


def _serves(step: Step, following: Step) -> bool:
    """Whether the first step sets up the next. Getting a supply is a job of its own."""
    verb = following.deed.verb
    if step.test or following.test:
        return False
    if step.deed.verb == "places":
        return any(name in _STATIONS.get(verb or "", ()) for name in step.subject.names)
    return (step.deed.verb, verb) == ("equips", "eats")


def _all_serve(
    fragment: Fragment, preparing: list[Node], acting: list[Node], steps: list[Step]
) -> bool:
    """Whether each preparing statement computes an action's input, or exits if that is lacking."""
    outline = fragment.outline
    about = {name for step in steps for name in step.subject.names}
    needed = {binding for each in acting for binding, _ in _locals(fragment, each)}
    guards = []
    for statement in reversed(preparing):
        mentions = list(_locals(fragment, statement))
        sets = {binding for binding, writes in mentions if writes}
        names = {name for deed in outline.deeds.within(statement) for name in deed.names}
        if not sets:
            guards.append((statement, {binding for binding, _ in mentions}, names))
        elif sets & needed or (names and names <= about and _is_used(fragment, sets)):
            needed.update(binding for binding, _ in mentions)
        elif not (declares_constant(statement) and _is_used(fragment, sets)):
            return False
    return all(
        _is_guard(guard) and (tested & needed or (names and names <= about))
        for guard, tested, names in guards
    )


def _is_guard(statement: Node) -> bool:
    exits = (node.type in ("return_statement", "throw_statement") for node in statement.walk())
    return statement.type == "if_statement" and any(exits)


def _is_used(fragment: Fragment, bindings: set[Binding]) -> bool:
    return any(use.binding in bindings for use in fragment.references)


def _locals(fragment: Fragment, statement: Node) -> Iterator[tuple[Binding, bool]]:
    """The fragment's own variables in a statement, and whether it gives each a value."""
    scopes = fragment.outline.scopes
    for node in statement.walk():
        if (binding := scopes.binding(node)) and fragment.declares(binding):
            use = scopes.references.get(node)
            yield binding, use.writes if use else binding.kind != "parameter"
