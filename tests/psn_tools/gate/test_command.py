import json

import pytest
from click.testing import CliRunner

from psn_tools.cli.main import main

FISH = "async function fish(bot) {\n  await killMob(bot, 'cod');\n}"
DIG = "async function dig(bot) {\n  await mineBlock(bot, 'sand', 2);\n}"


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "skills.json"
    path.write_text(json.dumps({"dig": {"code": DIG, "description": "Digs."}}))
    return path


def psn(*words, reply=None):
    return CliRunner().invoke(main, list(map(str, words)), input=reply, catch_exceptions=False)


def test_only_apply_writes_and_undo_takes_it_back(library, tmp_path):
    before = library.read_bytes()
    (tmp_path / "my reply.md").write_bytes(f"\ufeffVoilà:\r\n```js\r\n{FISH}\r\n```".encode())

    result = psn("gate", library, "my reply.md")
    assert (result.exit_code, result.stdout) == (0, "Accepted: fish (new)\n")
    assert library.read_bytes() == before

    psn("gate", library, "my reply.md", "--apply", "--description", "Fishes.")
    assert json.loads(library.read_bytes())["fish"] == {"code": FISH, "description": "Fishes."}
    psn("undo", library)
    assert library.read_bytes() == before


def test_a_refusal_as_json_writes_nothing(library):
    before = library.read_bytes()
    edit = DIG.replace("2", "3")

    result = psn("gate", library, "-", "--preserve", "--apply", "--format", "json", reply=edit)

    verdict = json.loads(result.stdout)
    assert (result.exit_code, verdict["accepted"], verdict["stage"]) == (1, False, "compare")
    assert [(f["skill"], f["rule"]) for f in verdict["findings"]] == [
        ("dig", "different-behaviour")
    ]
    assert 'mineBlock("sand",3)' in verdict["feedback"]
    assert library.read_bytes() == before


def test_a_missing_file(library):
    result = psn("gate", library, "absent.md")
    assert result.exit_code == 2
    assert "absent.md" in result.stderr
