"""What the simulated Minecraft needs to know of a host."""

from __future__ import annotations

from typing import Any

from analyzer.hosts import types
from analyzer.hosts.profile import Host


def describe(host: Host) -> dict[str, Any]:
    """The second argument of the simulator's `createGame`, as JSON.

    The members tell an API that is real but not modelled, which makes a run `unsupported`,
    from one that a skill made up, which is undefined. Their types say what to go on with.
    """
    members = {
        name: {key: _outline(each.type) for key, each in shape.members.items()}
        for name, shape in host.types.items()
    }
    return {
        "members": members,
        "itemAliases": dict(host.game.item_aliases) if host.game else {},
        "blockAliases": dict(host.game.block_aliases) if host.game else {},
    }


def _outline(declared: types.Type) -> list[str]:
    """A type from the outside in: `["call", "promise", "Villager"]`.

    Of several types, one is chosen.
    """
    options = [each for each in types.alternatives(declared) if each != types.Basic("null")]
    functions = [each for each in options if isinstance(each, types.Function)]
    match next(iter(functions or options), None):
        case types.Function(result=result):
            return ["call", *_outline(result)]
        case types.PromiseOf(result=result):
            return ["promise", *_outline(result)]
        case types.ArrayOf(element=element):
            return ["array", *_outline(element)]
        case types.Basic(kind=name) | types.Instance(name=name):
            return [name]
        case types.Choice():
            return ["string"]
    return ["any"]
