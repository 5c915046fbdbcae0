"""The one description of a host, shared by the linter, the sandbox and the prompts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from analyzer.game.data import GameData
from analyzer.hosts.linkers import Linker
from analyzer.hosts.types import Declaration, Shape, Verb, alternatives


@dataclass(frozen=True, eq=False)
class Host:
    name: str
    game_version: str
    linker: Linker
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

    @property
    def shared_scope(self) -> bool:
        return self.linker.joins

    def member(self, shape: str, name: str) -> Declaration | None:
        return self.types[shape].members.get(name) if shape in self.types else None

    def primitives_that(self, *verbs: Verb) -> list[Declaration]:
        """The primitives with one of these roles, the one that the host prefers first."""
        return [each for each in self.primitives.values() if each.verb in verbs]

    def declaration(self, path: str) -> Declaration | None:
        """What a name in a trace or a prompt stands for: `mineBlock`, `bot.inventory.count`."""
        first, *members = path.split(".")
        found = self.globals.get(first)
        for member in members:
            owners = alternatives(found.type) if found else ()
            found = next(filter(None, (self.member(str(each), member) for each in owners)), None)
        return found

    def api_text(self) -> str:
        """The contracts, a line each, for a model that is to write a skill.

        A primitive without a doc is an internal of the host, and is left out.
        """
        documented = [name for name, each in self.primitives.items() if each.doc]
        shown = ((path, self.declaration(path)) for path in (*documented, *self.taught))
        return "\n".join(_line(path, each) for path, each in shown if each)


def _line(path: str, declaration: Declaration) -> str:
    return f"{path}: {declaration.type}" + (f"  // {declaration.doc}" if declaration.doc else "")
