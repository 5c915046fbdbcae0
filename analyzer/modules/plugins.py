"""Which plugins a project gives its bot, read from its calls of `loadPlugin`."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.frozen import frozen
from analyzer.modules.interface import loaded
from analyzer.nodes import FUNCTIONS, arguments, key_name, property_name, unwrap
from analyzer.program import Entry, Program
from analyzer.tree import Node

_SHORTHAND = "shorthand_property_identifier"
_LOADERS = ("loadPlugin", "loadPlugins")
_OF_THE_ECOSYSTEM = ("mineflayer", "prismarine-viewer")
"""A package with one of these in its name may extend a bot that it is merely given."""


@frozen
class Plugins:
    has_unknown: bool = False
    """Code that is not seen may add members to the bot, and emit events."""
    missing: frozenset[str] = frozenset()
    """The members of known plugins that surely are not loaded."""


def plugins_of(program: Program, entry: Entry) -> Plugins:
    """The plugins of all the modules that are connected with this one by imports."""
    if not entry.is_module or not program.host.plugins:
        return Plugins()
    known: dict[str, Plugins] = program.memo(plugins_of, dict)
    if entry.name not in known:
        modules = program.modules.reached_from([entry], both_ways=True)
        known.update(dict.fromkeys((each.name for each in modules), _plugins(program, modules)))
    return known[entry.name]


def _plugins(program: Program, modules: list[Entry]) -> Plugins:
    host = program.host
    origins = {_origin(entry, node) for entry in modules for node in _plugins_given(entry)}
    packages = {s for e in modules for s in (*e.interface.requests, *e.interface.required)}
    strangers = {s for s in packages if s[0] != "." and any(w in s for w in _OF_THE_ECOSYSTEM)}
    strangers |= {each for each in origins if not _is_own(program, modules, each)}
    runs_text = any("eval" in each.scopes.free for each in modules)
    if runs_text or strangers - host.plugins.keys() - host.modules.keys():
        return Plugins(has_unknown=True)
    if not _makes_and_keeps_its_bot(program, modules):
        return Plugins()
    given = {member for package in origins for member in host.plugins.get(package, ())}
    return Plugins(missing=frozenset(m for ms in host.plugins.values() for m in ms) - given)


def _plugins_given(entry: Entry) -> Iterator[Node]:
    """What is passed to a loader, stands under an option `plugins`, or is called with the bot."""
    for call in entry.source.of_type("call_expression"):
        callee, given = call.children[0], arguments(call)
        name = property_name(callee) or callee.text
        if name in _LOADERS:
            yield from (plugin for each in given for plugin in _listed(each))
        elif name in ("pathfinder", "plugin") and len(given) == 1:
            yield callee
    for option in entry.source.of_type("pair", _SHORTHAND):
        if key_name(option.field("key") or option) == "plugins":
            yield from _listed(option.field("value") or option)


def _listed(value: Node) -> list[Node]:
    """A `false` turns off one of Mineflayer's own."""
    items = value.children if value.type in ("array", "object") else [value]
    plugins = (each["value"] if each.type == "pair" else each for each in items)
    return [each for each in plugins if each.type not in ("true", "false")]


def _origin(entry: Entry, node: Node, depth: int = 4) -> str:
    """The specifier that a value comes from: `.` for the module's own function, `?` if unknown."""
    node = unwrap(node)
    while node.type in ("member_expression", "await_expression"):
        node = unwrap(node.children[0])
    if node.type == "call_expression":
        return loaded(node) or "?"
    binding = entry.scopes.binding(node) if node.type in ("identifier", _SHORTHAND) else None
    if node.type in FUNCTIONS or (binding and binding.function):
        return "."
    if binding is None or binding.reassigned or depth == 0:
        return "?"
    if binding.kind == "import":
        return entry.interface.imports[binding.name].specifier
    holders = binding.declarations[0].ancestors() if binding.kind != "parameter" else ()
    value = next((n.field("value") for n in holders if n.type == "variable_declarator"), None)
    return _origin(entry, value, depth - 1) if value else "?"


def _is_own(program: Program, modules: list[Entry], origin: str) -> bool:
    return origin == "." or any(program.modules.target(each.name, origin) for each in modules)


def _makes_and_keeps_its_bot(program: Program, modules: list[Entry]) -> bool:
    """Whether a project calls `createBot`, and shares neither bot nor code with an unseen file."""
    for entry in modules:
        interface = entry.interface
        offers = interface.exports or interface.whole or not interface.is_complete
        own = (each for each in (*interface.requests, *interface.required) if each[0] == ".")
        unseen = [s for s in own if not (s.endswith(".json") or _is_own(program, [entry], s))]
        if unseen or entry.source.problems or (offers and not program.modules.importers(entry)):
            return False
    callees = (call.children[0] for e in modules for call in e.source.of_type("call_expression"))
    return any((property_name(each) or each.text) == "createBot" for each in callees)
