"""Settings from `psn.toml` or `[tool.psn]`, which flags override."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from analyzer.errors import PsnError
from psn_tools.libraries.inputs import MAX_TEXT_BYTES, read_file, read_toml

_KEYS: Mapping[str, type] = {
    "host": str,
    "game-version": str,
    "linking": str,
    "helpers": list,
    "globals": list,
    "bot-members": list,
    "seed": int,
    "lint": dict,
    "gate": dict,
    "refactor": dict,
    "learn": dict,
}
_MENTIONS_OUR_TABLE = re.compile(rb"tool\s*\.\s*[\"']?psn(?![\w-])")
_TYPE_NAMES = {
    str: "a string in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list of strings",
    dict: "a table",
}


@dataclass(frozen=True)
class Settings:
    host: str | None = None
    game_version: str | None = None
    helpers: tuple[Path, ...] = ()
    globals: tuple[str, ...] = ()
    bot_members: tuple[str, ...] = ()
    seed: int = 0
    linking: str | None = None
    file: Path | None = None
    keys: tuple[str, ...] = ()
    """The keys that the file sets."""
    tables: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def overridden(self, **flags: Any) -> Settings:
        """These settings with the given flags applied.

        A flag that was not given is None or empty.
        """
        return replace(self, **{key: v for key, v in flags.items() if v not in (None, ())})

    def as_flags(self) -> list[str]:
        """The flags for a command that is to load the library in the same way."""
        given = [("--host", self.host), ("--game-version", self.game_version)]
        given.append(("--linking", self.linking))
        given += (("--helpers", str(path)) for path in self.helpers)
        return [word for flag, value in given if value for word in (flag, value)]

    def section(self, name: str, keys: Mapping[str, type]) -> Mapping[str, Any]:
        """A table such as `[lint]`, checked against the keys that it may have and their types."""
        return _checked(self.tables.get(name, {}), keys, f"{self.file}: [{name}]")


def find_settings(library: Path) -> Settings:
    """The nearest settings at or above the library, else at or above the working folder."""
    starts = (library.resolve(), Path.cwd())
    for folder in dict.fromkeys(f for start in starts for f in (start, *start.parents)):
        if (file := folder / "psn.toml").is_file():
            return _settings(read_toml(file), file)
        file = folder / "pyproject.toml"
        if file.is_file() and (table := _table_in_pyproject(file)) is not None:
            return _settings(table, file)
    return Settings()


def _table_in_pyproject(file: Path) -> Any:
    """The `[tool.psn]` table, or None. Errors in a file without that table are ignored."""
    data = b""
    try:
        data = read_file(file, MAX_TEXT_BYTES)
        tool = read_toml(file).get("tool")
    except PsnError:
        if _MENTIONS_OUR_TABLE.search(data):
            raise
        return None
    return tool.get("psn") if isinstance(tool, dict) else None


def _settings(table: Any, file: Path) -> Settings:
    if not isinstance(table, dict):
        raise PsnError(f"{file}: [tool.psn] must be a table")
    if isinstance(table.get("helpers"), str):
        table = {**table, "helpers": [table["helpers"]]}
    _checked(table, _KEYS, f"{file}:")
    return Settings(
        host=table.get("host"),
        game_version=table.get("game-version"),
        linking=table.get("linking"),
        helpers=tuple(file.parent / path for path in table.get("helpers", ())),
        globals=tuple(table.get("globals", ())),
        bot_members=tuple(table.get("bot-members", ())),
        seed=table.get("seed", 0),
        file=file,
        keys=tuple(table),
        tables={key: value for key, value in table.items() if isinstance(value, dict)},
    )


def _checked(table: Mapping[str, Any], keys: Mapping[str, type], where: str) -> Mapping[str, Any]:
    for key, value in table.items():
        if key not in keys:
            raise PsnError(f"{where} unknown setting {key!r}; there are {', '.join(keys)}")
        if not _has_type(value, keys[key]):
            raise PsnError(f"{where} {key} must be {_TYPE_NAMES[keys[key]]}, not {value!r}")
    return table


def _has_type(value: Any, kind: type) -> bool:
    if kind is list:
        return isinstance(value, list) and all(isinstance(item, str) for item in value)
    return type(value) is kind or (kind is float and type(value) is int)
