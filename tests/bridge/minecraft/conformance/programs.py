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

_RECORDER = Path(__file__).with_name("recorder.js").read_text(encoding="utf-8")
_FEET = (256, -60, 0)
_OWNERS = {
    "bot": "Bot",
    "bot.inventory": "Window",
    "bot.pathfinder": "Pathfinder",
    "bot.tool": "Tool",
    "bot.collectBlock": "CollectBlock",
    "bot.pvp": "PVP",
    "bot.currentWindow": "Furnace",
}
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
    host: str
    steps: tuple[tuple[str, bool], ...]
    """Each call as JavaScript, and whether it acts."""
    has: tuple[tuple[str, int], ...]
    blocks: tuple[tuple[tuple[int, int, int], str], ...]
    chest: tuple[tuple[str, int], ...]

    def linked(self, before="", after="", host=None):
        """`before` and `after` are JavaScript to put around the steps."""
        steps = (f"await step({str(acts).lower()}, () => {call});" for call, acts in self.steps)
        body = "\n".join([before, _RECORDER, *steps, after, "return report();"])
        skill = f"async function play(bot, isReal) {{\n{body}\n}}"
        return program_of(play=skill, host=HostSettings(host or self.host, VERSION))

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
        return Case(world, (False,))


def generate(seed, calls, host="voyager"):
    """A program of two to four of these `calls`, which are those of `contracts`."""
    random = Random(seed)
    has, blocks, chest = scenery(random)
    arguments = Arguments(random, has, blocks, chest)
    weights = [4 if declaration.effect == "acts" else 1 for declaration in calls.values()]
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
    return Program(host, tuple(steps), *parts)


@cache
def contracts(sandbox, host="voyager", left_out=True):
    """The host's functions with typed parameters that the sandbox models, by their paths."""
    described = profile(HostSettings(host, VERSION))
    calls = dict(described.primitives)
    for owner, shape in _OWNERS.items():
        calls |= {f"{owner}.{name}": each for name, each in described.types[shape].members.items()}
    skipped = set(" ".join(LEFT_OUT.values()).split()) if left_out else set()
    typed = {
        path: each
        for path, each in sorted(calls.items())
        if each.signatures
        and path.rpartition(".")[2] not in skipped
        and not path.rpartition(".")[2].startswith("_")
        and all(p.type != ANY or (p.optional and not p.rest) for p in each.signatures[0].parameters)
    }
    return {path: each for path, each in typed.items() if _is_modelled(sandbox, host, path, each)}


def _is_modelled(sandbox, host, path, declaration):
    program = generate(0, {path: declaration}, host)
    return not sandbox.run(program.linked(), "play", program.case()).unsupported
