"""The profile: what a task has in scope, and what applies to it."""

from analyzer.game.data import game_data
from analyzer.hosts.builtins import BUILTINS
from analyzer.hosts.linkers import SEPARATE_FILES
from analyzer.hosts.mineflayer import api
from analyzer.hosts.notation import Declarations
from analyzer.hosts.profile import Host, Policy
from analyzer.library import HostSettings

PRIMITIVES = {
    "digOne": "(bot: Bot, name: BlockName) => Promise<boolean> @mines(thing=name)"
    " // Mines the nearest such block. Gives false if none is near.",
}


def build(settings: HostSettings) -> Host:
    version = settings.game_version or "1.20.4"
    return Host(
        name="digger",
        game_version=version,
        linker=SEPARATE_FILES,
        globals=Declarations({**BUILTINS.written, **PRIMITIVES}),
        primitives=Declarations(PRIMITIVES),
        types=api.shapes(),
        game=game_data(version),
        policy=Policy(
            ignored=frozenset({"cheats", "key-mismatch"}),
            unsupported={"refactor": "its tasks cannot share code"},
        ),
    )
