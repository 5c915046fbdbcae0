"""One entry of a library, parsed and resolved on its own."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from analyzer.binder import bind
from analyzer.library import Skill
from analyzer.modules.interface import Interface, interface_of
from analyzer.nodes import FUNCTIONS, Parameter, is_async, parameters, unwrap
from analyzer.scopes import Binding, Scopes
from analyzer.syntax import parse
from analyzer.tree import MODULE_FORMS, Form, Node, Source


@lru_cache(maxsize=4096)
def _analyse(code: str, form: Form, path: str) -> Scopes:
    return bind(parse(code) if form == "script" else parse(code, form, path))


@dataclass(frozen=True, eq=False)
class Entry:
    skill: Skill
    export: str | None = None
    """A module holds many skills. With this, the entry stands for one of them."""

    @property
    def name(self) -> str:
        return self.skill.name

    @property
    def is_module(self) -> bool:
        return self.skill.form in MODULE_FORMS

    @cached_property
    def scopes(self) -> Scopes:
        return _analyse(self.skill.code, self.skill.form, self.name if self.is_module else "")

    @cached_property
    def source(self) -> Source:
        return self.scopes.top.node.source

    @cached_property
    def interface(self) -> Interface:
        return interface_of(self.scopes) if self.is_module else Interface()

    @cached_property
    def main_binding(self) -> Binding | None:
        """The function named like the key, else the last async one, else the last one.

        Of a module, it is the export that the entry stands for.
        """
        if self.is_module:
            return self.scopes.binding(self._exported) if self._exported else None
        functions = [
            (binding.name == self.name, is_async(function), function.start, binding)
            for binding in self.scopes.top.bindings.values()
            if (function := binding.function)
        ]
        return max(functions, key=lambda row: row[:3])[3] if functions else None

    @property
    def main(self) -> Node | None:
        """The function that runs when the skill is called."""
        if self.main_binding:
            return self.main_binding.function
        return self._exported if self._exported and self._exported.type in FUNCTIONS else None

    @property
    def main_name(self) -> str | None:
        return self.main_binding.name if self.main_binding else self.export

    @property
    def parameters(self) -> list[Parameter]:
        """Those of the main function, `bot` included."""
        return parameters(self.main) if self.main else []

    @cached_property
    def exported_functions(self) -> list[Entry]:
        """An entry for each function that a module both writes and exports."""
        names = [*self.interface.exports, *["default"] * bool(self.interface.whole)]
        return [each for name in names if (each := replace(self, export=name)).main]

    @cached_property
    def exported_bindings(self) -> frozenset[Binding]:
        nodes = (*self.interface.exports.values(), self.interface.whole)
        return frozenset(b for n in nodes if isinstance(n, Node) and (b := self.scopes.binding(n)))

    def top_level_names(self) -> dict[str, Binding | None]:
        """The names declared at the top level. Those of a broken entry have no binding."""
        if self.source.problems:
            return dict.fromkeys((self.name, *self.source.declared_despite_problems))
        return dict(self.scopes.top.bindings)

    @cached_property
    def _exported(self) -> Node | None:
        found = self.export and self.interface.exports.get(self.export, self.interface.whole)
        return unwrap(found) if isinstance(found, Node) else None
