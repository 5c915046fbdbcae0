import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from psn_tools.cli.main import main


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes {path: text} below a working folder that is the root of a repository."""
    monkeypatch.chdir(tmp_path)
    Path(".git").mkdir()

    def write(files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)

    return write


@pytest.fixture
def psn():
    def psn(*words, stdin=None):
        return CliRunner().invoke(main, words, input=stdin, catch_exceptions=False)

    return psn


@pytest.fixture
def report(psn):
    return lambda *words, **more: json.loads(psn(*words, "--format", "json", **more).stdout)


@pytest.fixture
def found(report):
    """The findings of `psn lint`, each as its rule, its file and its line there."""

    def found(*words, **more):
        findings = report("lint", *words, **more)["findings"]
        return [(f["rule"], f["location"]["path"], f["location"]["line"]) for f in findings]

    return found
