"""Short programs over a host's API, each with a scene. The calls come from the host's contracts."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from analyzer.hosts.registry import profile
from analyzer.hosts.types import ANY
from analyzer.library import HostSettings
from sandbox.world import Case, PlacedBlock, World
from tests.bridge.minecraft.conformance.arguments import MOB, Arguments, scenery
from tests.bridge.minecraft.servers import VERSION
from tests.libraries import program_of

RECORDER = Path(__file__).with_name("recorder.js").read_text(encoding="utf-8")
_HOST = HostSettings("voyager", VERSION)
_FEET = (8, -60, 8)
_OWNERS = {
    "bot": "Bot",
    "bot.inventory": "Window",
    "bot.pathfinder": "Pathfinder",
    "bot.tool": "Tool",
    "bot.collectBlock": "CollectBlock",
    "bot.pvp": "PVP",
    "bot.currentWindow": "Furnace",
}
_WRAPPED = ("bot.activateBlock", "bot.chat", "bot.collectBlock.collect", "bot.inventoryUsed")
_WEIGHTS = {"waitForMobRemoved": 0.5}
"""Alone it never ends, so the calls after it go untried."""
_FURNACE_ONLY = ("put", "take", "fuel", "input", "output")

LEFT_OUT = {
    "the test server has no eating, fishing, sleeping, riding or use of items": (
        "activateEntity activateEntityAt activateItem consume deactivateItem dismount fish mount "
        "moveVehicle placeEntity sleep useOn wake"
    ),
    "the test server's arrows do not fly": "shoot waitForMobShot",
    "it leaves the server or changes the connection": (
        "acceptResourcePack denyResourcePack end loadPlugin loadPlugins quit respawn setSettings "
        "waitForChunksToLoad whisper"
    ),
    "it needs the commands of an operator, which the bridge refuses": "givePlacedItemBack",
}
"""Modelled calls that cannot be compared on the test server, by the reason."""


@dataclass(frozen=True)
class Program:
    steps: tuple[tuple[str, bool], ...]
    """Each call as JavaScript, and whether it acts."""
    has: tuple[tuple[str, int], ...]
    blocks: tuple[tuple[tuple[int, int, int], str], ...]
    chest: tuple[tuple[str, int], ...]

    def code(self):
        steps = (f"await step({str(acts).lower()}, () => {call});" for call, acts in self.steps)
        start = "const { at, cell, home, id, item, mob, recipe, report, step } = record(bot);"
        body = "\n".join([start, *steps, "return report();"])
        return f"async function play(bot) {{\n{body}\n}}"

    def linked(self):
        return program_of(record=RECORDER, play=self.code(), host=_HOST)

    def scene(self):
        """The commands that give the test server what `case` gives the sandbox."""
        x, y, z = _FEET
        yield f"kill @e[type=!player,x={x},y={y},z={z},distance=..256]"
        yield f"tp bot {x + 0.5} {y} {z + 0.5}"
        yield "clear bot"
        yield from (f"give bot {name} {count}" for name, count in self.has)
        for (dx, dy, dz), name in self.blocks:
            place = f"{x + dx} {y + dy} {z + dz}"
            yield f"setblock {place} {name}"
            for slot, (item, count) in enumerate(self.chest if name == "chest" else ()):
                yield f"item replace block {place} container.{slot} with {item} {count}"
        yield f"summon {MOB} {x + 5.5} {y} {z + 0.5}"

    def case(self):
        x, y, z = _FEET
        blocks = [
            PlacedBlock(name, (x + dx, y + dy, z + dz), dict(self.chest) if name == "chest" else {})
            for (dx, dy, dz), name in (*self.blocks, ((5, 0, 0), MOB))
        ]
        world = World(
            terrain="flat",
            inventory=dict(self.has),
            equipment={"hand": min(self.has)[0]},
            position=(x + 0.5, y, z + 0.5),
            blocks=tuple(blocks),
            details={"ground": y},
        )
        return Case(world)


def generate(seed, calls):
    """A program of two to four of these `calls`, which are those of `contracts`."""
    random = Random(seed)
    has, blocks, chest = scenery(random)
    arguments = Arguments(random, has, blocks, chest)
    weights = [
        _WEIGHTS.get(path, 4 if each.effect == "acts" else 1) for path, each in calls.items()
    ]
    steps = []
    for path in random.choices(list(calls), weights, k=random.randint(2, 4)):
        name = path.rpartition(".")[2]
        if path.startswith("bot.currentWindow."):
            kind = "furnace" if name.startswith(_FURNACE_ONLY) else "chest"
            opener = "openFurnace" if kind == "furnace" else "openContainer"
            steps.append((f"bot.{opener}({arguments.block(kind)})", True))
        steps.append((f"{path}({arguments.of(name, calls[path])})", calls[path].effect == "acts"))
        if path.startswith("bot.currentWindow.") and random.random() < 0.8:
            steps.append(("bot.currentWindow?.close()", True))
    parts = (tuple(sorted(table.items())) for table in (has, blocks, chest))
    return Program(tuple(steps), *parts)


@cache
def contracts(sandbox, of_the_host=False):
    """The host's functions with typed parameters that the sandbox models, by their paths.

    `of_the_host` keeps only the primitives, and the methods of the bot that the host changes.
    """
    described = profile(_HOST)
    calls = dict(described.primitives)
    for owner, shape in _OWNERS.items():
        calls |= {f"{owner}.{name}": each for name, each in described.types[shape].members.items()}
    if of_the_host:
        calls = {path: each for path, each in calls.items() if "." not in path or path in _WRAPPED}
    skipped = set(" ".join(LEFT_OUT.values()).split())
    typed = {
        path: each
        for path, each in sorted(calls.items())
        if each.signatures
        and path.rpartition(".")[2] not in skipped
        and not path.rpartition(".")[2].startswith("_")
        and all(p.type != ANY or (p.optional and not p.rest) for p in each.signatures[0].parameters)
    }
    return {path: each for path, each in typed.items() if _is_modelled(sandbox, path, each)}


def _is_modelled(sandbox, path, declaration):
    program = generate(0, {path: declaration})
    return not sandbox.run(program.linked(), "play", program.case()).unsupported
