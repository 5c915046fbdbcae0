"""Puts a template, its scripts, its styles and its data into one file that works offline."""

from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2

from analyzer.errors import PsnError
from psn_tools.libraries.formats.journal import write_atomically

_WEB = files("psn_tools.studies.reporting") / "web"


@dataclass(frozen=True)
class Tile:
    """A headline figure."""

    value: str
    label: str


def render_page(
    template: str, assets: Sequence[str], data: Mapping[str, Any], **context: Any
) -> str:
    """`data` is for the scripts among the assets, and `context` for the template.

    The page's security policy lets nothing load, and nothing run but these scripts.
    """
    script, style = (
        "\n".join((_WEB / name).read_text("utf-8") for name in assets if name.endswith(suffix))
        for suffix in (".js", ".css")
    )
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("psn_tools.studies.reporting", "web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template(template).render(
        script=script,
        style=style,
        script_hash=_hash(script),
        style_hash=_hash(style),
        # With no "<" left, no text can end the element that holds it.
        data=json.dumps(data, default=vars, separators=(",", ":")).replace("<", "\\u003c"),
        **context,
    )


def check_page_target(out: Path) -> None:
    """Call this before long work. A slip of the hand must not put a page over a library."""
    if out.is_dir() or out.suffix.lower() not in (".html", ".htm"):
        raise PsnError(f"{out}: the page needs a file name that ends in .html")


def write_page(out: Path, page: str) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, page.encode(errors="backslashreplace"))


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
