"""Puts a template, its scripts, its styles and its data into one file that works offline."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2

from analyzer.errors import PsnError
from psn_tools.libraries.transaction import Access, require_free, write_files

_WEB = files("psn_tools.studies.reporting") / "web"
_HEAD_OF_OUR_PAGES = re.compile(
    rb"<!doctype html>.*base-uri 'none'.* \xc2\xb7 psn</title>", re.DOTALL
)
_HEAD_BYTES = 4096


@dataclass(frozen=True)
class Tile:
    """A headline figure."""

    value: str
    label: str


def render_page(
    template: str, assets: Sequence[str], data: Mapping[str, Any], **context: Any
) -> str:
    """A page as one file. `data` is for the scripts among the assets, and `context` for the
    template.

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


def check_page_target(out: Path, force: bool) -> None:
    """Refuses a bad target. Without `force`, a page replaces only an earlier page of ours."""
    if out.is_dir() or out.suffix.lower() not in (".html", ".htm"):
        raise PsnError(f"{out}: the page needs a file name that ends in .html")
    require_free(out, force or is_our_page(out))


def write_page(out: Path, page: str, access: Access | None) -> None:
    write_files({out: page.encode(errors="backslashreplace")}, access)


def is_our_page(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(_HEAD_OF_OUR_PAGES.match(file.read(_HEAD_BYTES)))


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
