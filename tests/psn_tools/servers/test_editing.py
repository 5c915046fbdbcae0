"""A one-line library in an editor, in git, and saved from Python."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import psn_tools as psn
from psn_tools.cli.main import main
from tests.psn_tools.servers.conftest import CHOP, MISSPELT, PSN, SAW, codes_in, write_library

MORE = CHOP.replace("2", "3")


@pytest.fixture
def edit(library, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    def with_editor(code, meanwhile="pass"):
        typed = f"\ufeff{code}\n".replace("\n", "\r\n").encode()
        script = f"import sys; open(sys.argv[1], 'wb').write({typed!r}); {meanwhile}"
        environment = {"VISUAL": shlex.join([sys.executable, "-c", script])}
        return CliRunner().invoke(main, ["edit", str(library), "chop"], env=environment)

    return with_editor


def drafts(folder):
    return [file.read_text("utf-8-sig").strip() for file in folder.glob("psn-edit-*.js")]


def test_an_edit_is_saved_only_if_the_gate_accepts_it(edit, library, tmp_path):
    assert "Nothing was changed" in edit(CHOP).stderr
    assert edit(MORE).exit_code == 0
    assert (codes_in(library), drafts(tmp_path)) == ({"chop": MORE, "saw": SAW}, [])
    refused = edit(MISSPELT)
    assert (refused.exit_code, codes_in(library)["chop"], drafts(tmp_path)) == (1, MORE, [MISSPELT])
    assert "Your edit is kept in" in refused.stderr


def test_an_edit_does_not_overwrite_one_made_meanwhile(edit, library, tmp_path):
    theirs = json.dumps({"chop": {"code": CHOP.replace("2", "9")}})
    result = edit(MORE, f"open({str(library)!r}, 'w').write({theirs!r})")
    assert (result.exit_code, library.read_text(), drafts(tmp_path)) == (2, theirs, [MORE])


def test_git_shows_the_changed_line_under_the_name_of_its_skill(library):
    def git(*words):
        driver = f"diff.psn.textconv={shlex.join([*PSN, 'textconv'])}"
        command = ["git", "-C", library.parent, "-c", driver, *words]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    Path(library.parent / ".gitattributes").write_text("skills.json diff=psn\n")
    git("init")
    git("add", ".")
    write_library(library, chop=CHOP, saw=SAW.replace("2", "5"))
    assert git("diff", "-U0").splitlines()[4:] == [
        "@@ -11 +11 @@ saw:",
        '-    |   await craftItem(bot, "oak_planks", 2);',
        '+    |   await craftItem(bot, "oak_planks", 5);',
    ]
    library.write_text("<<<<<<< ours")
    assert "+<<<<<<< ours" in git("diff")


def test_a_workspace_saves_only_what_passes_and_never_over_another_edit(library):
    with psn.Workspace(library) as workspace:
        flawed = workspace.library.apply(psn.ChangeSet(put=(psn.Skill("chop", MISSPELT),)))
        with pytest.raises(psn.PsnError, match="oak_logs"):
            workspace.save(flawed)
        verdict = workspace.gate.check(MORE)
        write_library(library, chop=CHOP)
        with pytest.raises(psn.PsnError, match="changed since it was read"):
            workspace.save(verdict)
        assert workspace.gate.library["chop"].code == CHOP
        workspace.reload()
        assert workspace.save(workspace.gate.check(MORE)) == [library]
        assert workspace.save(workspace.library) == []
    assert codes_in(library) == {"chop": MORE}
