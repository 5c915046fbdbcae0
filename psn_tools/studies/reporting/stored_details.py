"""The description and history that another program stored with a skill, in whatever state."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from psn_tools.libraries.formats.stored import with_line_feeds
from psn_tools.studies.reporting.highlighting import diff_lines
from psn_tools.studies.reporting.network import Version

# Voyager wraps each description in an empty function.
_WRAPPED = re.compile(r"async function [^\n]*\{\n\s*//(.*)\}", re.DOTALL)


def plain_description(description: str) -> str:
    wrapped = _WRAPPED.fullmatch(description.strip())
    return (wrapped[1] if wrapped else description).strip()


def stored_history(record: Mapping[str, Any]) -> tuple[Version, ...]:
    """A skill's stored versions.

    An export keeps only their reasons, and a checkpoint their code too.
    """
    history, earlier = [], ""
    stored = record.get("versions")
    versions = [v for v in stored if isinstance(v, dict)] if isinstance(stored, list) else []
    for number, version in enumerate(versions, 1):
        code = with_line_feeds(_text(version, "code"))
        source = _text(version, "update_source").replace("_", " ").replace(":", ": ")
        history.append(
            Version(
                label=_text(version, "version") or str(number),
                cause="" if source == "unknown" else source,
                why=tuple(filter(None, [_text(version, "change_log")])),
                diff=tuple(diff_lines(earlier, code)) if code and earlier else (),
            )
        )
        earlier = code or earlier
    return tuple(history)


def _text(record: Mapping[str, Any], key: str) -> str:
    value = record.get(key)
    return value if isinstance(value, str) else ""
