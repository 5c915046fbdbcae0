"""The items, blocks and mobs that a few English words stand for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from analyzer.game.data import GameData

Words = tuple[str, ...]
TOOLS = ("pickaxe", "axe", "shovel", "hoe", "sword")
ARMOUR = ("helmet", "chestplate", "leggings", "boots")
FISH = ("cod", "salmon", "pufferfish", "tropical_fish")
_SAME_WORDS = {
    "golden": "gold",
    "wooden": "wood",
    "lazuli": "",
    "cobble": "cobblestone",
    "pick": "pickaxe",
    "cacti": "cactus",
    "endermen": "enderman",
    "armour": "armor",
    "pork": "porkchop",
    "chop": "",
    "workbench": "table",
    "sugarcane": "sugar cane",
    "bonemeal": "bone meal",
    "steak": "cooked beef",
    "tree": "log",
    "loaf": "bread",
}
_OTHER_NAMES = {
    "table": ("crafting_table",),
    "fish": FISH,
    "cooked fish": ("cooked_cod", "cooked_salmon"),
    "meat": ("beef", "porkchop", "mutton", "chicken", "rabbit"),
    "crop": ("wheat", "carrots", "potatoes", "beetroots"),
    "berry": ("sweet_berries", "glow_berries"),
    "eye ender": ("ender_eye",),
    "milk": ("milk_bucket",),
    "melon": ("melon", "melon_slice"),
    "clay": ("clay", "clay_ball"),
    **{
        metal: (f"raw_{metal}", f"{metal}_ingot", f"{metal}_ore")
        for metal in ("iron", "gold", "copper")
    },
}
_CLASSES = {"tool": TOOLS, "armor": ARMOUR, "weapon": ("sword", "axe", "bow", "crossbow")}
_IDLE_WORDS = ("raw", "wood", "block", "item", "piece", "plant", "mob", "set")
"""Words to drop from a phrase that names nothing, before it is tried again."""


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """The same for a noun and its plural. It need not be a word."""
    word = word if word.endswith("ss") else word.removesuffix("s")
    word = word.removesuffix("e") if len(word) > 2 else word
    return word[:-1] + {"i": "y", "v": "f"}.get(word[-1:], word[-1:])


_REPLACED = {stem(word): tuple(map(stem, same.split())) for word, same in _SAME_WORDS.items()}


def _key(words: Iterable[str]) -> Words:
    return tuple(part for word in map(stem, words) for part in _REPLACED.get(word, (word,)))


def is_a_set(words: Sequence[str]) -> bool:
    """Whether the words name several things that go together, as `iron armor` does."""
    key = tuple(word for word in _key(words) if word not in _key(["set", "full", "piece"]))
    return len(key) > 1 and bool(
        {"tools", "armor", "armour"} & set(words) or {"tool", "set"} <= set(words)
    )


@cache
def lexicon(game: GameData) -> Lexicon:
    return Lexicon(game)


class Lexicon:
    def __init__(self, game: GameData) -> None:
        self._blocks = game.blocks
        self._exact: dict[Words, Words] = {}
        self._by_head: dict[str, list[tuple[str, Words]]] = {}
        for name in dict.fromkeys([*game.items, *game.blocks, *sorted(game.mobs)]):
            key = _key(name.split("_"))
            self._exact[key] = (*self._exact.get(key, ()), name)
            self._by_head.setdefault(key[-1], []).append((name, key))
        self._known = {word for key in self._exact for word in key}
        mobs = [game.entities[name] for name in sorted(game.mobs)]
        hostile = _first("zombie", (mob.name for mob in mobs if mob.category == "Hostile mobs"))
        logs = tuple(name for name, _ in self._by_head["log"])
        others = _OTHER_NAMES | dict.fromkeys(("hostile", "monster", "enemy"), hostile)
        others |= {
            "animal": _first("cow", (mob.name for mob in mobs if mob.type == "animal")),
            "food": _first("bread", game.foods),
            "wood": logs,
            **{log.replace("_log", " wood").replace("_", " "): (log,) for log in logs},
        }
        self._exact |= {_key(phrase.split()): names for phrase, names in others.items()}
        self._known |= {word for key in self._exact for word in key} | set(_key(_CLASSES))

    def names(self, words: Sequence[str]) -> Words:
        """The game's names for these words, the likeliest first.

        Unknown leading words are skipped.
        """
        key = _key(words)
        while key and key[0] not in self._known:
            key = key[1:]
        plain = tuple(word for word in key if word not in _key(_IDLE_WORDS))
        without_block = key[:-1] if key[-1:] == ("block",) else ()
        names = self._find(key) or self._find(without_block) or self._find(plain)
        blocks = tuple(name for name in names if name in self._blocks)
        return blocks if without_block and blocks else names

    def _find(self, key: Words) -> Words:
        if key in ((), ("block",), ("plant",)):
            return ()
        if key in self._exact:
            is_ore = key[-1] == stem("ore")
            return self._exact[key] + self._exact.get((stem("deepslate"), *key), ()) * is_ore
        *modifiers, head = key
        heads = next((_key(each) for word, each in _CLASSES.items() if stem(word) == head), (head,))
        family = (row for each in heads for row in self._by_head.get(each, ()))
        return tuple(name for name, words in family if set(modifiers) <= set(words))


def _first(name: str, others: Iterable[str]) -> Words:
    return tuple(dict.fromkeys([name, *others]))
