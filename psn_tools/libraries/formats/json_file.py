"""A JSON file that can be written back in the layout in which it was found."""

from __future__ import annotations

import json
import re
from functools import cached_property
from pathlib import Path
from typing import Any

from psn_tools.libraries.formats.stored import Location, encode_like, with_line_feeds
from psn_tools.libraries.inputs import decode, parse_json, read_file

_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_CODE = re.compile(rf'"code"\s*:\s*({_STRING})')
_FIRST_COLON = re.compile(rf"{_STRING}(\s*:[ ]?)")
_FIRST_INDENT = re.compile(r"\s*\{\n([ \t]*)")
_LINE_BREAKS = (r"\r\n", r"\n", r"\r")
_CHARACTER = re.compile(r"\\r\\n|\\ud[89ab]..\\u....|\\u....|\\.|.", re.IGNORECASE)


class JsonFile:
    def __init__(self, path: Path, data: bytes | None = None) -> None:
        """`data` stands in for what the file holds."""
        self.path = path
        self.data = read_file(path) if data is None else data
        self.text = with_line_feeds(decode(self.data, path))
        self.value = parse_json(self.text, path, allow_nan=True)

    def encode(self, value: Any) -> bytes:
        indent = _FIRST_INDENT.match(self.text)
        first_colon = _FIRST_COLON.search(self.text)
        colon = first_colon[1] if first_colon else ": "
        text = json.dumps(
            value,
            indent=indent[1] if indent else None,
            separators=("," if indent or colon == ":" else ", ", colon),
            ensure_ascii=self.text.isascii(),
        )
        return encode_like(text + self.text[len(self.text.rstrip()) :], self.data)

    def locate(self, name: str, code: str, line: int, column: int) -> Location:
        """Where a character of an entry's code stands in the file, escapes counted."""
        places = self._code_strings.get(code)
        if not places:
            return Location(self.path, 1, 1)
        offset = places[0] if len(places) == 1 else self._first_after_name(name, places)
        for character in _CHARACTER.finditer(self.text, offset):
            offset = character.start()
            if (line, column) == (1, 1) or character[0] == '"':
                break
            if line > 1:
                line -= character[0] in _LINE_BREAKS
            else:
                column -= 1
        line_start = self.text.rfind("\n", 0, offset) + 1
        return Location(self.path, self.text.count("\n", 0, offset) + 1, offset - line_start + 1)

    def _first_after_name(self, name: str, places: list[int]) -> int:
        quoted = re.escape(json.dumps(name, ensure_ascii=self.text.isascii()))
        named = re.search(rf'{quoted}\s*:|"id"\s*:\s*{quoted}', self.text)
        return next((place for place in places if named and place > named.start()), places[0])

    @cached_property
    def _code_strings(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for match in _CODE.finditer(self.text):
            code = with_line_feeds(json.loads(match[1]))
            places.setdefault(code, []).append(match.start(1) + 1)
        return places
