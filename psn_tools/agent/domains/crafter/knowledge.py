"""What a language model is told of Crafter, and the frequent failures that rules can explain."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from importlib.resources import files

from bridge.crafter.rules import COLLECT, MAKE, PLACE
from psn_tools.agent.concepts.operators import Issue, IssueType
from psn_tools.agent.domains.crafter import lessons
from sandbox.jobs.goals import Kind
from sandbox.runs import Call

_FOLDER = files("psn_tools.agent.domains.crafter") / "templates"
# By a part of the primitive's own message.
_REFUSALS: dict[str, tuple[IssueType, str]] = {
    " more ": ("miscounted_resources", "get the missing items first"),
    " nearby": ("missing_precondition", "stand next to the station, or place one, first"),
    " in front": ("placement_or_movement", "face it with moveToward, and check that this is true"),
    " is not one of ": ("api_contract", "pass one of the names that it lists"),
    "the first argument": ("api_contract", "pass `bot` first"),
}


def briefing() -> str:
    return (_FOLDER / "briefing.md").read_text(encoding="utf-8")


def goal_kinds(names: Mapping[Kind, Collection[str]]) -> str:
    listed: dict[str, str] = {kind: ", ".join(each) for kind, each in names.items()}
    return (_FOLDER / "goals.md").read_text(encoding="utf-8").format_map(listed)


def facts() -> Iterator[str]:
    for block, collect in COLLECT.items():
        tool = f" needs {_counts(collect['require'])}," if collect["require"] else ""
        chance = f" {collect['probability']:.0%} of the time" if "probability" in collect else ""
        gives = f"gives {_counts(collect['receive'])}{chance}"
        yield f"Collecting {block}{tool} {gives} and leaves {collect['leaves']}."
    for thing, place in PLACE.items():
        where = " or ".join(place["where"])
        yield f"Placing a {thing} uses {_counts(place['uses'])}, and needs {where} in front."
    for tool, make in MAKE.items():
        stations = " and a ".join(make["nearby"])
        yield f"Making a {tool} uses {_counts(make['uses'])}, next to a {stations}."
    yield from (_FOLDER / "facts.txt").read_text(encoding="utf-8").splitlines()


def diagnose(call: Call) -> Iterator[Issue]:
    primitives = [child for child in call.children if child.kind == "primitive"]
    for child in primitives:
        message = child.error.message if child.error else ""
        for part, (kind, fix) in _REFUSALS.items():
            if part in message:
                yield Issue(kind, 0.8, f"meet what {child.name} needs", message, fix)
    hurt = next(filter(lessons.was_attacked, primitives), None)
    if hurt:
        fix = "allow for enemies"
        yield Issue("missing_check", 0.6, "stay alive", f"it was attacked in {hurt.name}", fix)


def _counts(counts: Mapping[str, int]) -> str:
    return " and ".join(f"{count} {item}" for item, count in counts.items())
