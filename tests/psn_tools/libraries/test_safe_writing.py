import json
import os
import shlex
from pathlib import Path

import pytest

import psn_tools as psn
from psn_tools.libraries.formats.journal import Journal
from psn_tools.libraries.transaction import Access
from tests.psn_tools.libraries.formats.disk import snapshot

CHOP = "async function chop(bot) {\n  await mineBlock(bot, 'oak_log', 1);\n}\n"
CAMP = "async function camp(bot) {\n  await chop(bot);\n}\n"
RENAME = ("rename", "lib", "chop", "fell")


@pytest.fixture
def lib(save):
    save("lib/wood/chop.js", CHOP)
    return save("lib/camp.js", CAMP).parent


def skills_json(*names):
    return json.dumps({name: {"code": CHOP} for name in names})


def mode(path):
    return Path(path).stat().st_mode & 0o777


@pytest.mark.parametrize(
    "words", [("export", "a.json"), ("refactor", "a.json"), ("rename", "a.json", "chop", "fell")]
)
def test_out_replaces_a_file_only_by_force(cli, save, words):
    save("a.json", skills_json("chop"))
    notes = save("notes.json", "mine")
    refused = cli(*words, "--out", notes)
    assert (refused.exit_code, notes.read_text()) == (2, "mine")
    assert "--force" in refused.stderr
    assert cli(*words, "--out", notes, "--force").exit_code == 0
    assert len(psn.load(notes)) == 1


def test_force_replaces_only_the_scripts_of_a_folder_and_can_be_undone(cli, save, lib):
    save("out/notes.txt", "mine")
    out = save("out/other.js", CHOP).parent
    before = snapshot(out)
    assert cli("export", "lib", "--out", out).exit_code == 2
    assert cli("export", "lib", "--out", out, "--force").exit_code == 0
    assert sorted(psn.load(out).skills) == ["camp", "chop"]
    assert (out / "notes.txt").exists()
    cli("undo", out)
    assert snapshot(out) == before


def test_not_even_force_replaces_a_pipe_or_the_working_folder(cli, lib):
    os.mkfifo("pipe.json")
    for out in ("pipe.json", "."):
        assert cli("export", "lib", "--out", out, "--force").exit_code == 2
    assert Path("pipe.json").is_fifo()


def test_a_report_replaces_only_a_report(cli, save, lib):
    report = ("report", "lib", "--no-refactors", "--no-tests", "--out")
    assert [cli(*report, "page.html").exit_code for _ in range(2)] == [0, 0]
    notes = save("notes.html", "<!doctype html><title>Mine</title>")
    assert cli(*report, notes).exit_code == 2
    assert "Mine" in notes.read_text()


@pytest.mark.parametrize("locked", ["wood", "wood/chop.js", "camp.js", "."])
def test_a_read_only_part_stops_the_whole_change(cli, lib, locked):
    (lib / locked).chmod(0o555)
    before = snapshot(lib)
    result = cli(*RENAME, "--apply")
    assert (result.exit_code, snapshot(lib)) == (2, before)
    assert "is read-only" in result.stderr
    assert cli("lint", "lib").exit_code == 0


def test_rename_and_undo_keep_folder_suffix_mode_and_owner(cli, lib):
    old = (lib / "wood/chop.js").rename(lib / "wood/chop.cjs")
    old.chmod(0o640)
    (lib / "camp.js").chmod(0o755)
    if os.geteuid() == 0:
        for path in (old, lib / "camp.js"):
            os.chown(path, 1234, 1234)
    before = snapshot(lib)
    assert cli(*RENAME, "--apply").exit_code == 0
    after = snapshot(lib)
    assert after["wood/fell.cjs"][1:] == before["wood/chop.cjs"][1:]
    assert after["camp.js"][1:] == before["camp.js"][1:]
    assert after[".psn"][2] == after[".psn/folder/1.json"][2] == before["camp.js"][2]
    cli("undo", "lib")
    assert snapshot(lib) == before


def test_a_renamed_skill_keeps_its_record(cli, save):
    node = {"id": "chop", "code": CHOP, "versions": [{"code": "old"}]}
    graph = save("graph.json", json.dumps({"nodes": [node]}))
    cli("rename", graph, "chop", "fell", "--apply")
    (renamed,) = json.loads(graph.read_text())["nodes"]
    assert (renamed["id"], renamed["versions"]) == ("fell", node["versions"])


@pytest.mark.parametrize("private", ["wood/chop.js", "wood"])
def test_what_holds_private_code_is_private(cli, lib, private):
    (lib / private).chmod(0o700)
    cli("export", "lib", "--out", "export.json")
    cli("report", "lib", "--no-refactors", "--no-tests", "--out", "page.html")
    cli("refactor", "lib", "--out", "copy")
    cli(*RENAME, "--apply")
    files = ["export.json", "page.html", "copy/wood/chop.js", "lib/.psn/folder/1.json"]
    assert list(map(mode, files)) == [0o600] * 4
    assert mode("copy/camp.js") == mode("lib/camp.js")


def test_a_run_is_as_private_as_the_library_that_it_starts_from(cli, save):
    save("rest.js", "async function rest(bot) { await bot.waitForTicks(1); }").chmod(0o600)
    cli("learn", "run", "--from", "rest.js", "--model", "symbolic", "--iterations", 0)
    assert (mode("run/run.sqlite"), list(psn.load("run").skills)) == (0o600, ["rest"])


def test_an_export_obeys_the_umask(cli, lib):
    usual = os.umask(0o077)
    try:
        cli("export", "lib", "--out", "export.json")
    finally:
        os.umask(usual)
    assert mode("export.json") == 0o600


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file to any group")
def test_an_export_lets_in_no_other_group(cli, save):
    file = save("chop.js", CHOP)
    os.chown(file, 1234, 4321)
    file.chmod(0o640)
    cli("export", file, "--out", "export.json")
    assert Access.of(Path("export.json")) == Access(0o640, (0, 4321))


def test_another_user_can_take_the_lock_that_a_change_left(lib):
    with Journal(lib).lock() as lock:
        assert mode(lock.lock_file) == 0o666


@pytest.mark.parametrize("names", [("chop", "Chop"), ("con",), ("NUL.x",), ("a?",), ("a" * 300,)])
def test_an_export_can_be_checked_out_anywhere(cli, save, names):
    result = cli("export", save("a.json", skills_json("first", *names)), "--out", "out")
    assert (result.exit_code, Path("out").exists()) == (2, False)


@pytest.mark.parametrize("out", ["out", "out.json"])
def test_an_export_keeps_its_host_and_version(cli, save, out):
    graph = save("graph.json", json.dumps({"nodes": [{"id": "chop", "code": CHOP}]}))
    cli("export", graph, "--out", out, "--game-version", "1.19")
    cli("refactor", out, "--out", f"copy-{out}")
    for path in (out, f"copy-{out}"):
        host = psn.load(path).host
        assert (host.name, host.game_version) == ("psn", "1.19")
    assert psn.load(out, host="voyager").host.name == "voyager"


def test_the_hint_to_undo_can_be_pasted(cli, save):
    file = save("my skills/chop.js", CHOP)
    hint = cli("rename", "my skills", "chop", "fell", "--apply").stderr.split("`")[1]
    assert cli(*shlex.split(hint)[1:]).exit_code == 0
    assert file.read_text() == CHOP


def test_a_linked_journal_leads_no_write_outside(cli, lib, save):
    outside = save("outside/notes.txt", "mine").parent
    (lib / ".psn").symlink_to(outside)
    assert cli(*RENAME, "--apply").exit_code == 2
    assert list(snapshot(outside)) == ["notes.txt"]


def test_a_journal_of_format_1_is_undone(cli, save):
    file = save("lib/a.js", "new")
    record = {"before": {"a.js": "b2xk", "b.js": "b2xk"}, "after": {"a.js": "bmV3", "b.js": None}}
    save("lib/.psn/folder/1.json", json.dumps({"format": 1, **record}))
    assert cli("undo", "lib").exit_code == 0
    assert (file.read_text(), file.with_name("b.js").read_text()) == ("old", "old")


def test_a_baseline_of_format_1_still_excuses(cli, save):
    file = save("camp.js", CAMP)
    row = {"skill": "camp", "rule": "undefined-name", "code": "await chop(bot);"}
    baseline = save("known.json", json.dumps({"psn_baseline": 1, "findings": [row]}))
    assert [cli("lint", file, *flags).exit_code for flags in ([], ["--baseline", baseline])] == [
        1,
        0,
    ]


def test_a_reader_tells_of_an_interrupted_change_and_leaves_it(cli, save):
    lib = save("lib/a.js", "new").parent
    save("lib/b.js", "old")
    sides = {"before": {"a.js": "b2xk", "b.js": "b2xk"}, "after": {"a.js": "bmV3", "b.js": "bmV3"}}
    save("lib/.psn/folder/applying.json", json.dumps({"format": 1, **sides}))
    before = snapshot(lib)
    assert "was interrupted" in cli("lint", "lib").stderr
    assert ([skill.code for skill in psn.load(lib)], snapshot(lib)) == (["old", "old"], before)
    cli("undo", "lib")
    assert (lib / "a.js").read_text() == "old"
