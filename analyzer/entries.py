"""One entry of a library, parsed and resolved on its own."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

from analyzer.binder import bind
from analyzer.library import Skill
from analyzer.nodes import Parameter, is_async, parameters
from analyzer.scopes import Binding, Scopes
from analyzer.syntax import parse
from analyzer.tree import Node, Source


@lru_cache(maxsize=4096)
def _analyse(code: str) -> Scopes:
    return bind(parse(code))


@dataclass(frozen=True, eq=False)
class Entry:
    skill: Skill

    @property
    def name(self) -> str:
        return self.skill.name

    @cached_property
    def scopes(self) -> Scopes:
        return _analyse(self.skill.code)

    @cached_property
    def source(self) -> Source:
        return self.scopes.top.node.source

    @cached_property
    def main_binding(self) -> Binding | None:
        """The function named like the key, else the last async one, else the last one."""
        functions = [
            (binding.name == self.name, is_async(function), function.start, binding)
            for binding in self.scopes.top.bindings.values()
            if (function := binding.function)
        ]
        return max(functions, key=lambda row: row[:3])[3] if functions else None

    @property
    def main(self) -> Node | None:
        """The function that runs when the skill is called."""
        return self.main_binding.function if self.main_binding else None

    @property
    def main_name(self) -> str | None:
        return self.main_binding.name if self.main_binding else None

    @property
    def parameters(self) -> list[Parameter]:
        """Those of the main function, `bot` included."""
        return parameters(self.main) if self.main else []

    def exports(self, shared_scope: bool) -> dict[str, Binding | None]:
        """The names that other entries can use. Those of a broken entry have no binding."""
        if self.source.problems:
            return dict.fromkeys((self.name, *self.source.declared_despite_problems))
        if shared_scope:
            return dict(self.scopes.top.bindings)
        main = self.main_binding
        return {self.name: main, main.name: main} if main else {}
