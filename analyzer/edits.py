"""Changes to source text as byte ranges, so that everything around them survives."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Edit:
    """Replace the UTF-8 bytes from `start` up to `end` with `text`."""

    start: int
    end: int
    text: str


def apply_edits(code: str, edits: Iterable[Edit]) -> str:
    """Insertions at one place keep the order in which they are given."""
    data = code.encode()
    pieces: list[bytes] = []
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if edit.start < done:
            raise ValueError(f"edits overlap at byte {edit.start}")
        pieces += data[done : edit.start], edit.text.encode()
        done = edit.end
    return b"".join([*pieces, data[done:]]).decode()
