"""The profile of a Mindcraft checkout, read from its own files."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from analyzer.entries import Entry
from analyzer.game.data import game_data
from analyzer.hosts.builtins import BUILTINS, NODE_GLOBALS
from analyzer.hosts.mindcraft import coder
from analyzer.hosts.mindcraft.contracts import contracts, places_own_station
from analyzer.hosts.mineflayer import api
from analyzer.hosts.mineflayer import host as mineflayer
from analyzer.hosts.notation import Declarations
from analyzer.hosts.profile import Host, Policy
from analyzer.hosts.staging import Staging
from analyzer.hosts.types import Shape
from analyzer.library import HostSettings
from analyzer.modules.interface import Import
from analyzer.nodes import is_async, property_name

STOCK_VERSION = "1.21.1"
_NOT_IN_A_COMPARTMENT = """
    Atomics FinalizationRegistry Intl SharedArrayBuffer WeakRef
    clearInterval clearTimeout console setInterval setTimeout
"""
_BOT = {
    "modes": "Modes",
    "output": "string",
    "interrupt_code": "boolean",
    "restrict_to_inventory": "any",
    "lastDamageTime": "number",
    "lastDamageTaken": "number",
    "armorManager": "ArmorManager",
    "autoEat": "any",
}
_MODES = {
    **dict.fromkeys(("isOn", "exists"), "(mode: string) => boolean @reads"),
    **dict.fromkeys(("pause", "unpause"), "(mode: string) => void"),
    "setOn": "(mode: string, on: any) => void",
}
_OWN_CONSOLE = "console @pure"
"""A compartment has none, but each `console.log` becomes a call of `log`."""
_CONSOLE_LOG = "(...values: any) => void @talks"
_PLUGINS = {
    **api.PLUGINS,
    "mineflayer-armor-manager": ("armorManager",),
    "mineflayer-auto-eat": ("autoEat",),
}
_POLICY = Policy(
    ignored=frozenset({"key-mismatch", "chat-only", "borrowed-helper"}),
    ignored_in_modules=mineflayer.IN_MODULES,
    unsupported={
        "learn": "the agent writes whole functions, and Mindcraft runs bodies",
        "rename": "its prompts and examples name the functions too; use your editor",
        "export": "its bodies need the checkout's modules, and so are no skills of their own",
    },
)


def build(settings: HostSettings) -> Host:
    plain = mineflayer.build(replace(settings, game_version=settings.game_version or STOCK_VERSION))
    sources = {PurePosixPath(each.name).stem: Entry(each) for each in settings.sources}
    library: dict[str, Entry] = {
        name: sources[name]
        for name in ("skills", "world")
        if name in sources and not sources[name].source.problems
    }
    written, staging = (
        contracts(library, game_data(plain.game_version)),
        coder.staging(sources.get("coder")),
    )
    log = {name: each for name, each in written.get("skills", {}).items() if name == "log"}
    primitives = {f"{owner}.{n}": each for owner in written for n, each in written[owner].items()}
    own = _globals(sources, staging)
    has_own_console = bool(log) and own.get("console") == _OWN_CONSOLE
    if has_own_console:
        primitives["console.log"] = _CONSOLE_LOG
    shapes = {
        **{o: Shape(o, Declarations(written[o]), not library[o].interface.stars) for o in written},
        "console": Shape("console", Declarations({"log": _CONSOLE_LOG})),
        "Modes": _modes(sources.get("modes")),
        "ArmorManager": Shape("ArmorManager", Declarations({"equipAll": "() => any"})),
        "Bot": _bot(plain.types["Bot"], sources.get("mcdata")),
    }
    given = {name: f"{name} @pure" if name in written else "any" for name in ("skills", "world")}
    return replace(
        plain,
        name="mindcraft",
        globals=Declarations(own | given | (log or {"log": "any"})),
        primitives=Declarations({n: each for n, each in primitives.items() if each != "any"} | log),
        imports=_imports(sources, has_own_console),
        staging=staging,
        place_own_station=frozenset(
            f"skills.{each.export}"
            for entry in library.values()
            for each in entry.exported_functions
            if places_own_station(each)
        ),
        types={**plain.types, **shapes},
        plugins={},
        events=plain.events if shapes["Bot"].closed else frozenset(),
        policy=_POLICY,
    )


def _globals(sources: Mapping[str, Entry], staging: Staging) -> dict[str, str]:
    """Those of a body, but for the library. Early versions ran it as a module of Node's."""
    endowed = coder.endowments([sources[n] for n in ("coder", "lockdown") if n in sources])
    vec3 = {"Vec3": api.written_members("Vec3Module")["Vec3"]}
    if endowed is None and "coder" in sources:
        of_node = {name: each for name, each in NODE_GLOBALS.written.items() if name != "require"}
        return {**BUILTINS.written, **of_node, **vec3}
    absent = _NOT_IN_A_COMPARTMENT.split()
    names = {name: each for name, each in BUILTINS.written.items() if name not in absent}
    console = {"console": _OWN_CONSOLE} if staging.staged("console.log(") == "log(bot," else {}
    return names | console | dict.fromkeys(endowed or (), "any") | vec3


def _imports(sources: Mapping[str, Entry], has_own_console: bool) -> dict[str, Import]:
    found = {n: Import(f"./{sources[n].name}") for n in ("skills", "world") if n in sources}
    if skills := found.get("skills"):
        found["log"] = replace(skills, name="log")
        if has_own_console:
            found["console"] = skills
    return found


def _modes(module: Entry | None) -> Shape:
    """The members of the module's `ModeController`. Without it, there may be any."""
    classes = module.source.of_type("class_declaration") if module else []
    nodes = [n for each in classes if each["name"].text == "ModeController" for n in each.walk()]
    fields = (name for n in nodes if (name := property_name(n)) and n["object"].type == "this")
    methods = {
        each["name"].text: f"(...given: any) => {'Promise<any>' if is_async(each) else 'any'}"
        for each in nodes
        if each.type == "method_definition"
    }
    written = {**dict.fromkeys(fields, "any"), **methods, **_MODES}
    return Shape("Modes", Declarations(written), closed=bool(nodes))


def _bot(plain: Shape, mcdata: Entry | None) -> Shape:
    """With a plugin that is not known, the bot may have any member."""
    requests = mcdata.interface.requests if mcdata else ()
    plugins = {each for each in requests if "mineflayer-" in each or each in _PLUGINS}
    written = {**api.written_members("Bot"), **_BOT}
    if "minecrafthawkeye" not in plugins:
        del written["hawkEye"]
    return replace(plain, members=Declarations(written), closed=plugins <= _PLUGINS.keys())
