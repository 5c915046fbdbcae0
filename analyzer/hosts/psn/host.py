"""The profile of the PSN authors' host."""

from __future__ import annotations

from dataclasses import replace

from analyzer.hosts.linkers import OWN_SCOPES
from analyzer.hosts.profile import Host
from analyzer.hosts.psn.primitives import CONTRACTS
from analyzer.hosts.voyager.host import like_voyager
from analyzer.library import HostSettings

_BOT = {
    "position": "Vec3",
    "checkRecipe": "(name: ItemName, count: number = 1, table: Block | boolean | null = null) =>"
    " {exists: boolean, available: boolean, message: string, recipe?: Recipe, reason?: string,"
    " missing?: Array<{name: string, need: number, have: number}>} @reads"
    " // Whether the item can be crafted now, and if not, what is missing.",
}


def build(settings: HostSettings) -> Host:
    host = like_voyager("psn", settings.game_version or "1.19.4", CONTRACTS, _BOT)
    taught = (*host.taught, "bot.checkRecipe")
    return replace(host, linker=OWN_SCOPES, supplies_bot=True, taught=taught)
