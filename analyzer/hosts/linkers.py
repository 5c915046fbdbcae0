"""How a host puts the entries of a library together."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from analyzer.errors import PsnError
from analyzer.frozen import frozen


@frozen
class Linker:
    offers: Literal["all", "main", "nothing"]
    """Which of an entry's top-level names the other entries can use."""
    why_apart: str = ""
    """Why no entry may come to use another. Empty if it may."""

    @property
    def joins(self) -> bool:
        """All entries are in one scope, where the last declaration of a name wins."""
        return self.offers == "all"


SHARED_SCOPE = Linker("all")
OWN_SCOPES = Linker("main")
SEPARATE_FILES = Linker(
    "nothing",
    "the files are loaded one at a time (`--linking separate`), so none can use another",
)
MODULES = Linker("nothing", "each file has only what it declares or imports")
"""Imports are followed under any linker: it is the form of a file that makes it a module."""

LINKINGS = ("shared", "separate")
"""What a user can say of a library's files."""
UNKNOWN = "unknown"
"""The linking of a plain folder in which no file uses another, until the user says."""


def with_linking(linker: Linker, linking: str | None) -> Linker:
    """A host's linker, given what is known of how the library's files are loaded."""
    if linking == UNKNOWN and not linker.why_apart:
        why = (
            "no file of this folder uses another, so they may be loaded one at a time;"
            " if your host loads them together, pass `--linking shared`"
        )
        return replace(linker, why_apart=why)
    if linking in LINKINGS and linker is MODULES:
        raise PsnError("--linking is for scripts: a module's imports say which files it uses")
    return SEPARATE_FILES if linking == "separate" else linker
