import pytest
from click.testing import CliRunner

from psn_tools.cli.main import main


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *words, **options: CliRunner().invoke(
        main, list(map(str, words)), catch_exceptions=False, **options
    )


@pytest.fixture
def save(tmp_path):
    """Writes a file, with the folders above it."""

    def save_file(name, text, mode=None):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        if mode:
            path.chmod(mode)
        return path

    return save_file
