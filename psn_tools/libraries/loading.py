"""Reading a library from Python, with the settings that the commands would use."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from analyzer.library import Library
from psn_tools.libraries.formats.reading import open_library
from psn_tools.libraries.imported_data import with_imported_data
from psn_tools.libraries.settings import find_settings


def load(
    path: str | os.PathLike[str],
    *,
    host: str | None = None,
    game_version: str | None = None,
    helpers: Iterable[str | os.PathLike[str]] = (),
    linking: str | None = None,
) -> Library:
    """Read a library in any form. What is not given here comes from `psn.toml`, if there is one.

    Raises `PsnError`, naming the file and the cause, if the path holds no library.
    """
    settings = find_settings(Path(path)).overridden(
        host=host, game_version=game_version, helpers=tuple(map(Path, helpers)), linking=linking
    )
    return with_imported_data(open_library(Path(path), settings))
