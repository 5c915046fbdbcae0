"""The profile of a project that drives Mineflayer itself."""

from __future__ import annotations

from analyzer.game.data import VERSIONS, game_data
from analyzer.hosts.builtins import MODULE_GLOBALS
from analyzer.hosts.linkers import MODULES
from analyzer.hosts.mineflayer import api
from analyzer.hosts.notation import Declarations
from analyzer.hosts.profile import Host, Policy
from analyzer.hosts.types import Shape
from analyzer.library import HostSettings

IN_MODULES = frozenset(
    {
        "cheats",
        "chat-only",
        "key-mismatch",
        "borrowed-helper",
        "call-cycle",
        "primitive-as-method",
        "out-of-reach",
    }
)
"""The rules and families that are about skills, and say nothing of a program that people write."""

_UNSUPPORTED = {
    "learn": "it has no primitives for the agent to build on",
    "gate": "a skill has no place of its own in a module; edit the file, then use `psn compare`",
    "edit": "edit the file, then use `psn compare`",
    "rename": "an export may have users that psn does not see; use your editor's rename",
    "merge": "it merges whole entries; `psn refactor` finds the like functions of a module",
    "export": "its functions need their modules, and so are no skills of their own",
}
_PACKAGE = Declarations({"createBot": "(options?: any) => Bot"})


def build(settings: HostSettings) -> Host:
    version = settings.game_version or VERSIONS[-1]
    return Host(
        name="mineflayer",
        game_version=version,
        linker=MODULES,
        globals=MODULE_GLOBALS,
        modules=Declarations({**api.PACKAGES, "mineflayer": "MineflayerModule @pure"}),
        types={**api.shapes(), "MineflayerModule": Shape("MineflayerModule", _PACKAGE, False)},
        type_names=api.TYPE_NAMES,
        plugins=api.PLUGINS,
        events=api.events(),
        game=game_data(version),
        other_versions=() if settings.game_version else VERSIONS[:-1],
        policy=Policy(
            ignored_in_modules=IN_MODULES,
            unsupported=_UNSUPPORTED,
        ),
    )
