"""What the symbolic model can learn from a failure. Each lesson adds a part to one template."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from analyzer.library import HostSettings, Library, Skill
from analyzer.program import Program
from psn_tools.agent.concepts.operators import Issue, IssueType, Known
from psn_tools.agent.domains.crafter import facts, skills
from psn_tools.agent.domains.crafter.curriculum import low_vitals
from sandbox.runs import Call


@dataclass(frozen=True)
class Lesson:
    name: str
    template: str
    helper: str
    """The skill that code calls once it has learned this."""
    applies: Callable[[Call], bool]
    type: IssueType
    evidence: str
    fix: str


def was_attacked(call: Call) -> bool:
    before, after = call.before.vitals, call.after.vitals
    return before["health"] - after["health"] >= facts.BLOW and all(after[v] for v in facts.NEEDS)


def ran_low(call: Call) -> bool:
    return any(call.after.vitals[v] < call.before.vitals[v] for v in low_vitals(call.after.vitals))


def looks_like_a_bug(call: Call) -> bool:
    """Whether a call crashed, was refused by a primitive, or failed without any error."""
    errors = (c.error for c in call.walk() if c.error and (c.error.crash or c.kind == "primitive"))
    return call.error is None or any(error.name != "Interrupted" for error in errors)


def _lost_its_crop(call: Call) -> bool:
    return call.error is not None and call.error.message.endswith("is gone")


LESSONS = (
    Lesson(
        "fight",
        "reach",
        "fightBack",
        was_attacked,
        "missing_check",
        "it walked on while it was being hurt",
        "strike back at an enemy that comes close",
    ),
    Lesson(
        "provide",
        "reach",
        "topUp",
        ran_low,
        "missing_check",
        "a vital sign ran low on the way",
        "eat and drink what lies by the way",
    ),
    Lesson(
        "shelter",
        "sleep",
        "digShelter",
        was_attacked,
        "missing_precondition",
        "it was attacked in its sleep",
        "dig a shelter first, and stay in it until dawn",
    ),
    Lesson(
        "fence",
        "harvest",
        "fenceIn",
        _lost_its_crop,
        "placement_or_movement",
        f"the {facts.CROP} was trampled",
        f"put stones around the {facts.CROP}",
    ),
)


REWRITE = Issue("other", 0.7, "rewrite", "its code departs from the rules", "write it anew")


def issues_of(skill: Known, call: Call) -> Iterator[Issue]:
    if skill.name not in skills.DESIGNS:
        return
    learned, template = learned_by(skill), skills.DESIGNS[skill.name].template
    for lesson in LESSONS:
        if lesson.template == template and lesson.name not in learned and lesson.applies(call):
            yield Issue(lesson.type, 0.9, lesson.name, lesson.evidence, lesson.fix)
    if (
        looks_like_a_bug(call)
        and skills.write(skill.name, learned).code.strip() != skill.code.strip()
    ):
        yield REWRITE


def learned_by(skill: Known) -> set[str]:
    """The lessons that a skill's code shows. The model keeps nothing between requests."""
    program = Program(Library.of([Skill(skill.name, skill.code)], HostSettings("crafter")))
    used = program.entries[skill.name].scopes.free
    return {lesson.name for lesson in LESSONS if lesson.helper in used}
