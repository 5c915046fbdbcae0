"""Which of a skill's words are Minecraft's items, blocks and mobs, and what goes with them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from analyzer.game.data import GameData
from sandbox.search.clues import Clues

WORN = {"helmet": "head", "chestplate": "torso", "leggings": "legs", "boots": "feet"}
"""Where armour goes, by the last word of its name."""
_MATCHES_OF_A_FRAGMENT = 2
# What a parameter may stand for, by a word in its name, when the code itself names nothing.
_EXAMPLES = {
    "mob": ("pig", "zombie"),
    "entity": ("pig", "zombie"),
    "animal": ("pig", "cow"),
    "fuel": ("coal", "oak_planks"),
    "plank": ("oak_planks", "birch_planks"),
    "log": ("oak_log", "birch_log"),
    "ore": ("iron_ore", "coal_ore"),
    "raw": ("raw_iron", "raw_gold"),
    "input": ("raw_iron", "beef"),
    "ingot": ("iron_ingot", "gold_ingot"),
    "food": ("bread", "cooked_beef"),
    "tool": ("stone_pickaxe", "iron_axe"),
    "pickaxe": ("stone_pickaxe", "iron_pickaxe"),
    "weapon": ("iron_sword", "bow"),
    "block": ("stone", "oak_log"),
    "item": ("stick", "cobblestone"),
    "resource": ("cobblestone", "oak_log"),
    "name": ("cobblestone", "oak_log"),
}


class Names(NamedTuple):
    items: tuple[str, ...]
    blocks: tuple[str, ...]
    mobs: tuple[str, ...]


@cache
def vocabulary(game: GameData) -> Vocabulary:
    return Vocabulary(game)


class Vocabulary:
    def __init__(self, game: GameData) -> None:
        self.game = game
        self._item_names = {item.id: name for name, item in game.items.items()}
        self._block_names = {block.id: name for name, block in game.blocks.items()}
        self._aliases = {**game.item_aliases, **game.block_aliases, "fish": "water"}
        self._sources = cache(self._find_sources)
        items = tuple(name for name in game.items if name != "air")
        self.tables = Names(items, tuple(game.blocks), tuple(sorted(game.mobs)))
        self._containing = lru_cache(maxsize=4096)(self._find_containing)
        self._ending_in: dict[str, list[str]] = {}
        for name in game.items:
            if "_" in name:
                self._ending_in.setdefault(name.rpartition("_")[2], []).append(name)

    def find(self, clues: Clues) -> Names:
        game = self.game
        words = [name for word in clues.words for name in self._meanings(word)]
        items = [*map(self._item_names.get, clues.item_ids), *words]
        blocks = [*map(self._block_names.get, clues.block_ids), *words]
        return Names(
            tuple(dict.fromkeys(n for n in items if n and n in game.items and n != "air")),
            tuple(dict.fromkeys(n for n in blocks if n and n in game.blocks)),
            tuple(dict.fromkeys(n for n in words if n in game.mobs)),
        )

    def supplies(self, items: Iterable[str]) -> tuple[str, ...]:
        """What these items are crafted or smelted from, and what that is made from."""
        first = [part for item in items for part in self._sources(item)]
        return tuple(dict.fromkeys([*first, *(p for item in first for p in self._sources(item))]))

    def family(self, name: str) -> list[str]:
        """The names of the same table that end in the same word. A mob's are all the mobs."""
        if name in self.game.mobs and name not in self.game.items:
            return list(self.tables[2])
        is_block = name in self.game.blocks
        if not (is_block or name in self.game.items):
            return []
        others = self._ending_in.get(name.rpartition("_")[2], [])
        return [name, *(other for other in others if (other in self.game.blocks) == is_block)]

    def kin(self, clues: Clues) -> list[list[list[str]]]:
        """For items, blocks and mobs: the names that the code's words may match, in groups that
        none of those words tells apart. A rare member thus gets a group, and a turn, of its own."""
        named = [name for names in self.find(clues) for name in names]
        parts = (part for name in named for part in (name, name.rpartition("_")[2]))
        words = [word for word in dict.fromkeys([*clues.texts, *parts]) if len(word) > 2]
        kin = []
        for table in range(len(self.tables)):
            matches: dict[str, list[object]] = {}
            for word in words:
                for name in self._containing(word)[table]:
                    matches.setdefault(name, []).append(
                        (word, name.startswith(word), name.endswith(word))
                    )
            groups: dict[object, list[str]] = {}
            for name, how in matches.items():
                groups.setdefault(tuple(how), []).append(name)
            kin.append(list(groups.values()))
        return kin

    def examples(self, parameter: str, mentioned: Names) -> list[str]:
        word = next((word for word in _EXAMPLES if word in parameter.lower()), None)
        if word is None:
            return []
        usual = _EXAMPLES[word]
        if usual[0] in self.game.mobs:
            return [*mentioned.mobs, *usual]
        own = mentioned.blocks if word == "block" else mentioned.items
        fitting = own if word in ("block", "item", "resource", "name") else ()
        return [*(name for name in own if word in name), *usual, *fitting]

    def _meanings(self, word: str) -> list[str]:
        """The game names for a word. A fragment such as `_pickaxe` gives a few that end in it."""
        if word in self._aliases:
            return [self._aliases[word]]
        if word in self.game.items or word in self.game.blocks or word in self.game.mobs:
            return [word]
        return self._ending_in.get(word.lstrip("_"), [])[:_MATCHES_OF_A_FRAGMENT]

    def _find_containing(self, word: str) -> list[list[str]]:
        return [[name for name in table if word in name] for table in self.tables]

    def _find_sources(self, item: str) -> list[str]:
        """What an item is made from.

        For an ingot that is the raw form, not the block or nuggets.
        """
        raw = [name for name in self.game.smelted_from(item) if self._is_plain(name)]
        if raw or self.game.blocks_dropping(item) not in ((), (item,)):
            return raw[:1]
        return [
            part for recipe in self.game.recipes.get(item, ())[:1] for part in recipe.ingredients
        ]

    def _is_plain(self, item: str) -> bool:
        return not item.endswith("_ore") and self.game.items[item].stack_size > 1
