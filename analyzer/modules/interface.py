"""What one module takes from others and offers to them, read from its tree."""

from __future__ import annotations

from dataclasses import dataclass, field

from analyzer.frozen import frozen
from analyzer.nodes import arguments, key_name, property_name, string_value, unwrap
from analyzer.scopes import Scopes
from analyzer.tree import Node

WHOLE = "*"


@frozen
class Import:
    specifier: str
    name: str = WHOLE
    """An export of that module, `default`, or the whole of it."""


@dataclass
class Interface:
    is_es: bool = False
    requests: list[str] = field(default_factory=list)
    """The specifiers of the `import` and `export … from` statements, in order."""
    required: list[str] = field(default_factory=list)
    """The specifiers in the calls of `require` and `import()`."""
    imports: dict[str, Import] = field(default_factory=dict)
    """The imports, by local name."""
    exports: dict[str, Node | Import] = field(default_factory=dict)
    """A node is a name, an expression or a method."""
    stars: list[str] = field(default_factory=list)
    """The modules of `export * from`."""
    whole: Node | None = None
    """What `module.exports` is set to, unless that is an object literal."""
    is_complete: bool = True
    """Whether the module has no exports but these."""


def interface_of(scopes: Scopes) -> Interface:
    source, found = scopes.top.node.source, Interface()
    for statement in source.root.children:
        if statement.type in ("import_statement", "export_statement"):
            found.is_es = True
            specifier = requested(statement)
            found.requests += [specifier] if specifier is not None else []
            if statement.type == "import_statement":
                for name, export in imported(statement):
                    found.imports[name.text] = Import(specifier or "", export)
            else:
                _read_export(found, scopes, statement, specifier)
    found.required = list(filter(None, map(loaded, source.of_type("call_expression"))))
    if not found.is_es:
        _read_commonjs(found, scopes)
    return found


def imported(statement: Node) -> list[tuple[Node, str]]:
    """Each name that an `import` statement declares, with what it stands for."""
    names = []
    for node in statement.walk():
        if node.type == "import_specifier":
            names.append((node.children[-1], key_name(node.children[0]) or ""))
        elif node.type == "namespace_import":
            names.append((node.children[0], WHOLE))
        elif node.type == "identifier" and node.parent and node.parent.type == "import_clause":
            names.append((node, "default"))
    return names


def requested(statement: Node) -> str | None:
    """The `x` of `import … from "x"` or `export … from "x"`."""
    return string_value(specifier) if (specifier := statement.field("source")) else None


def loaded(call: Node) -> str | None:
    """The `x` of `require("x")` or `import("x")`."""
    callee, given = call.children[0], arguments(call)
    is_loader = not callee.children and callee.text in ("import", "require")
    return string_value(given[0]) if is_loader and given else None


def _read_export(found: Interface, scopes: Scopes, statement: Node, specifier: str | None) -> None:
    declaration = statement.field("declaration")
    if "default" in statement.tokens:
        found.exports["default"] = declaration["name"] if declaration else statement["value"]
    elif declaration:
        names = (node for node in declaration.walk() if node in scopes.declared)
        found.exports |= {n.text: n for n in names if scopes.declared[n].scope is scopes.top}
    elif "*" in statement.tokens:
        found.stars.append(specifier or "")
    elif (clause := statement.children[0]).type == "namespace_export":
        found.exports[_exported_name(clause)] = Import(specifier or "")
    else:
        for each in clause.children:
            inner = each.children[0] if each.children else each
            own = inner if specifier is None else Import(specifier, key_name(inner) or "")
            found.exports[_exported_name(each)] = own


def _exported_name(node: Node) -> str:
    is_default = node.tokens[-1:] == ("default",) or not node.children
    return "default" if is_default else key_name(node.children[-1]) or ""


def _read_commonjs(found: Interface, scopes: Scopes) -> None:
    """Reads CommonJS exports from top-level assignments. Any other use may export anything."""
    uses = (*scopes.free.get("module", ()), *scopes.free.get("exports", ()))
    for use in sorted(uses, key=lambda each: each.node.index):
        holder = use.node if use.name == "exports" else use.node.parent
        if holder is None or (use.name == "module" and property_name(holder) != "exports"):
            continue
        member = holder.parent if holder.role == "object" else None
        if use.name == "module" and (value := _assigned_at_top(holder)):
            _read_whole(found, unwrap(value))
        elif member and (value := _assigned_at_top(member)) and (name := property_name(member)):
            found.exports[name] = value
        else:
            found.is_complete = False


def _assigned_at_top(target: Node) -> Node | None:
    path = [each.type for each in target.ancestors()]
    is_top = path == ["assignment_expression", "expression_statement", "program"]
    return target.parent["right"] if is_top and target.parent and target.role == "left" else None


def _read_whole(found: Interface, value: Node) -> None:
    found.exports.clear()
    if value.type != "object":
        found.whole, found.is_complete = value, False
    for each in value.children if value.type == "object" else ():
        name = key_name(each.children[0] if each.children else each)
        if name is None or each.type == "spread_element" or {"get", "set"} & set(each.tokens):
            found.is_complete = False
        else:
            found.exports[name] = each["value"] if each.type == "pair" else each
