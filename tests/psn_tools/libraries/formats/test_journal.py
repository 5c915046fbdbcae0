import json
import subprocess
import sys
from itertools import count

import pytest

import psn_tools as psn
from analyzer.library import ChangeSet, Skill
from psn_tools.libraries.formats.reading import open_library
from psn_tools.libraries.formats.writing import undo, write_in_place

OLD = {"a": "function a() {}\n", "b": "function b() {}\n", "c": "function c() {}\n"}
NEW = {"a": "function a() { d(); }\n", "b": "function b() { d(); }\n", "d": "function d() {}\n"}
CHANGES = ChangeSet(tuple(Skill(*item) for item in NEW.items()), remove=("c",))

# Dies without any clean-up just before its nth change to a folder.
KILLED_WRITER = f"""
import os, sys
from pathlib import Path
from analyzer.library import ChangeSet, Skill
from psn_tools.libraries.formats.reading import open_library
from psn_tools.libraries.formats.writing import write_in_place

stored, left = open_library(Path(sys.argv[1])), int(sys.argv[2])
def die(event, args):
    global left
    if event == "os.rename" or (event == "os.remove" and os.path.exists(args[0])):
        left -= 1
        if left < 0:
            os._exit(9)
sys.addaudithook(die)
write_in_place(stored, stored.library.apply({CHANGES!r}))
"""


def create(folder, form):
    folder.mkdir()
    if form == "json":
        document = json.dumps({name: {"code": code} for name, code in OLD.items()})
        (folder / "skills.json").write_text(document + "  \r\n", encoding="utf-8-sig")
    else:
        for name, code in OLD.items():
            (folder / f"{name}.js").write_text(code, newline="\r\n")
    return folder


@pytest.fixture(params=["json", "scripts"])
def folder(tmp_path, request):
    return create(tmp_path / "library", request.param)


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def codes(folder):
    return {skill.name: skill.code for skill in psn.load(folder)}


def apply(folder, changes=CHANGES):
    stored = open_library(folder)
    write_in_place(stored, stored.library.apply(changes))


def edit_by_hand(folder):
    path = min(path for path in folder.iterdir() if path.is_file())
    path.write_bytes(path.read_bytes() + b"\n")


def test_undo_restores_every_byte_one_change_at_a_time(folder):
    before = snapshot(folder)
    apply(folder)
    apply(folder, ChangeSet(remove=("a",)))
    undo(folder)
    assert codes(folder) == NEW
    undo(folder)
    assert snapshot(folder) == before
    with pytest.raises(psn.PsnError, match="no change to undo"):
        undo(folder)


def test_a_file_changed_since_it_was_read_is_not_overwritten(folder):
    stored = open_library(folder)
    edit_by_hand(folder)
    before = snapshot(folder)
    with pytest.raises(psn.PsnError, match="changed since it was read"):
        write_in_place(stored, stored.library.apply(CHANGES))
    assert snapshot(folder) == before


def test_undo_does_not_overwrite_later_edits(folder):
    apply(folder)
    edit_by_hand(folder)
    before = snapshot(folder)
    with pytest.raises(psn.PsnError, match="edited after"):
        undo(folder)
    assert snapshot(folder) == before


@pytest.mark.parametrize("form", ["json", "scripts"])
def test_a_kill_at_any_step_leaves_the_old_library_or_the_new(tmp_path, form):
    outcomes = []
    for step in count():
        folder = create(tmp_path / str(step), form)
        done = subprocess.run([sys.executable, "-c", KILLED_WRITER, folder, str(step)])
        outcomes.append([OLD, NEW].index(codes(folder)))
        if outcomes[-1]:
            undo(folder)
            assert codes(folder) == OLD
        if done.returncode != 9:
            break
    assert done.returncode == 0
    assert outcomes[0] == 0
    assert outcomes[-2:] == [1, 1]


def test_a_journal_cannot_reach_outside_its_library(tmp_path):
    folder = create(tmp_path / "library", "scripts")
    (folder / ".psn/folder").mkdir(parents=True)
    record = {"format": 1, "before": {"../out.js": None}, "after": {"../out.js": "eA=="}}
    (folder / ".psn/folder/applying.json").write_text(json.dumps(record))
    with pytest.raises(psn.PsnError, match="outside the library"):
        psn.load(folder)
    assert not (tmp_path / "out.js").exists()
