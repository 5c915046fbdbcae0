"""Scenes, and arguments that suit a contract's types and mostly the scene too."""

import json

from analyzer.hosts.types import (
    ArrayOf,
    Basic,
    Choice,
    Function,
    Instance,
    OneOf,
    Options,
    TableOf,
)

MOB = "chicken"
_TOOLS = ("iron_axe", "iron_pickaxe", "iron_sword", "wooden_pickaxe")
_GOODS = ("birch_planks", "coal", "oak_log", "oak_planks", "raw_iron", "stick")
_OTHERS = ("apple", "bone", "flint", "iron_boots", "iron_helmet", "paper", "shield", "string")
_MINED = ("coal_ore", "iron_ore", "oak_log", "oak_log", "poppy", "stone")
_STATIONS = ("chest", "crafting_table", "furnace")
_CRAFTED = ("chest", "oak_planks", "stick", "torch", "wooden_pickaxe", "wooden_sword")
# No two touch, and each leaves a straight way from home free.
_NEAR = [(2, 0, 2), (-2, 0, 2), (2, 0, -2), (-2, 0, -2), (0, 0, 3), (-3, 0, 0), (0, 0, -3)]
_FAR = [(9, 0, 3), (-4, 0, 9), (-9, 0, -3)]
_FREE = [(1, 0, 0), (-1, 0, 0), (0, 0, 1), (3, 0, 1), (6, 0, -5), (-7, 0, 4)]
_STATION_OF = {
    "craftingTable": "crafting_table",
    "furnace": "furnace",
    "container": "chest",
    "chestBlock": "chest",
    "chestPosition": "chest",
}
_NUMBERS = {
    "count": (1, 1, 2, 3),
    "metadata": ("null",),
    "maxDistance": (3, 8, 16, 32),
    "maxTime": (3,),
    "timeout": (20,),
    "slot": range(9),
    "start": (0, 9, 36),
    "end": (9, 36, 45),
    "sourceSlot": (9, 10, 36, 37, 38),
    "destSlot": (9, 12, 36, 39),
}
_MISTAKES = 0.04


def scenery(random):
    """What the bot has, the blocks around it by their offsets, and what the chest holds."""
    has = dict.fromkeys(random.sample(_TOOLS, 2), 1)
    has |= {name: random.choice((2, 5, 12)) for name in random.sample(_GOODS, 4)}
    has |= dict.fromkeys(random.sample(_OTHERS, random.choice((1, 2, 6))), 1)
    names = [*_STATIONS, *random.sample(_MINED, 3)]
    blocks = dict(zip(random.sample(_NEAR, len(names)), names, strict=True))
    blocks[random.choice(_FAR)] = random.choice(_MINED)
    return has, blocks, {name: random.choice((1, 4)) for name in random.sample(_GOODS, 2)}


class Arguments:
    def __init__(self, random, has, blocks, chest):
        self._random, self._has, self._blocks, self._chest = random, has, blocks, chest
        self._function = ""

    def of(self, function, declaration):
        self._function = function
        given = []
        for parameter in declaration.signatures[0].parameters:
            is_wanted = parameter.name in ("count", "maxTime", "timeout", "craftingTable")
            is_optional = parameter.optional or parameter.default is not None
            if is_optional and not is_wanted and parameter.name != "metadata":
                if self._random.random() < 0.4 or (value := self._value(parameter)) is None:
                    break
            else:
                value = self._value(parameter) or "null"
            is_thing = isinstance(parameter.type, Instance) and parameter.name != "bot"
            given.append("null" if is_thing and self._random.random() < _MISTAKES else value)
        return ", ".join(given)

    def block(self, name):
        return f"at{self._place_of(name)}"

    def _place_of(self, name):
        return next(place for place, each in self._blocks.items() if each == name)

    def _value(self, parameter, type_=None):
        """JavaScript, or None for a type that it cannot make."""
        name, choose = parameter.name, self._random.choice
        match type_ or parameter.type:
            case OneOf(options):
                values = (self._value(parameter, each) for each in options)
                return choose([value for value in values if value] or [None])
            case Choice() as choice:
                return json.dumps(choose(sorted(choice.values)))
            case Instance() as instance:
                return self._instance(instance.name, instance.meaning, name)
            case Basic() as basic:
                return self._basic(basic.kind, basic.meaning, name)
            case ArrayOf(element):
                return (value := self._value(parameter, element)) and f"[{value}]"
            case TableOf():
                return json.dumps({self._item(): choose((1, 2, 9))})
            case Options(keys):
                pairs = ((k.name, self._value(k)) for k in keys if not k.optional or choose((0, 1)))
                return f"{{{', '.join(f'{key}: {value}' for key, value in pairs if value)}}}"
            case Function():
                wanted = MOB if name == "match" else choose(_MINED)
                return f"(thing) => thing?.name === {json.dumps(wanted)}"
        return None

    def _item(self):
        if self._function in ("recipesFor", "recipesAll", "failedCraftFeedback"):
            return self._random.choice(_CRAFTED)
        if self._function == "placeItem":
            return self._random.choice(("birch_planks", "oak_log", "oak_planks"))
        takes = self._function in ("withdraw", "getItemFromChest")
        likely = self._chest if takes else self._has
        return self._random.choice(sorted(likely) if self._random.random() < 0.85 else _GOODS)

    def _basic(self, kind, meaning, name):
        choose = self._random.choice
        names = {
            "BlockName": _MINED,
            "CraftableName": _CRAFTED,
            "SmeltableName": ("raw_iron", "raw_iron", "stick"),
            "FuelName": ("coal", "oak_planks", "raw_iron"),
            "MobName": (MOB, MOB, "cow"),
        }
        if meaning in names:
            return json.dumps(choose(names[meaning]))
        if meaning == "BlockId":
            return f"mcData.blocksByName.{choose((*_MINED, *_STATIONS))}.id"
        if meaning == "ItemId" or name == "itemType":
            return f'id("{self._item()}")'
        if kind == "string":
            return json.dumps(self._item()) if name not in ("forceLook", "digFace") else None
        if kind == "number":
            return str(choose(_NUMBERS.get(name, (1, 2))))
        return choose(("true", "false")) if kind == "boolean" else None

    def _instance(self, shape, meaning, name):
        choose = self._random.choice
        if name in _STATION_OF and shape in ("Block", "Vec3"):
            return f"{'at' if shape == 'Block' else 'cell'}{self._place_of(_STATION_OF[name])}"
        if shape == "Block":
            return f"at{self._some_block(name)}"
        if shape == "Goal":
            return self._goal()
        if meaning == "Direction":
            return choose(("new Vec3(1, 0, 0)", "new Vec3(0, 0, -1)", "new Vec3(2, 0, 0)"))
        if shape == "Point":
            return "new Vec3(0, 1, 0)" if name in ("faceVector", "direction") else None
        return {
            "Bot": "bot",
            "Entity": "mob()",
            "Item": f'item("{self._item()}")',
            "ItemData": f"mcData.itemsByName.{self._item()}",
            "Movements": "new Movements(bot)",
            "Recipe": f'recipe("{choose(_CRAFTED)}")',
            "Vec3": f"cell{choose([*_FREE, *_FREE, choose(sorted(self._blocks))])}",
            "Window": "bot.currentWindow ?? bot.inventory",
        }.get(shape)

    def _some_block(self, name):
        choose = self._random.choice
        if name == "referenceBlock":
            return choose([(1, -1, 0), (0, -1, 1), (3, -1, 1), self._place_of("crafting_table")])
        if self._function == "openBlock":
            return self._place_of(choose(_STATIONS))
        return choose(sorted(self._blocks))

    def _goal(self):
        choose = self._random.choice
        free, block = f"cell{choose(_FREE)}", f"cell{choose(sorted(self._blocks))}"
        return choose(
            [
                f"new GoalBlock(...{free}.toArray())",
                f"new GoalNear(...{block}.toArray(), 2)",
                f"new GoalGetToBlock(...{block}.toArray())",
                f"new GoalLookAtBlock({block}, bot.world)",
                f"new GoalPlaceBlock({free}, bot.world, {{}})",
                f"new GoalXZ({free}.x, {free}.z)",
                f"new GoalNearXZ({free}.x, {free}.z, 2)",
                "new GoalY(home.y)",
                "new GoalFollow(mob(), 2)",
            ]
        )
