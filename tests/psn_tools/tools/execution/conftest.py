import json

import pytest
from click.testing import CliRunner

from psn_tools.cli.main import main


@pytest.fixture
def psn(tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def write(tmp_path):
    """Saves function bodies, by name, as a `skills.json`."""

    def write_library(name, **bodies):
        skills = {
            skill: {"code": f"async function {skill}(bot) {{\n{body}\n}}", "description": ""}
            for skill, body in bodies.items()
        }
        (tmp_path / name).write_text(json.dumps(skills))
        return name

    return write_library
