"""Random commands, each with a write that fails: a library is wholly old or wholly new."""

import json
import shutil
from contextlib import suppress
from random import Random

import pytest
from click.testing import CliRunner

import psn_tools as psn
from analyzer.library import ChangeSet, Skill
from psn_tools.cli.main import main
from psn_tools.libraries.formats.copying import export, write_copy
from psn_tools.libraries.formats.reading import open_library
from psn_tools.libraries.formats.writing import undo, write_in_place
from tests.psn_tools.libraries.formats.disk import Killed, failing_write, snapshot

STEPS = "".join(f"  await craftItem(bot, '{item}', 1);\n" for item in ("stick", "chest", "bowl"))
SKILLS = {
    "chop": f"async function chop(bot) {{\n  await mineBlock(bot, 'oak_log', 3);\n{STEPS}}}\n",
    "fell": f"async function fell(bot) {{\n  await mineBlock(bot, 'birch_log', 3);\n{STEPS}}}\n",
    "camp": "async function camp(bot) {\n  chop(bot);\n  await bot.waitForTicks(1);\n}\n",
}
COMMANDS = [
    "lint {0}/lib --fix --select unawaited-action",
    "refactor {0}/lib --apply",
    "rename {0}/lib {skill} {name} --apply",
    "rename {0}/lib {skill} {name} --out {0}/out --force",
    "gate {0}/lib - --apply",
    "undo {0}/lib",
]


def create(folder, form):
    (folder / "sub").mkdir(parents=True)
    if form == "json":
        (folder / "skills.json").write_text(json.dumps({n: {"code": c} for n, c in SKILLS.items()}))
        return
    for name, code in SKILLS.items():
        (folder / ("sub" if name == "chop" else "") / f"{name}.js").write_text(code)


def codes(path):
    return {skill.name: skill.code for skill in psn.load(path)}


def try_failing(command, root, random, *, most_writes):
    """Runs it undisturbed on a copy, to learn what is new, and then with a fault."""
    twin = shutil.copytree(root, root.with_name("twin"))
    command(twin)
    old, new = ({name: codes(each / name) for name in ("lib", "out")} for each in (root, twin))
    shutil.rmtree(twin)
    before, how = snapshot(root), random.choice(["once", "once", "forever", "kill"])
    was_interrupted = any("ing.json" in name or ".psn-" in name for name in before)
    succeeded = None
    with failing_write(random.randint(1, most_writes), how), suppress(Killed):
        succeeded = command(root)
    after = snapshot(root)
    seen = {name: codes(root / name) for name in old}
    assert snapshot(root) == after, "a reader wrote"
    assert seen in ([new] if succeeded else [old, new])
    if how == "once" and not succeeded:
        assert seen == old
        assert after == before or was_interrupted
    return "same" if old == new else "new" if seen == new else "old"


def library_step(random):
    kind = random.choice(["edit", "edit", "undo", "undo", "copy", "export"])
    names, mark = random.sample("abcd", 3), random.random()

    def step(root):
        stored = open_library(root / "lib")
        put = tuple(Skill(name, f"function {name}() {{ return {mark}; }}\n") for name in names[1:])
        edited = stored.library.apply(ChangeSet(put, remove=(names[0],)))
        try:
            if kind == "edit":
                write_in_place(stored, edited)
            elif kind == "undo":
                undo(root / "lib")
            elif kind == "copy" or not stored.path.is_dir():
                write_copy(stored, edited, root / "out", force=True)
            else:
                export(stored, edited, root / "out", force=True)
        except (psn.PsnError, OSError):
            return False
        return True

    return step


def command_step(words, name):
    def step(root):
        line = [word.format(root, name=name, skill=min(codes(root / "lib"))) for word in words]
        reply = f"async function {name}(bot) {{ await bot.waitForTicks(2); }}"
        return CliRunner().invoke(main, line, input=reply, catch_exceptions=False).exit_code == 0

    return step


def library_steps(random):
    return [library_step(random) for _ in range(60)]


def command_steps(random):
    """Each command once, in any order. They run the sandbox, and so cost far more."""
    lines = random.sample(COMMANDS, len(COMMANDS))
    return [command_step(line.split(), f"made{number}") for number, line in enumerate(lines)]


@pytest.mark.parametrize(
    ("form", "steps", "most_writes"),
    [("json", library_steps, 30), ("scripts", library_steps, 30), ("scripts", command_steps, 12)],
)
def test_a_library_is_wholly_old_or_wholly_new(tmp_path, form, steps, most_writes):
    root, random = tmp_path / "root", Random(form)
    create(root / "lib", form)
    create(root / "out", form)
    outcomes = {try_failing(step, root, random, most_writes=most_writes) for step in steps(random)}
    assert {"old", "new"} <= outcomes

    with pytest.raises(psn.PsnError, match="no change to undo"):
        while True:
            undo(root / "lib")
    assert codes(root / "lib") == SKILLS
