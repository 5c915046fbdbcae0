"""A bot on a patch of ground of its own, which tests can reset."""

import time
from itertools import count

from analyzer.hosts.registry import profile
from analyzer.library import HostSettings
from bridge.minecraft.environment import MinecraftEnvironment
from tests.bridge.minecraft.servers import MODULES, VERSION
from tests.libraries import program_of

_FEET_Y = -60
_SPACING = 256
_REACH = 24
_PATIENCE_SECONDS = 60
_plots = count(1)

WOODS = {
    **{(x, y, z): "oak_log" for x in (3, 7, 11) for z in (3, 7) for y in range(3)},
    **{(x, 0, z): "stone" for x in range(-9, -5) for z in range(-2, 2)},
}
"""For `Stage.set`: six trunks and a patch of stone."""


class Stage:
    def __init__(self, server, host="voyager", player=None, **options):
        plot = next(_plots)
        self.server = server
        self.player = player or f"psn_test_{plot}"
        self._x = plot * _SPACING
        self._host = HostSettings(host, VERSION)
        self.environment = MinecraftEnvironment(
            profile(self._host), server.address, username=self.player, modules=MODULES, **options
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.environment.close()

    def set(self, has=None, blocks=None, chest=None, mobs=()):
        """Flat ground with the bot in its middle. The keys of `blocks` count from its feet."""
        self.environment.observe()
        self.server.command(
            f"forceload add {self._x - _REACH} -{_REACH} {self._x + _REACH} {_REACH}"
        )
        self.server.command(*self._clearing(), *self._props(blocks or {}, chest or {}, mobs))
        self.server.command(
            f"tp {self.player} {self._x + 0.5} {_FEET_Y} 0.5",
            f"clear {self.player}",
            *(f"give {self.player} {name} {number}" for name, number in (has or {}).items()),
        )
        self._catch_up()

    def play(self, code):
        """Run `code` as the body of a skill, from its first line on."""
        program = program_of(play=f"async function play(bot) {{ {code} }}", host=self._host)
        return self.environment.run(program, "play")

    def _at(self, x, y, z):
        return f"{self._x + x} {_FEET_Y + y} {z}"

    def _clearing(self):
        for low, high, name in [(-3, -2, "dirt"), (-1, -1, "grass_block"), (0, 3, "air")]:
            yield f"fill {self._at(-_REACH, low, -_REACH)} {self._at(_REACH, high, _REACH)} {name}"
        yield f"kill @e[type=!player,x={self._x},y={_FEET_Y},z=0,distance=..{2 * _REACH}]"

    def _props(self, blocks, chest, mobs):
        for offset, name in blocks.items():
            place = self._at(*offset)
            yield f"setblock {place} {name}"
            for slot, (item, number) in enumerate(chest.items() if name == "chest" else ()):
                yield f"item replace block {place} container.{slot} with {item} {number}"
        for name in mobs:
            yield f"summon {name} {self._at(5, 0, 0)} {{NoAI:1b}}"

    def _catch_up(self):
        """Packets keep their order, so a bot that has seen a marker come and go has seen it all."""
        self.server.command(f"give {self.player} barrier 1")
        wait_until(lambda: "barrier" in self.environment.observe().inventory)
        self.server.command(f"clear {self.player} barrier")
        wait_until(self._is_ready)

    def _is_ready(self):
        state = self.environment.observe()
        return "barrier" not in state.inventory and "grass_block" in state.nearby


def wait_until(condition):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
