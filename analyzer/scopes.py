"""Scopes, bindings and references, as linked data beside the tree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from analyzer.nodes import FUNCTION_DECLARATIONS, FUNCTION_EXPRESSIONS, unwrap
from analyzer.tree import Node

ScopeKind = Literal["entry", "function", "name", "block", "catch", "class"]
BindingKind = Literal[
    "var", "let", "const", "function", "class", "parameter", "catch", "name", "arguments", "import"
]


@dataclass(eq=False, slots=True)
class Scope:
    """A `name` scope holds only the name that a function expression has for itself."""

    kind: ScopeKind
    node: Node
    parent: Scope | None
    bindings: dict[str, Binding] = field(default_factory=dict)

    def chain(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent

    def lookup(self, name: str) -> Binding | None:
        return next((s.bindings[name] for s in self.chain() if name in s.bindings), None)

    @property
    def function(self) -> Scope:
        """The scope that a `var` written here belongs to."""
        return next(scope for scope in self.chain() if scope.kind in ("function", "entry"))


@dataclass(eq=False, slots=True)
class Binding:
    name: str
    kind: BindingKind
    scope: Scope
    declarations: list[Node] = field(default_factory=list)
    """The identifiers that declare it. `arguments` has none; a `var` may have several."""
    references: list[Reference] = field(default_factory=list, repr=False)
    """Every use and assignment, in source order. A declaration is not among them."""

    @property
    def reassigned(self) -> bool:
        return len(self.declarations) > 1 or any(use.writes for use in self.references)

    @property
    def initializer(self) -> Node | None:
        """The `value` of `const name = value`, or the function that the name declares.

        Of several declarations, it is the last one's. A name in a pattern has none.
        """
        name = self.declarations[-1] if self.declarations else None
        if name is None or name.parent is None or name.role != "name":
            return None
        if name.parent.type == "variable_declarator":
            return name.parent.field("value")
        return name.parent

    @property
    def function(self) -> Node | None:
        """The function that the name is declared as, in any of the usual ways."""
        value = self.initializer and unwrap(self.initializer)
        if value and (value.type in FUNCTION_DECLARATIONS or value.type in FUNCTION_EXPRESSIONS):
            return value
        return None


@dataclass(eq=False, slots=True)
class Reference:
    name: str
    node: Node
    scope: Scope
    reads: bool = True
    writes: bool = False
    binding: Binding | None = None
    """None for a name that the entry does not declare; `Program.resolve` takes those further."""


@dataclass(eq=False)
class Scopes:
    """All of one entry's. It knows nothing of other entries or of the host."""

    top: Scope
    references: dict[Node, Reference] = field(default_factory=dict)
    """The references by identifier, in source order."""
    declared: dict[Node, Binding] = field(default_factory=dict)
    """The bindings by declaring identifier."""
    opened: dict[Node, Scope] = field(default_factory=dict)
    """The innermost scope that each node opens. A function and its body share one."""
    free: dict[str, list[Reference]] = field(default_factory=dict)
    """References to the names that the entry does not declare."""

    def binding(self, identifier: Node) -> Binding | None:
        """What an identifier declares or refers to within the entry."""
        reference = self.references.get(identifier)
        return reference.binding if reference else self.declared.get(identifier)

    def scope_at(self, node: Node) -> Scope:
        """The scope in which the node stands."""
        return next((self.opened[a] for a in node.ancestors() if a in self.opened), self.top)


def creation(uses: list[Reference]) -> Reference | None:
    """The first plain assignment. To a name that nothing declares, it creates a global."""
    return next((use for use in uses if use.writes and not use.reads), None)
