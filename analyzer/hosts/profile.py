"""The one description of a host, shared by the linter, the sandbox and the prompts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from analyzer.game.data import GameData
from analyzer.hosts.types import Declaration, Shape


@dataclass(frozen=True, eq=False)
class Host:
    name: str
    game_version: str
    shared_scope: bool
    """All entries are joined into one scope. Otherwise each offers only its main function."""
    supplies_bot: bool
    """A skill that is called without `bot` as its first argument gets it supplied."""
    globals: Mapping[str, Declaration]
    """Every name in scope: JavaScript's built-ins, the host's own and the primitives."""
    primitives: Mapping[str, Declaration]
    modules: Mapping[str, Declaration] = field(default_factory=dict)
    """What `require` may load, and what it gives."""
    types: Mapping[str, Shape] = field(default_factory=dict)
    events: frozenset[str] = frozenset()
    """What `bot` emits. If none is listed, nothing is known."""
    game: GameData | None = None
    taught: tuple[str, ...] = ()
    """What prompts show beside the primitives: paths such as `bot.inventory.count`."""

    def member(self, shape: str, name: str) -> Declaration | None:
        return self.types[shape].members.get(name) if shape in self.types else None

    def api_text(self) -> str:
        """The contracts, a line each, for a model that is to write a skill.

        A primitive without a doc is an internal of the host, and is left out.
        """
        documented = [_line(each.name, each) for each in self.primitives.values() if each.doc]
        return "\n".join([*documented, *(_line(path, self._reach(path)) for path in self.taught)])

    def _reach(self, path: str) -> Declaration:
        first, *members = path.split(".")
        declaration = self.globals[first]
        for member in members:
            declaration = self.types[str(declaration.type)].members[member]
        return declaration


def _line(path: str, declaration: Declaration) -> str:
    return f"{path}: {declaration.type}" + (f"  // {declaration.doc}" if declaration.doc else "")
