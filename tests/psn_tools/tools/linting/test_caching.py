import json
import os
import random
import stat
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from analyzer import incremental, lint
from analyzer.incremental import recorded_findings, relint, watched_lint
from analyzer.library import HostSettings, Library, Skill
from analyzer.program import Program
from analyzer.rules.rule import Report, Rule
from psn_tools.cli.main import main
from psn_tools.tools.linting import cache, workers

NAMES = ("dig", "chop", "fish", "trek", "cook", "chopp")
# Each line's findings depend on another entry, or another entry's on it. F and G are any names.
LINES = (
    "await F(bot);",
    "F(bot, 3);",
    'await F(bot, "oak_lo");',
    "await mineBlock(bot, what, 1);",
    'await mineBlock("dirt", 1, bot, 4);',
    'await mineBlock(bot, "dirt", 1); await mineBlock(bot, "sand", 1);',
    "await mineBlock(bot, await F(bot), 1);",
    "await mineBlock(bot, shared(), LIMIT);",
    'return "stne";',
    "if (bot.food) return null;",
    "if (bot.health) return await F(bot, what);",
    "let next = 1; while (bot.food) next = [next, await F(bot)]; return next;",
    "bot.chat((await F(bot)).name);",
    'throw new Error("no");',
    "leaked = 1;",
    "bot.chat(leaked + given);",
    "bot.mood = 1;",
    "bot.chat(bot.mood);",
    'bot.emit("tired");',
    'bot.on("tired", G);',
    "F = 1;",
    "LIMIT = 2;",
    "await F(bot); await G(bot); // psn-ignore: call-cycle",
    "bot.chat(",
)
TOPS = (
    *[""] * 4,
    'function shared() { return "dirt"; }',
    "function shared() { return 7; }",
    "const LIMIT = 4;",
    'var LIMIT = "four";',
    "async function F(bot) {}",
)
MODULES = (
    'export const ore = "iron_or"; export async function go(bot) {}',
    'export const ore = "iron_ore"; export function go(bot) {}',
    'import { ore, go } from "./a.js"; export async function f(bot) { go(bot); bot.equip(ore); }',
    'export * from "./b.js"; export function mood(bot) { bot.mood = 1; bot.emit("tired"); }',
)


def script(chance, name):
    lines = [chance.choice(TOPS), "async function NAME(bot, what) {"]
    lines += [*chance.sample(LINES, chance.randint(1, 3)), "}"]
    named = (line.replace("F(", f"{chance.choice(NAMES)}(") for line in lines)
    code = "\n".join(named).replace("F =", f"{chance.choice(NAMES)} =").replace("NAME", name)
    return Skill(name, code.replace("G", chance.choice(NAMES)), chance.choice(["", "Learned."]))


def edited(chance, library):
    skills, host = list(library), library.host
    name, some = chance.choice(NAMES), chance.choice(skills or [Skill("dig", "")])
    kind = chance.choice([*["write"] * 12, *["remove", "rename", "reorder"] * 2, *OF_THE_HOST])
    if kind == "write":
        skills.append(script(chance, name))
    elif kind == "remove":
        skills = [each for each in skills if each is not some]
    elif kind == "rename":
        skills = [replace(each, name=name) if each is some else each for each in skills]
    elif kind == "reorder":
        chance.shuffle(skills)
    elif kind == "module":
        code, path = chance.choice(MODULES), chance.choice(["a.js", "b.js"])
        skills.append(Skill(path, code, form="module"))
    elif kind == "helpers":
        host = replace(host, helpers=(script(chance, name),) * chance.randint(0, 1))
    elif kind == "keys":
        return replace(library, fixed_keys=not library.fixed_keys)
    else:
        host = replace(host, **{kind: chance.choice(OF_THE_HOST[kind])})
    return Library.of(skills, host, fixed_keys=library.fixed_keys)


OF_THE_HOST = {
    "module": (),
    "helpers": (),
    "keys": (),
    "name": ("voyager", "psn"),
    "linking": (None, "shared", "separate", "unknown"),
    "globals": ((), ("given",)),
    "bot_members": ((), ("mood",)),
}


class Session:
    """Lints one library after another, each from the record of the last, as JSON."""

    def __init__(self):
        self.record, self.linted = None, []

    def findings(self, library):
        def run(program, names):
            self.linted = names
            return [watched_lint(program, names)]

        self.linted, program = [], Program(library)
        self.record = json.loads(json.dumps(relint(program, self.record, run)))
        return recorded_findings(program, self.record)


def check_sequence(seed, edits):
    chance, session, spared = random.Random(seed), Session(), 0
    library = Library.of([script(chance, name) for name in NAMES[:4]], HostSettings())
    for _ in range(edits):
        assert session.findings(library) == lint.lint(Program(library)), list(library)
        spared += len(session.linted) < len(library)
        library = edited(chance, library)
    return spared


@pytest.mark.parametrize("seed", range(8))
def test_cached_and_fresh_findings_agree_after_any_edits(seed):
    assert check_sequence(seed, 30) > 0


def library_of(**bodies):
    return Library.of(Skill(n, f"async function {n}(bot) {{ {b} }}") for n, b in bodies.items())


@pytest.mark.parametrize(
    "codes",
    [
        (
            'function a(bot) { if (bot.food) return "stne"; return b(bot); } a(bot).x;',
            "function b(bot) { return a(bot); }",
            "async function c(bot) { await mineBlock(bot, b(bot), 1); }",
        ),
        (
            'async function a(myBot) { await b(myBot); await mineBlock(myBot, "dirt", 1); }',
            "async function b(myBot) { await a(myBot); myBot.lost(); }",
        ),
    ],
)
def test_findings_on_a_circle_do_not_depend_on_what_was_linted_before(codes):
    library = Library.of(Skill(name, code) for name, code in zip("abc", codes, strict=False))
    alone = [each for skill in library for each in lint.lint(Program(library), [skill.name])]
    assert alone == lint.lint(Program(library))


def test_an_edit_relints_the_entry_and_its_callers_only():
    session, rest = Session(), {"b": "await a(bot);", "c": "await b(bot);", "d": "nowhere(bot.x);"}
    session.findings(library_of(a="", **rest))
    session.findings(library_of(a="return 1;", **rest))
    assert session.linted == ["a", "b", "c"]


@pytest.mark.parametrize(
    "read",
    [
        lambda program: len(program.entries),
        lambda program: len(program.library),
        lambda program: len(program.shared_names()),
        lambda program: program.lookup("b") is None,
    ],
)
def test_a_rule_that_reads_the_library_in_its_own_way_is_never_stale(monkeypatch, read):
    def check(facts):
        return [Report(facts.source.root, str(read(facts.program)))]

    monkeypatch.setattr(lint, "_rules", lambda *_: [Rule("new", "flow", "note", False, check)])
    session = Session()
    before = session.findings(library_of(a=""))
    after = session.findings(library_of(a="", b=""))
    assert before[0] != after[0]
    assert after == lint.lint(Program(library_of(a="", b="")))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PSN_CACHE_DIR", str(tmp_path / "cache"))
    (folder := tmp_path / "my skills").mkdir()
    (folder / "dig.js").write_text("async function dig(bot) { const n = 1; n = 2; }")
    (folder / "trek.js").write_text("async function trek(bot) { await dig(bot); nowhere(); }")
    return folder


@pytest.fixture
def linted(monkeypatch):
    """The names of the entries that the rules ran on."""
    names = []

    def spy(program, entry):
        names.append(entry.name)
        return lint.own_findings(program, entry)

    monkeypatch.setattr(incremental, "own_findings", spy)
    return names


def output(folder, *flags):
    result = CliRunner().invoke(main, ["lint", str(folder), "--format", "json", *flags])
    assert (result.exit_code, result.stderr) == (1, "")
    return result.stdout


def files():
    return sorted(cache.cache_folder().glob("*"))


def test_a_second_lint_is_the_same_and_runs_no_rule(folder, linted):
    assert output(folder) == output(folder)
    assert linted == ["dig", "trek"]
    assert sorted(each.name for each in folder.iterdir()) == ["dig.js", "trek.js"]
    [file] = files()
    assert json.loads(file.read_bytes())
    assert [stat.S_IMODE(each.stat().st_mode) for each in (file, file.parent)] == [0o600, 0o700]


def test_files_that_are_edited_on_disk_give_what_a_fresh_lint_does(folder):
    chance = random.Random(1)
    for _ in range(12):
        skill = script(chance, chance.choice(NAMES[1:3]))
        (folder / f"{skill.name}.js").write_text(skill.code)
        assert output(folder) == output(folder, "--no-cache")


def test_no_cache_neither_keeps_nor_reads(folder, linted):
    output(folder, "--no-cache")
    assert not files()
    output(folder)
    output(folder, "--no-cache")
    assert len(linted) == 6


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"is not defined", b"is well defined"),
        lambda data: b"\xff" * len(data),
    ],
)
def test_a_damaged_cache_changes_nothing(folder, damage):
    fresh = output(folder)
    [file] = files()
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    assert file.read_bytes() != whole
    assert output(folder) == fresh
    assert file.read_bytes() == whole


def test_a_cache_of_other_code_or_packages_is_passed_over(folder, linted, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_identity", cache._identity.__wrapped__)
    output(folder)
    (tmp_path / "site/psn_tools-99.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    output(folder)
    monkeypatch.setattr(cache, "_files_below", lambda _: [__file__])
    output(folder)
    assert len(linted) == 6


def test_a_cache_that_cannot_be_written_changes_nothing(folder, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    assert output(folder) == output(folder, "--no-cache")


def test_the_cache_never_lies_in_the_library(folder, monkeypatch):
    monkeypatch.setenv("PSN_CACHE_DIR", str(folder / ".cache"))
    output(folder)
    assert not (folder / ".cache").exists()


def test_a_lint_that_saves_late_misleads_no_later_one(folder):
    slow = cache.LintCache([folder])
    slow.findings(folder, Program(library_of(dig="", trek="await dig(bot); nowhere();")))
    fresh = output(folder)
    slow.save()
    assert output(folder) == fresh


def test_the_oldest_files_go(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_FILES", 2)
    output(folder)
    [oldest] = files()
    os.utime(oldest, (0, 0))
    output(folder / "dig.js")
    output(folder, str(folder / "trek.js"))
    assert len(files()) == 2
    assert oldest not in files()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("trouble", [None, "no fork", "the fork dies"])
def test_a_lint_on_several_cores_is_the_same(folder, linted, monkeypatch, trouble):
    alone, parent = output(folder, "--no-cache"), os.getpid()
    monkeypatch.setattr(workers, "_usable_cores", lambda: 2)
    monkeypatch.setattr(workers, "_CHARACTERS_A_SHARE", 1)
    if trouble == "no fork":
        monkeypatch.setattr(os, "fork", lambda: Path("/no such file").stat())
    elif trouble:
        monkeypatch.setattr(
            workers, "watched_lint", lambda *a: watched_lint(*a) if os.getpid() == parent else 1 / 0
        )
    assert output(folder, "--no-cache") == alone
    assert linted[2:] == (["dig", "trek"] if trouble else ["dig"])
