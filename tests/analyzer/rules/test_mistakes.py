"""Mistakes after public bug reports, each with its corrected twin. They are model-labelled."""

import json
import re
from pathlib import Path

import pytest

from tests.analyzer.rules.tables import findings

MISTAKES = json.loads(Path(__file__).with_name("mistakes.json").read_text(encoding="utf-8"))


def lint(code):
    return findings(code, name=re.search(r"function (\w+)", code)[1])


@pytest.mark.parametrize("mistake", MISTAKES, ids=[each["id"] for each in MISTAKES])
def test_the_mistake_is_found_where_it_is_and_its_twin_is_clean(mistake):
    assert any(abs(each.line - mistake["line"]) <= 2 for each in lint(mistake["bad"]))
    assert lint(mistake["good"]) == []
