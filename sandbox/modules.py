"""Writes a project's modules, and a host's runtime, as parts of a linked script.

`js/runtime/modules.js` loads what is written here.
"""

from __future__ import annotations

import json
from functools import cache

from analyzer.entries import Entry
from analyzer.hosts.registry import runtime_sources
from analyzer.modules.interface import Import
from analyzer.modules.lowering import DEFAULT, LOAD, META
from analyzer.program import Program
from analyzer.tree import Node
from sandbox.instrument import LOADER, Instrumented


def definition(program: Program, part: Instrumented) -> str:
    """A module as a call of the loader. The module's own code keeps its lines."""
    entry, description = part.entry, json.dumps(_description(program, part.entry))
    code = f"{part.handle}.broken()()" if entry.source.problems else part.code
    for what in entry.source.erased.unrunnable[:1]:
        code = f"{part.handle}.unsupported({json.dumps(what)});{code}"
    if entry.interface.is_es:
        own = ((name, n) for name, n in entry.interface.exports.items() if isinstance(n, Node))
        getters = ",".join(
            f"[{json.dumps(name)},()=>{DEFAULT if node.role == 'value' else node.text}]"
            for name, node in own
        )
        function = f'async function*(){{"use strict";yield[{getters}];{code}\n}}'
    else:
        function = f"function(module,exports){{{code}\n}}"
    return f"with({LOADER}.scope({description})){LOADER}.define({description},{function});"


def host_imports(program: Program, entries: list[Entry]) -> str:
    """Declares the names that the host imports for these scripts, and hides those of Node's that
    only the modules have."""
    host, declarations = program.host, []
    used = {name for entry in entries for name in entry.scopes.free}
    for name, wanted in host.imports.items():
        if name in used and (module := program.modules.target("", wanted.specifier)):
            shape = host.types.get(str(host.globals[name].type)) if name in host.globals else None
            where = json.dumps([module.name, wanted.name])[1:-1]
            value = f"await {LOADER}.load({where})"
            if shape or name in host.primitives:
                members = json.dumps(shape and list(shape.members))
                value = f"{LOADER}.traced({json.dumps(name)},{value},{members})"
            declarations.append(f"const {name}={value};")
    hidden = (n for n in sorted(used) if n in host.module_globals and program.lookup(n) is None)
    return "".join([*declarations, *(f"let {name};" for name in hidden if host.imports)])


@cache
def runtime(host: str) -> str:
    """An object with a function for each file of the host's runtime."""
    files = runtime_sources(host).items()
    members = (f"{json.dumps(stem)}(module,require){{{code}\n}}" for stem, code in files)
    return f"{{{','.join(members)}}}"


def _description(program: Program, entry: Entry) -> dict[str, object]:
    interface, modules = entry.interface, program.modules
    specifiers = dict.fromkeys((*interface.requests, *interface.required))
    targets = ((each, modules.target(entry.name, each)) for each in specifiers)
    passed_on = ((name, e) for name, e in interface.exports.items() if isinstance(e, Import))
    return {
        "path": entry.name,
        "isEs": interface.is_es,
        "isComplete": modules.export_names(entry)[1],
        "targets": [(specifier, target.name) for specifier, target in targets if target],
        "requests": interface.requests,
        "imports": [(name, (e.specifier, e.name)) for name, e in interface.imports.items()],
        "passedOn": [(name, (each.specifier, each.name)) for name, each in passed_on],
        "stars": interface.stars,
        "load": LOAD,
        "meta": META,
    }
