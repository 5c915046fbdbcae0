"""Which failures are worth injecting into a run, and which of them a game could bring about."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from random import Random

from analyzer.hosts.profile import Host
from analyzer.hosts.types import Basic, OneOf, PromiseOf, Type
from analyzer.tree import Node
from sandbox.outcomes import CallSite, Outcome
from sandbox.search.goals import Goal
from sandbox.talk import talking_calls
from sandbox.world import Case, Fault

_SEARCHES = ("findBlock", "findBlocks", "nearestEntity")
_LOOKUPS = ("blockAt", "findInventoryItem", "recipesFor", "recipesAll")
_MOST_FAULTS = 5
_SITES_BEFORE = 3


def with_fault(case: Case, fault: Fault) -> Case:
    """The case with one more fault, which wins over an older one for the same call."""
    others = [other for other in case.world.faults if other != fault][: _MOST_FAULTS - 1]
    return replace(case, world=replace(case.world, faults=(fault, *others)))


def faultable(outcome: Outcome) -> list[CallSite]:
    """The calls of a run that may be made to fail. One that is not modelled may not."""
    return [site for site in outcome.sites if site.call not in outcome.unsupported]


def is_realistic(case: Case, host: Host) -> bool:
    """Whether a game could produce the case's faults. A read or a chat never throws there."""
    return all(_can_happen(fault, host) for fault in case.world.faults)


def realistic_faults(site: CallSite, host: Host, *, catches: bool) -> Iterator[Fault]:
    """The faults that a game could produce at a call.

    A throw is tried only if something `catches`.
    """
    nth = site.nth if site.nth > 1 and site.call in host.primitives else None
    faults = [Fault(site.call, "nothing", nth), *[Fault(site.call, "throw", nth)] * catches]
    return (fault for fault in faults if not site.is_check and _can_happen(fault, host))


def any_fault(parent: Outcome, host: Host, random: Random) -> Fault:
    site = random.choice(faultable(parent))
    return _fault_at(site, parent, host, random, throws=random.random() < 0.5)


def fault_toward(
    goal: Goal, parent: Outcome, host: Host, random: Random, *, sure: bool
) -> Fault | None:
    """A fault that may lead this run to the goal. If `sure`, only one that very likely does."""
    decider, nodes = goal.decider, goal.site.node.source.nodes
    own = [site for site in faultable(parent) if site.entry == goal.site.hit[0]]
    within = [site for site in own if decider.contains(nodes[site.node])]
    if goal.needs_a_throw:
        calls = [site for site in within if not site.is_check]
        likely = [site for site in calls if site.call not in talking_calls(host)] or calls
        return (
            _fault_at(random.choice(likely), parent, host, random, throws=True) if likely else None
        )
    if checks := [site for site in within if site.is_check]:
        return _fault_at(random.choice(checks), parent, host, random, throws=False)
    if messages := _messages_tested(goal, sure=sure):
        thrown = [fault for fault in parent.case.world.faults if fault.kind == "throw"]
        return replace(thrown[0], message=random.choice(messages)) if thrown else None
    if sure:
        return None
    before = [s for s in own if s.node < decider.stop and _can_do_nothing(s.call, parent, host)]
    if not before:
        return None
    site = random.choice(before[-_SITES_BEFORE:])
    return _fault_at(site, parent, host, random, throws=random.random() < 0.25)


def _fault_at(
    site: CallSite, parent: Outcome, host: Host, random: Random, *, throws: bool
) -> Fault:
    nth = site.nth if random.random() < 0.7 else None
    if site.is_check:
        return Fault(site.call, "missing", nth)
    does_nothing = not throws and _can_do_nothing(site.call, parent, host)
    return Fault(site.call, "nothing" if does_nothing else "throw", nth)


def _can_do_nothing(call: str, outcome: Outcome, host: Host) -> bool:
    owner, _, method = call.rpartition(".")
    if not owner or method in _SEARCHES or method in _LOOKUPS:
        return call != "bot"
    return call not in talking_calls(host) and any(step.name == call for step in outcome.steps)


def _messages_tested(goal: Goal, *, sure: bool) -> list[str]:
    """For a condition on a caught error: the texts that it looks for, and none at all."""
    decider = goal.decider
    in_catch = any(node.type == "catch_clause" for node in decider.ancestors())
    if not in_catch or "message" not in goal.clues.words:
        return []
    texts = [text for node in decider.walk() for text in _texts_in(node)]
    return texts if sure else [*texts, *texts, *goal.clues.words[:8], ""]


def _texts_in(node: Node) -> list[str]:
    if node.type == "regex_pattern":
        return [part.strip("^$()") for part in node.text.split("|")]
    return [node.text] if node.type == "string_fragment" else []


def is_fault_of_an_action(fault: Fault, host: Host) -> bool:
    """Whether a fault is that of an action. In a game any action can fail, and no read can."""
    owner, _, method = fault.call.partition(".")
    shapes = host.types.values() if owner == "window" else ()
    declared = [host.declaration(fault.call), *(shape.members.get(method) for shape in shapes)]
    if fault.kind == "missing" or not any(each and each.is_action for each in declared):
        return False
    return fault.kind != "nothing" or fault.call in _may_give_nothing(host)


def _can_happen(fault: Fault, host: Host) -> bool:
    if fault.kind == "throw":
        return fault.call in host.primitives or fault.call.endswith(".goto")
    # A search does not fail just once: asked again at the same moment, it gives the same.
    is_in_vain = fault.call.rpartition(".")[2] in _SEARCHES and fault.nth is None
    return fault.kind == "nothing" and (is_in_vain or fault.call in _may_give_nothing(host))


@cache
def _may_give_nothing(host: Host) -> frozenset[str]:
    signatures = ((name, s) for name, each in host.primitives.items() for s in each.signatures)
    return frozenset(name for name, signature in signatures if _can_be_empty(signature.result))


def _can_be_empty(result: Type) -> bool:
    if isinstance(result, PromiseOf):
        return _can_be_empty(result.result)
    if isinstance(result, OneOf):
        return any(map(_can_be_empty, result.options))
    return isinstance(result, Basic) and result.kind != "string"
