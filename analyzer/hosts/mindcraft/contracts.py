"""Writes a contract for each export of a checkout's `skills.js` and `world.js`."""

from __future__ import annotations

import re
from collections.abc import Mapping

from analyzer.entries import Entry
from analyzer.game.data import GameData
from analyzer.hosts.mindcraft.jsdoc import JsDoc, Tag, jsdoc_of
from analyzer.hosts.mindcraft.usage import Functions, Usage
from analyzer.hosts.types import Verb
from analyzer.nodes import (
    Parameter,
    arguments,
    enclosing_function,
    is_async,
    number_value,
    parameters,
    string_value,
)
from analyzer.tree import Node

_ROLES: dict[Verb, str] = {
    "crafts": "craftRecipe craftItem",
    "smelts": "smeltItem",
    "mines": "collectBlock breakBlockAt digDown",
    "places": "placeBlock",
    "kills": "attackNearest attackEntity attackMob",
    "attacks": "defendSelf",
    "equips": "equip",
    "eats": "consume eat",
    "drops": "discard giveToPlayer",
    "stores": "putInChest",
    "takes": "takeFromChest clearNearestFurnace",
    "sleeps": "goToBed",
    "uses": "tillAndSow useDoor activateNearestBlock useToolOn",
    "waits": "wait stay",
    "moves": "goToPosition goToNearestBlock goToNearestEntity goToPlayer goToSurface followPlayer"
    " moveAway moveAwayFromEntity avoidEnemies pickupNearbyItems",
    "finds": "getNearestBlock getNearestBlocks getNearestEntityWhere",
}
"""What a function is for cannot be read from its code. One that a fork adds has no role."""
_VERBS = {name: verb for verb, names in _ROLES.items() for name in names.split()}
_UNDOCUMENTED = {
    "getNearbyEntities": "Array<Entity>",
    "getNearbyPlayers": "Array<Entity>",
    "getNearestEntityWhere": "Entity | null",
    "getInventoryStacks": "Array<Item>",
}
"""The results that the stock library leaves without JSDoc."""
_CONSUMABLE = 'FoodName | "potion" | "milk_bucket" | "honey_bottle"'
_COUNTS = ("num", "count", "amount", "quantity")
_STATIONS = ("crafting_table", "furnace")


def contracts(modules: Mapping[str, Entry], game: GameData) -> dict[str, dict[str, str]]:
    """For `skills` and for `world`, each export in notation."""
    functions = {
        binding.name: (entry, binding.function)
        for entry in modules.values()
        for binding in entry.scopes.top.bindings.values()
        if binding.function
    }
    return {
        owner: dict.fromkeys(entry.interface.exports, "any")
        | {
            each.export: _contract(game, functions, owner, each, each.main)
            for each in entry.exported_functions
            if each.export and each.main
        }
        for owner, entry in modules.items()
    }


def places_own_station(entry: Entry) -> bool:
    """Whether the function puts down a table or a furnace that the bot holds."""
    calls = (n for n in (entry.main.walk() if entry.main else ()) if n.type == "call_expression")
    placing = (call for call in calls if _VERBS.get(call["function"].text) == "places")
    return any(string_value(each) in _STATIONS for call in placing for each in arguments(call))


def _contract(
    game: GameData, functions: Functions, owner: str, entry: Entry, function: Node
) -> str:
    doc, declared, name = jsdoc_of(function), parameters(function), entry.export or ""
    names = [re.sub(r"[^\w$]", "", each.name or f"options{n}") for n, each in enumerate(declared)]
    types, written = {}, []
    for index, parameter in enumerate(declared):
        usage, tag = Usage(functions, entry, parameter.target), doc.tag(names, index)
        name_here = names[index]
        if name_here in ("x", "y", "z") and tag and tag.is_relative:
            name_here = f"d{name_here}"
        type_ = _type_of(game, parameter, tag, usage)
        if type_ == "ItemName" and _VERBS.get(name) == "eats":
            type_ = _CONSUMABLE
        types[name_here] = type_
        written.append(_parameter(name_here, type_, parameter, tag, usage))
    result = _result(name, function, doc)
    result = f"Promise<{result}>" if is_async(function) else result
    effect = "talks" if name == "log" else "reads" if owner == "world" else "acts"
    return f"({', '.join(written)}) => {result} @{effect}{_role(name, types)} // {doc.summary}"


def _parameter(name: str, type_: str, parameter: Parameter, tag: Tag | None, usage: Usage) -> str:
    if parameter.rest:
        return f"...{name}: any"
    default = parameter.default
    if default and re.fullmatch(r"-?\w+", default.text):
        return f"{name}: {type_} = {default.text}"
    is_optional = default or (tag and tag.is_optional) or usage.may_be_left_out
    return f"{name}{'?' if is_optional and type_ != 'Bot' else ''}: {type_}"


def _type_of(game: GameData, parameter: Parameter, tag: Tag | None, usage: Usage) -> str:
    type_ = tag.type if tag else _like(parameter.default)
    if parameter.name == "bot":
        return "Bot"
    if usage.takes_any_kind:
        return "any"
    if usage.is_called:
        # An async predicate is always taken for true.
        is_test = parameter.name == "predicate"
        return "(sync (candidate: any) => any)" if is_test else "any"
    if type_ == "Vec3" and usage.members and usage.members <= {"x", "y", "z"}:
        return "Point"
    if type_ == "boolean":
        return "boolean | number"
    if type_ not in ("string", "Array<string>", "any") or usage.meaning is None:
        return "string | Array<string>" if "string" in type_ and usage.takes_one_or_many else type_
    names = {"BlockName": game.blocks, "EntityName": game.entities}.get(usage.meaning, game.items)
    one = " | ".join([usage.meaning, *(f'"{w}"' for w in usage.special_words if w not in names)])
    if usage.takes_one_or_many:
        return f"{one} | Array<{one}>"
    return f"Array<{one}>" if type_ == "Array<string>" else one


def _like(default: Node | None) -> str:
    return "number" if default and number_value(default) is not None else "any"


def _result(name: str, function: Node, doc: JsDoc) -> str:
    body = function["body"]
    exits = [n for n in body.walk() if n.type == "return_statement"]
    given = [each for n in exits if enclosing_function(n) is function for each in n.children]
    # One that ends without a `return` gives nothing when all goes well, whatever its JSDoc says.
    ends_bare = bool(body.children) and body.children[-1].type == "expression_statement"
    if body.type == "statement_block" and (not given or (ends_bare and doc.result == "boolean")):
        return "void"
    if _counts_items(body, given):
        return "Table<ItemName, number>"
    result = doc.result or _UNDOCUMENTED.get(name, "any")
    may_fall_through = bool(body.children) and body.children[-1].type != "return_statement"
    may_be_null = may_fall_through or any(each.type == "null" for each in given)
    return f"{result} | null" if may_be_null and result in ("Vec3", "Block", "Entity") else result


def _counts_items(body: Node, given: list[Node]) -> bool:
    """It gives the object of `counts[item.name] += item.count`."""
    sums = (each for each in body.walk() if each.type == "augmented_assignment_expression")
    tallies = (re.fullmatch(r"(\w+)\[(\w+)\.name\] *\+= *\2\.count", each.text) for each in sums)
    return any(tally and [tally[1]] == [each.text for each in given] for tally in tallies)


def _role(name: str, types: Mapping[str, str]) -> str:
    if name not in _VERBS:
        return ""
    verb = _VERBS[name]
    things = (n for n, type_ in types.items() if re.search("Name|Entity|sync", type_))
    slots = {
        "thing": None if verb in ("moves", "uses") else next(things, None),
        "count": next((each for each in types if each in _COUNTS), None),
    }
    filled = ", ".join(f"{slot}={parameter}" for slot, parameter in slots.items() if parameter)
    return f" @{verb}({filled})"
