"""The one description of a host, shared by the linter, the sandbox and the prompts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from analyzer.errors import PsnError
from analyzer.frozen import frozen
from analyzer.game.data import GameData
from analyzer.hosts.builtins import MODULE_GLOBALS
from analyzer.hosts.linkers import Linker
from analyzer.hosts.staging import Staging
from analyzer.hosts.types import Declaration, Shape, alternatives
from analyzer.modules.interface import Import
from analyzer.tree import MODULE_FORMS, Form


@frozen
class Policy:
    """Which rules apply, and which commands. A rule is given by its name or its family's."""

    ignored: frozenset[str] = frozenset()
    """The rules that do not apply in scripts and bodies."""
    ignored_in_modules: frozenset[str] = frozenset()
    unsupported: Mapping[str, str] = field(default_factory=dict)
    """The reason, for each command that cannot work on this host."""

    def applies(self, form: Form, *names: str) -> bool:
        return (self.ignored_in_modules if form in MODULE_FORMS else self.ignored).isdisjoint(names)


@dataclass(frozen=True, eq=False)
class Host:
    name: str
    game_version: str
    linker: Linker
    globals: Mapping[str, Declaration]
    """Every name in scope of a script or a body: JavaScript's, the host's own, the primitives."""
    primitives: Mapping[str, Declaration] = field(default_factory=dict)
    """The host's own functions. A member of a global is named by its path: `skills.placeBlock`."""
    place_own_station: frozenset[str] = frozenset()
    """The primitives that put down a table or a furnace which the bot holds."""
    staging: Staging | None = None
    """How a reply is wrapped, if the host's model replies with a body and not with a function."""
    supplies_bot: bool = False
    """A skill that is called without `bot` as its first argument gets it supplied."""
    plays: str = "minecraft"
    policy: Policy = field(default_factory=Policy)
    module_globals: Mapping[str, Declaration] = field(default_factory=lambda: MODULE_GLOBALS)
    imports: Mapping[str, Import] = field(default_factory=dict)
    """Names that scripts and bodies get from the project's own modules, by `./path` from its root.

    Those modules run in the sandbox. A name that is also in `globals` is linted by that contract.
    """
    modules: Mapping[str, Declaration] = field(default_factory=dict)
    """The packages that are known, and what each gives. A script may load no others."""
    types: Mapping[str, Shape] = field(default_factory=dict)
    type_names: Mapping[str, str] = field(default_factory=dict)
    """The shape for each TypeScript type, as `package.Name`."""
    plugins: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Where a project loads its own: the members that each known package adds to the bot."""
    events: frozenset[str] = frozenset()
    """What `bot` emits. If none is listed, nothing is known."""
    game: GameData | None = None
    other_versions: tuple[str, ...] = ()
    """Other versions that may be played, if nothing says which. A name of any of them is known."""
    taught: tuple[str, ...] = ()
    """What prompts show beside the primitives: paths such as `bot.inventory.count`."""

    def require(self, command: str) -> None:
        if why := self.policy.unsupported.get(command):
            raise PsnError(f"`psn {command}` does not work on the {self.name} host: {why}")

    def member(self, shape: str, name: str) -> Declaration | None:
        return self.types[shape].members.get(name) if shape in self.types else None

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
