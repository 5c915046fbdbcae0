"""What the simulated Minecraft needs to know of a host."""

from __future__ import annotations

from typing import Any

from analyzer.hosts.profile import Host


def describe(host: Host) -> dict[str, Any]:
    """The second argument of the simulator's `createGame`, as JSON.

    The members tell an API that is real but not modelled, which makes a run `unsupported`,
    from one that a skill made up, which is undefined.
    """
    members = {
        name: {key: "method" if each.signatures else "value" for key, each in shape.members.items()}
        for name, shape in host.types.items()
    }
    return {
        "members": members,
        "itemAliases": dict(host.game.item_aliases) if host.game else {},
        "blockAliases": dict(host.game.block_aliases) if host.game else {},
    }
