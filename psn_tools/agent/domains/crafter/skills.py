"""The skills that the symbolic model can write: templates, filled in from the rule tables."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from analyzer.hosts.crafter import CREATURES, VITALS
from bridge.crafter.rules import COLLECT, MAKE, MOST, PLACE
from psn_tools.agent.domains.crafter import facts

_TEMPLATES = Environment(
    loader=PackageLoader("psn_tools.agent.domains.crafter"),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters["js"] = json.dumps


@dataclass(frozen=True)
class Design:
    template: str
    description: str
    values: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Written:
    name: str
    design: str
    code: str
    description: str
    calls: tuple[str, ...]


def skill_for(achievement: str) -> str:
    first, *others = achievement.split("_")
    return first + "".join(word.title() for word in others)


def achievement_for(item: str) -> str:
    return f"make_{item}" if item in MAKE else f"collect_{item}"


def write(design: str, lessons: Collection[str] = (), *, name: str | None = None) -> Written:
    chosen, calls = DESIGNS[design], dict[str, None]()

    def call(skill: str) -> str:
        calls[skill] = None
        return skill

    code = _TEMPLATES.get_template(f"{chosen.template}.js.j2").render(
        chosen.values,
        name=name or design,
        lessons=lessons,
        facts=facts,
        most=MOST,
        creatures=CREATURES,
        call=call,
        achieve=lambda achievement: call(skill_for(achievement)),
        obtain=lambda item: call(skill_for(achievement_for(item))),
    )
    return Written(name or design, design, code, chosen.description, tuple(calls))


def _achievements() -> Iterator[tuple[str, Design]]:
    values: dict[str, Any]
    for item, block in facts.SOURCES.items():
        values = {"item": item, "block": block, "tools": list(COLLECT[block]["require"])}
        if item in VITALS:
            design = Design("drink", f"Finds {block} and drinks its fill.", values)
        else:
            text = f"Collects {block} until it holds `count` {item}, by default one more."
            design = Design("collect", text, values)
        yield f"collect_{item}", design
    for thing, place in PLACE.items():
        values = {"thing": thing, "uses": place["uses"], "grounds": _dry(place["where"])}
        text = f"Places a {thing} next to `centre`, or next to the player."
        yield f"place_{thing}", Design("place", text, values)
    for tool, make in MAKE.items():
        building = sum((Counter(PLACE[each]["uses"]) for each in make["nearby"]), Counter[str]())
        values = {"tool": tool, "uses": make["uses"], "stations": make["nearby"]}
        text = f"Makes a {tool} at a {' and a '.join(make['nearby'])}, with all that it takes."
        yield f"make_{tool}", Design("make", text, values | {"building": building})
    for enemy in facts.ENEMIES:
        values = {"creature": enemy, "strike": "attack"}
        yield f"defeat_{enemy}", Design("hunt", f"Finds a {enemy} and defeats it.", values)
    values = {"creature": facts.PREY, "strike": "eat"}
    yield f"eat_{facts.PREY}", Design("hunt", f"Finds a {facts.PREY} and eats it.", values)
    yield f"eat_{facts.CROP}", Design("harvest", f"Grows a {facts.CROP} and eats its fruit.")
    yield "wake_up", Design("sleep", "Sleeps until it is rested.")


def _dry(grounds: list[str]) -> list[str]:
    return [ground for ground in grounds if ground in facts.GROUNDS]


DESIGNS: Mapping[str, Design] = {
    **{skill_for(achievement): design for achievement, design in _achievements()},
    "reach": Design("reach", "Goes to face a block, a creature or a position, exploring for it."),
    "faceGround": Design("face_ground", "Turns to a free tile of one of these kinds."),
    "findWorkplace": Design("find_workplace", "Gives a known spot next to all these stations."),
    "goToWorkplace": Design("go_to_workplace", "Stands next to all these stations."),
    "fightBack": Design("fight_back", "Strikes the enemies that stand next to the player."),
    "topUp": Design("top_up", "Eats and drinks what is close by, if there is room for it."),
    "fenceIn": Design("fence", "Puts stones on the open sides of a spot."),
    "findNook": Design("find_nook", "Gives three tiles in a row where a shelter can be dug."),
    "digShelter": Design("dig_shelter", "Digs into the rock and walls itself in."),
}
