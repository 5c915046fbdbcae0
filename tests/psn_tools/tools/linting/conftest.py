import json

import pytest
from click.testing import CliRunner

from psn_tools.cli.main import main


@pytest.fixture
def psn(tmp_path, monkeypatch):
    """Runs a command in an empty working folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def save(tmp_path):
    """Writes skills as a skills.json, or else as a folder, and gives the path to them."""

    def save(name, **skills):
        path = tmp_path / name
        if path.suffix == ".json":
            entries = {key: {"code": code, "description": ""} for key, code in skills.items()}
            path.write_text(json.dumps(entries, indent=2), encoding="utf-8")
        else:
            path.mkdir(exist_ok=True)
            for key, code in skills.items():
                (path / f"{key}.js").write_text(code, encoding="utf-8")
        return name

    return save
