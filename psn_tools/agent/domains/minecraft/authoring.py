"""Writes the JavaScript for a way to an item, on top of the skills that there already are."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import count

from jinja2 import Environment, PackageLoader, StrictUndefined

from analyzer.game.data import GameData
from psn_tools.agent.concepts.conditions import Condition, Effect, Precondition
from psn_tools.agent.concepts.contracts import Contract, Parameter
from psn_tools.agent.concepts.operators import Known
from psn_tools.agent.domains.minecraft.supply import Supply
from psn_tools.agent.domains.minecraft.ways import Ingredient, Way
from sandbox.search.vocabulary import WORN

_SURFACE, _ORE_DEPTH = 64, 8
_ATTEMPTS = 6


@dataclass(frozen=True)
class _Fetch:
    item: str
    variable: str
    amount: str
    skill: str


class Author:
    """Writes skills for items. `written` collects them, each after those that it calls."""

    def __init__(
        self,
        game: GameData,
        in_sight: Collection[str],
        catalogue: Iterable[Known],
        taken: Iterable[str],
    ) -> None:
        self._game = game
        self._makers = {item: skill for skill in catalogue if (item := _self_reliant_for(skill))}
        self._taken = set(taken)
        self.supply = Supply(game, in_sight, self._makers)
        self.written: list[Known] = []

    def write(self, way: Way, name: str | None = None, caution: int = 0) -> Known:
        children = [self._child(each.item) for each in self._stock(way)]
        name = name or self._free_name(way.method, way.item)
        skill = Known(name, describe(way), _contract(way, children), self.code(way, name, caution))
        self._makers[way.item] = skill
        self.written.append(skill)
        return skill

    def code(self, way: Way, name: str, caution: int) -> str:
        """The code for a way. More `caution` makes it search longer and get some to spare."""
        supplies = [
            _Fetch(
                each.item,
                f"missing{_pascal(each.item)}",
                _amount(each, way, caution),
                self._child(each.item).name,
            )
            for each in self._stock(way)
        ]
        return _render(
            way.method,
            name=name,
            way=way,
            supplies=supplies,
            attempts=round(_ATTEMPTS * (1 + caution) / way.luck),
            height=_ORE_DEPTH if any("pickaxe" in tool for tool in way.tools) else _SURFACE,
        )

    def arrange(self, goal: Condition) -> Known:
        """A skill that equips, places or finds something. The planner sees to having the item."""
        thing, game = goal.names[0], self._game
        is_made = goal.kind == "equipment" or thing in game.recipes
        verb = "equip" if goal.kind == "equipment" else "place" if is_made else "find"
        name = self._free_name(verb, thing)
        is_buried = thing in game.blocks and bool(game.blocks[thing].tools)
        code = _render(
            verb,
            name=name,
            thing=thing,
            slot="off-hand" if thing == "shield" else WORN.get(thing.rpartition("_")[2], "hand"),
            is_mob=thing not in game.blocks,
            attempts=2 * _ATTEMPTS,
            height=_ORE_DEPTH if is_buried else _SURFACE,
        )
        needs = (Precondition((thing,), consumed=verb == "place"),) if is_made else ()
        contract = Contract(preconditions=needs, effects=(Effect((thing,), 1, goal.kind),))
        self.written.append(Known(name, f"{verb.title()}s {_words(thing)}.", contract, code))
        return self.written[-1]

    def _child(self, item: str) -> Known:
        way = self.supply.way(item)
        assert way is not None
        return self._makers.get(item) or self.write(way)

    def _stock(self, way: Way) -> list[Ingredient]:
        """What to get, each before the things that getting it may use up or put down."""
        station = [Ingredient(way.station, 1, 0)] if way.station else []
        stock = [*station, *way.ingredients]
        return sorted(stock, key=lambda each: -len(self.supply.chain(each.item, tools=False)))

    def _free_name(self, verb: str, thing: str) -> str:
        plain = f"{verb}{_pascal(thing)}"
        names = (plain if number == 1 else f"{plain}V{number}" for number in count(1))
        name = next(name for name in names if name not in self._taken)
        self._taken.add(name)
        return name


def describe(way: Way) -> str:
    item = f"`count` more {_words(way.item)}"
    sources = " or ".join(map(_words, way.sources))
    inputs = " and ".join(_words(each.item) for each in way.ingredients)
    where = f" at a {_words(way.station)}" if way.station else ""
    return {
        "mine": f"Explores for {sources} and mines {item}.",
        "hunt": f"Hunts {sources} for {item}.",
        "craft": f"Crafts {item}{where}, after getting the {inputs} that it lacks.",
        "smelt": f"Smelts {item}{where}, after getting the {inputs} that it lacks.",
    }[way.method]


def _self_reliant_for(skill: Known) -> str | None:
    """The item of which `skill(bot, n)` gets n, needing at most tools."""
    contract = skill.contract
    if len(contract.effects) != 1 or any(need.consumed for need in contract.preconditions):
        return None
    (effect,) = contract.effects
    takes_count = bool(contract.parameters) and contract.parameters[0].name == contract.amount
    is_exact = effect.kind == "inventory" and len(effect.names) == 1 and not effect.parameter
    return effect.names[0] if takes_count and is_exact and effect.count == contract.batch else None


def _contract(way: Way, children: list[Known]) -> Contract:
    """A skill's contract, with the tools that its children need.

    Only the best pickaxe is listed.
    """
    needs = [Precondition(way.tools)] if way.tools else []
    needs = list(dict.fromkeys(needs + [n for c in children for n in c.contract.preconditions]))
    strictest = (n for n in needs if not any(set(other.names) < set(n.names) for other in needs))
    effect = Effect((way.item,), way.yields)
    return Contract((Parameter("count", 1),), "count", way.yields, tuple(strictest), (effect,))


def _amount(ingredient: Ingredient, way: Way, spare: int) -> str:
    if not ingredient.lasts:
        return "1"
    batches = "runs" if way.yields > 1 else "count"
    if ingredient.lasts > 1:
        batches = f"Math.ceil({batches} / {ingredient.lasts})"
    amount = batches if ingredient.count == 1 else f"{ingredient.count} * {batches}"
    return f"{amount} + {spare}" if spare else amount


def _render(template: str, **values: object) -> str:
    return _templates().get_template(f"{template}.js.j2").render(values)


@cache
def _templates() -> Environment:
    loader = PackageLoader("psn_tools.agent.domains.minecraft")
    return Environment(loader=loader, trim_blocks=True, undefined=StrictUndefined)


def _pascal(name: str) -> str:
    return name.title().replace("_", "")


def _words(name: str) -> str:
    return name.replace("_", " ")
