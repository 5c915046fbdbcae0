"""Makes pages of reports, and finds things in them."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from analyzer.program import Program
from psn_tools.cli.main import main
from psn_tools.studies.reporting.refactors import tried_refactors
from psn_tools.studies.reporting.report import Report

EXAMPLES = Path(__file__).parents[4] / "examples"
SHOWN = '.node[display="inline"]'
LABELS = f'{SHOWN} text[display="inline"]'


@pytest.fixture
def library_page(visit, tmp_path):
    def show(library, *flags, tested=False, **screen):
        if isinstance(library, dict):
            (tmp_path / "graph.json").write_text(json.dumps(library))
            library = tmp_path / "graph.json"
        words = ["report", str(library), "--out", str(tmp_path / "page.html"), *flags]
        words += [] if tested else ["--no-tests"]
        assert CliRunner().invoke(main, words, catch_exceptions=False).exit_code == 0
        return visit(tmp_path / "page.html", **screen)

    return show


@pytest.fixture
def run_page(visit, tmp_path):
    def show(run, calls=(), **screen):
        report = Report("A run", Program(run.library), (), tried_refactors(run), run, calls=calls)
        (tmp_path / "page.html").write_text(report.page(), "utf-8")
        return visit(tmp_path / "page.html", **screen)

    return show


def circle(page, name):
    return page.locator(f'.node[aria-label="{name}"] circle')


def boxes(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(e => e.getBoundingClientRect())")


def overlap(a, b):
    return all(a[p] < b[q] and b[p] < a[q] for p, q in (("left", "right"), ("top", "bottom")))
