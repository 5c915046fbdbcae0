"""Finds the calls of a host that only say something, such as `bot.chat`."""

from __future__ import annotations

from functools import cache

from analyzer.hosts.profile import Host


@cache
def talking_calls(host: Host) -> frozenset[str]:
    """The primitives and the methods of the bot whose effect is `talks`, as a trace names them."""
    members = ((f"bot.{name}", each) for name, each in host.types["Bot"].members.items())
    declared = (*host.primitives.items(), *members)
    return frozenset(name for name, each in declared if each.effect == "talks")
