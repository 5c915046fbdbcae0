import json
from dataclasses import replace

import pytest

import psn_tools as psn
from analyzer.library import ChangeSet, Skill
from psn_tools.libraries.formats.copying import write_copy
from psn_tools.libraries.formats.reading import open_library

CHOP = 'async function chop(bot) {\n  bot.chat("é");\n}'
CAMP = "async function camp(bot) {\n  await chop(bot);\n}"
REST = Skill("rest", "async function rest(bot) {\n  await camp(bot);\n}\n")
VOYAGER = {
    "chop": {"extra": [1.5], "code": CHOP, "description": "Chops."},
    "camp": {"code": CAMP, "description": ""},
}
EXPORT = {
    "n_nodes": 2,
    "nodes": [
        {"id": "chop", "code": CHOP, "n_succ": 3, "n_fail": 1, "versions": [{"code": "old"}]},
        {"id": "camp", "code": CAMP},
    ],
    "edges": [{"source": "chop", "target": "camp"}, {"source": "camp", "target": "chop", "w": 2}],
}
CHECKPOINT = {
    "nodes": {
        "chop": {"code": CHOP, "statistics": {"total_executions": 4, "successful_executions": 3}},
        "camp": {"code": CAMP},
    },
    "edges": {"camp": ["chop"]},
}
FORMS = {
    "skills.json": ({"skills.json": VOYAGER}, "voyager"),
    "voyager folder": ({"skill/skills.json": VOYAGER, "skill/code/chopV2.js": "x"}, "voyager"),
    "scripts": ({"a/b/chop.js": CHOP, "camp.js": CAMP, "node_modules/x.js": ""}, "voyager"),
    "export.json": ({"export.json": EXPORT}, "psn"),
    "checkpoint": ({"skill_graph/graph/graph.json": CHECKPOINT}, "psn"),
}


def save(folder, form, *, windows=False):
    for name, content in FORMS[form][0].items():
        text = content if isinstance(content, str) else json.dumps(content, indent=2)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(
            text, encoding="utf-8-sig" if windows else "utf-8", newline="\r\n" if windows else "\n"
        )
    return folder / form if form.endswith(".json") else folder


def codes(library):
    return {skill.name: skill.code for skill in library}


@pytest.mark.parametrize("windows", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_read_and_copied(tmp_path, form, windows):
    path = save(tmp_path / "my skills é", form, windows=windows)
    stored = open_library(path)
    assert codes(stored.library) == {"chop": CHOP, "camp": CAMP}
    assert stored.library.host.name == FORMS[form][1]

    edited = replace(stored.library["camp"], code=CAMP.replace("  await", "  // now\n  await"))
    changed = stored.library.apply(ChangeSet(put=(edited, REST)))
    out = tmp_path / f"copy{path.suffix}"
    write_copy(stored, changed, out)
    copy = open_library(out)
    assert type(copy) is type(stored)
    assert codes(copy.library) == codes(changed)
    for data in copy.files.values():
        assert data.startswith(b"\xef\xbb\xbf") == windows
        assert data.count(b"\r\n") == (data.count(b"\n") if windows else 0)


@pytest.mark.parametrize("form", ["export.json", "checkpoint"])
def test_statistics_give_the_value(tmp_path, form):
    skill = psn.load(save(tmp_path, form))["chop"]
    assert (skill.successes, skill.runs, round(skill.value, 3)) == (3, 4, 0.219)


@pytest.mark.parametrize(
    "layout",
    [{}, {"indent": 4}, {"indent": "\t", "ensure_ascii": False}, {"separators": (",", ":")}],
)
def test_only_the_changed_code_differs_in_the_file(tmp_path, layout):
    text = json.dumps(VOYAGER, **layout) + "\n"
    (tmp_path / "skills.json").write_text(text, encoding="utf-8")
    stored = open_library(tmp_path)
    edited = replace(stored.library["chop"], code=CHOP.replace("bot.chat", "bot.whisper"))
    rendered = stored.render(stored.library.apply(ChangeSet((edited,))))
    assert rendered == {"skills.json": text.replace("bot.chat", "bot.whisper").encode()}


def test_edges_of_changed_skills_are_renewed(tmp_path):
    stored = open_library(save(tmp_path, "export.json"))
    edited = replace(stored.library["chop"], code=CHOP + "\n")
    written = stored.render(stored.library.apply(ChangeSet((edited, REST))))
    document = json.loads(written["export.json"])
    assert document["n_nodes"] == 3
    assert document["edges"] == [EXPORT["edges"][1], {"source": "rest", "target": "camp"}]


def test_a_vector_database_fixes_the_keys_and_is_copied(tmp_path):
    path = save(tmp_path / "ckpt", "voyager folder")
    assert not psn.load(path).fixed_keys
    (path / "skill/vectordb").mkdir()
    stored = open_library(path)
    write_copy(stored, stored.library, tmp_path / "copy")
    assert psn.load(tmp_path / "copy").fixed_keys


def test_two_files_with_one_stem_are_both_entries(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "chop.js").write_text(CHOP, encoding="utf-8")
    assert list(psn.load(tmp_path).skills) == ["chop", "b/chop.js"]


def test_a_place_in_a_skill_is_found_in_the_json(tmp_path):
    path = save(tmp_path, "skills.json")
    place = open_library(path).locate("chop", 2, 15)
    assert path.read_text().split("\n")[place.line - 1][place.column - 1 :].startswith(");")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (json.dumps(VOYAGER).encode()[:60], "cut short"),
        (json.dumps(VOYAGER).encode()[:-1], "cut short"),
        (b"hello", "not valid JSON"),
        (b"[1]", "not a skill library"),
        (b'{"name": "package"}', "not a skill library"),
        (b'{"a": {"b": 1}}', "no entry has a 'code'"),
        (b'{"nodes": [{"code": "x"}]}', "node 1 has no 'id'"),
        (b'{"a": {"code": "x"}, "a": {"code": "y"}}', "'a' stands twice"),
        (b'{"a": {"code": "\xe9"}}', "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_files_are_named_with_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(psn.PsnError, match=rf"bad\.json.*{cause}"):
        psn.load(tmp_path / "bad.json")


def test_a_copy_never_overwrites_the_library_or_mixes_with_other_files(tmp_path):
    stored = open_library(save(tmp_path / "in", "scripts"))
    for target in (tmp_path / "in", tmp_path / "in/new", tmp_path):
        with pytest.raises(psn.PsnError):
            write_copy(stored, stored.library, target)
