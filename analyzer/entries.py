"""One entry of a library, parsed and resolved on its own."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from analyzer.binder import bind
from analyzer.library import Skill
from analyzer.modules.interface import Interface, interface_of
from analyzer.nodes import FUNCTIONS, Parameter, is_async, parameters, property_name, unwrap
from analyzer.scopes import Binding, Scopes, creation
from analyzer.syntax import parse
from analyzer.tree import MODULE_FORMS, Form, Node, Source

ASSIGNMENTS = ("assignment_expression", "augmented_assignment_expression")


class Outline(NamedTuple):
    """The names in an entry, as JSON data. They are enough to link a library without parsing it."""

    is_broken: bool
    main: str | None
    declared: Sequence[str]
    """At the top level."""
    lexical: Sequence[str]
    """Those of them that are a `let`, `const` or `class`."""
    own_used: Sequence[str]
    """Those of them that the entry itself refers to."""
    free: Sequence[str]
    created: Sequence[str]
    """The free names that it assigns, which makes them globals."""
    assigned_members: Sequence[str]


_recalled: dict[str, Sequence[Any]] = {}


@lru_cache(maxsize=4096)
def outline_key(skill: Skill) -> str:
    text = f"{skill.form} {skill.name!r} {skill.code}"
    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


@lru_cache(maxsize=4096)
def _outline(skill: Skill) -> Outline:
    if _recalled and (known := _recalled.get(outline_key(skill))):
        return Outline(*known)
    entry = Entry(skill)
    bindings, free = entry.scopes.top.bindings.values(), entry.scopes.free
    members = (property_name(each["left"]) for each in entry.source.of_type(*ASSIGNMENTS))
    return Outline(
        is_broken=bool(entry.source.problems),
        main=None if entry.is_module else entry.main_name,
        declared=list(entry.top_level_names()),
        lexical=[each.name for each in bindings if each.kind in ("let", "const", "class")],
        own_used=[each.name for each in bindings if each.references],
        free=list(free),
        created=[name for name, uses in free.items() if creation(uses)],
        assigned_members=sorted({name for name in members if name is not None}),
    )


def recall_outlines(outlines: Mapping[str, Sequence[Any]]) -> None:
    """Takes those of an earlier process, by `outline_key`, in place of any taken before."""
    _recalled.clear()
    _recalled.update(outlines)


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

    @cached_property
    def is_module(self) -> bool:
        return self.skill.form in MODULE_FORMS

    @cached_property
    def scopes(self) -> Scopes:
        return _analyse(self.skill.code, self.skill.form, self.name if self.is_module else "")

    @cached_property
    def source(self) -> Source:
        return self.scopes.top.node.source

    @cached_property
    def outline(self) -> Outline:
        return _outline(self.skill)

    @cached_property
    def mentions(self) -> frozenset[str]:
        """The names whose meaning the rest of the library may decide."""
        return frozenset((*self.outline.free, *self.outline.declared))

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
        """The parameters of the main function, `bot` included."""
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

    def top_level_names(self) -> Mapping[str, Binding | None]:
        """The names declared at the top level. Those of a broken entry have no binding."""
        if self.source.problems:
            return dict.fromkeys((self.name, *self.source.declared_despite_problems))
        return self.scopes.top.bindings

    @cached_property
    def _exported(self) -> Node | None:
        found = self.export and self.interface.exports.get(self.export, self.interface.whole)
        return unwrap(found) if isinstance(found, Node) else None
