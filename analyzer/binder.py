"""Resolves the names of one entry by JavaScript's rules, which are strict only in an ES module."""

from __future__ import annotations

from collections.abc import Callable

from analyzer.modules.interface import imported
from analyzer.modules.lowering import is_es_module
from analyzer.nodes import FUNCTION_DECLARATIONS, FUNCTIONS, unwrap
from analyzer.scopes import Binding, BindingKind, Reference, Scope, ScopeKind, Scopes
from analyzer.tree import Node, Source

_NAMES = frozenset({"identifier", "shorthand_property_identifier"})
_TARGET_NAMES = frozenset({"identifier", "shorthand_property_identifier_pattern"})
_LEXICAL = frozenset({"let", "const", "class"})


def bind(source: Source) -> Scopes:
    binder = _Binder(source.root)
    binder.visit_children(source.root, binder.scopes.top)
    if not is_es_module(source):
        binder.hoist_block_functions()
    binder.resolve()
    return binder.scopes


class _Binder:
    """Collects declarations and references in one walk. Resolving comes after, for hoisting."""

    def __init__(self, root: Node) -> None:
        self.scopes = Scopes(Scope("entry", root, None))
        self.scopes.opened[root] = self.scopes.top
        self.block_functions: list[Binding] = []

    def visit(self, node: Node, scope: Scope) -> None:
        if node.type in _NAMES:
            self.scopes.references[node] = Reference(node.text, node, scope)
        elif visitor := _VISITORS.get(node.type):
            visitor(self, node, scope)
        else:
            for child in node.children:
                self.visit(child, scope)

    def visit_children(self, node: Node, scope: Scope, *, but: Node | None = None) -> None:
        for child in node.children:
            if child is not but:
                self.visit(child, scope)

    def open(self, kind: ScopeKind, node: Node, parent: Scope) -> Scope:
        scope = self.scopes.opened[node] = Scope(kind, node, parent)
        return scope

    def declare(self, name: Node, kind: BindingKind, scope: Scope) -> Binding:
        home = scope.function if kind == "var" else scope
        text = name.text
        binding = home.bindings.get(text)
        if binding is None:
            binding = home.bindings[text] = Binding(text, kind, home)
        binding.declarations.append(name)
        self.scopes.declared[name] = binding
        return binding

    def pattern(self, node: Node, scope: Scope, kind: BindingKind | None) -> None:
        """Declare the names in a pattern or, with no kind, assign to them."""
        node = unwrap(node)
        if node.type in _TARGET_NAMES and kind:
            self.declare(node, kind, scope)
        elif node.type in _TARGET_NAMES:
            self.scopes.references[node] = Reference(node.text, node, scope, False, True)
        elif node.type in ("assignment_pattern", "object_assignment_pattern"):
            self.pattern(node["left"], scope, kind)
            self.visit(node["right"], scope)
        elif node.type == "pair_pattern":
            self.visit(node["key"], scope)
            self.pattern(node["value"], scope, kind)
        elif node.type in ("object_pattern", "array_pattern", "rest_pattern", "formal_parameters"):
            for child in node.children:
                self.pattern(child, scope, kind)
        else:
            self.visit(node, scope)

    def function(self, node: Node, scope: Scope) -> None:
        if name := node.field("name"):
            scope = self.function_name(name, node, scope)
        inner = self.open("function", node, scope)
        self.pattern(node.field("parameter") or node["parameters"], inner, "parameter")
        body = node["body"]
        if body.type == "statement_block":
            self.visit_children(body, inner)
        else:
            self.visit(body, inner)

    def function_name(self, name: Node, function: Node, scope: Scope) -> Scope:
        """Gives the scope around the function's own."""
        if function.type == "method_definition":
            self.visit(name, scope)
        elif function.type in FUNCTION_DECLARATIONS:
            binding = self.declare(name, "function", scope)
            plain = "async" not in function.tokens and "*" not in function.tokens
            if plain and scope.kind == "block" and len(binding.declarations) == 1:
                self.block_functions.append(binding)
        else:
            scope = self.open("name", function, scope)
            self.declare(name, "name", scope)
        return scope

    def class_(self, node: Node, scope: Scope) -> None:
        inner = self.open("class", node, scope)
        name = node.field("name")
        if name and node.type == "class_declaration":
            self.declare(name, "class", scope)
        elif name:
            self.declare(name, "const", inner)
        self.visit_children(node, inner, but=name)

    def static_block(self, node: Node, scope: Scope) -> None:
        self.visit_children(node["body"], self.open("function", node, scope))

    def block(self, node: Node, scope: Scope) -> None:
        self.visit_children(node, self.open("block", node, scope))

    def for_in(self, node: Node, scope: Scope) -> None:
        inner = self.open("block", node, scope)
        self.pattern(node["left"], inner, _declaration_kind(node))
        self.visit_children(node, inner, but=node["left"])

    def catch(self, node: Node, scope: Scope) -> None:
        inner = self.open("catch", node, scope)
        if parameter := node.field("parameter"):
            self.pattern(parameter, inner, "catch")
        self.visit(node["body"], inner)

    def declaration(self, node: Node, scope: Scope) -> None:
        for declarator in node.children:
            self.pattern(declarator["name"], scope, _declaration_kind(node) or "const")
            self.visit_children(declarator, scope, but=declarator["name"])

    def import_(self, node: Node, scope: Scope) -> None:
        for name, _ in imported(node):
            self.declare(name, "import", scope)

    def export(self, node: Node, scope: Scope) -> None:
        """The names of `export … from` are another module's, and an alias is no variable."""
        for child in () if node.field("source") else node.children:
            listed = child.children if child.type == "export_clause" else None
            for part in [child] if listed is None else [each["name"] for each in listed]:
                self.visit(part, scope)

    def assignment(self, node: Node, scope: Scope) -> None:
        self.pattern(node["left"], scope, None)
        self.visit(node["right"], scope)

    def update(self, node: Node, scope: Scope) -> None:
        self.visit_children(node, scope)
        if target := self.scopes.references.get(unwrap(node.children[0])):
            target.writes = True

    def hoist_block_functions(self) -> None:
        """In sloppy mode, a plain function in a block is a `var` of the function around it."""
        for binding in self.block_functions:
            home = binding.scope.function
            if _can_hoist(binding, home):
                del binding.scope.bindings[binding.name]
                for name in binding.declarations:
                    self.declare(name, "function", home)

    def resolve(self) -> None:
        for reference in self.scopes.references.values():
            reference.binding = _find(reference)
            if reference.binding is None:
                self.scopes.free.setdefault(reference.name, []).append(reference)
            else:
                reference.binding.references.append(reference)


def _declaration_kind(node: Node) -> BindingKind | None:
    kinds: tuple[BindingKind, ...] = ("const", "let", "var")
    return next((kind for kind in kinds if kind in node.tokens), None)


def _can_hoist(binding: Binding, home: Scope) -> bool:
    if any(scope.kind == "class" for scope in home.chain()):
        return False  # The code of a class is strict.
    assert binding.scope.parent is not None
    for scope in binding.scope.parent.chain():
        other = scope.bindings.get(binding.name)
        if other and (other.kind in _LEXICAL or other.kind == "parameter"):
            return False
        if scope is home:
            break
    return True


def _find(reference: Reference) -> Binding | None:
    name = reference.name
    scope: Scope | None = reference.scope
    while scope is not None:
        binding = scope.bindings.get(name)
        if binding is not None and not _hidden_in_body(binding, reference.node):
            return binding
        if name == "arguments" and scope.kind == "function" and scope.node.type != "arrow_function":
            return scope.bindings.setdefault(name, Binding(name, "arguments", scope))
        scope = scope.parent
    return None


def _hidden_in_body(binding: Binding, use: Node) -> bool:
    """Whether the use is in a parameter's default, which cannot see the body's declarations."""
    if binding.scope.kind != "function" or binding.kind in ("parameter", "arguments"):
        return False
    return use.start < binding.scope.node["body"].start


_VISITORS: dict[str, Callable[[_Binder, Node, Scope], None]] = {
    **dict.fromkeys(FUNCTIONS, _Binder.function),
    "class": _Binder.class_,
    "class_declaration": _Binder.class_,
    "class_static_block": _Binder.static_block,
    "statement_block": _Binder.block,
    "switch_body": _Binder.block,
    "for_statement": _Binder.block,
    "for_in_statement": _Binder.for_in,
    "catch_clause": _Binder.catch,
    "lexical_declaration": _Binder.declaration,
    "variable_declaration": _Binder.declaration,
    "using_declaration": _Binder.declaration,
    "import_statement": _Binder.import_,
    "export_statement": _Binder.export,
    "assignment_expression": _Binder.assignment,
    "augmented_assignment_expression": _Binder.update,
    "update_expression": _Binder.update,
}
