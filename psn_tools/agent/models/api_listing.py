"""Shortens a host's API text for the system prompt, without leaving anything out."""

from __future__ import annotations

import re
from collections import Counter

_LONG_TYPE = re.compile(r'"\w+"(?: ?\| ?"\w+"){5,}|\{\w+\??: [^{}\n]{60,}\}')
_FUNCTION = re.compile(r"^([\w.]+): (\(.*\)) => (.*?)(?=  //|$)", re.MULTILINE)
_PROMISE = re.compile(r"Promise<(.*)>")


def shortened(api: str) -> str:
    """The API text, with a name for each long type that recurs, and functions as declarations."""
    api = api.replace("bot: Bot", "bot").replace("sync () => any", "() => any")
    names: list[str] = []
    while repeated := [text for text, n in Counter(_LONG_TYPE.findall(api)).items() if n > 1]:
        name = f"T{len(names) + 1}"
        names.append(f"type {name} = {repeated[0]}")
        api = api.replace(repeated[0], name)
    return (
        "\n".join([*names, _FUNCTION.sub(_declaration, api)])
        .replace("  //", " //")
        .replace(" | ", "|")
    )


def _declaration(function: re.Match[str]) -> str:
    name, parameters, result = function.groups()
    if promise := _PROMISE.fullmatch(result):
        name, result = f"async {name}", promise[1]
    return name + parameters + ("" if result in ("void", "any") else f": {result}")
