"""Times `psn lint`, cold and after one edit, beside ESLint and oxlint, and on 2,000 skills.

The skills are those of the Voyager libraries in PSN_CORPUS or, without it, the example library,
copied under new names up to the wanted size. Run `npm ci` first.
"""

from __future__ import annotations

import compileall
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from typing import NamedTuple

import psn_tools as psn
from analyzer.edits import Edit, apply_edits
from analyzer.hosts.registry import profile
from analyzer.library import HostSettings
from analyzer.program import Program

ROOT = Path(__file__).parents[1]
NODE_BIN = ROOT / "node_modules/.bin"
SKILLS, RUNS = 200, 7


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def source_libraries() -> list[psn.Library]:
    if "PSN_CORPUS" not in os.environ:
        print("PSN_CORPUS is not set, so the skills are copies of examples/library.")
        return [psn.load(ROOT / "examples/library")]
    files = sorted(Path(os.environ["PSN_CORPUS"]).glob("*.json"))
    libraries = (psn.load(file) for file in files if file.name != "defects.json")
    return [library for library in libraries if library.host.name == "voyager"]


def renamed(library: psn.Library, suffix: str) -> Iterator[psn.Skill]:
    """The copies call each other as the originals do, and no two have the same text."""
    program = Program(library)
    shared = set(program.shared_names())
    for entry in program.entries.values():
        names = (node for node in entry.source.of_type("identifier") if node.text in shared)
        edits = (Edit(node.end, node.end, suffix) for node in names)
        yield psn.Skill(entry.name + suffix, apply_edits(entry.skill.code, edits))


def copies(sources: list[psn.Library], size: int) -> list[psn.Skill]:
    endless = (skill for n, each in enumerate(cycle(sources)) for skill in renamed(each, f"N{n}"))
    return list(islice(endless, size))


def write_library(folder: Path, sources: list[psn.Library], size: int) -> list[psn.Skill]:
    skills = copies(sources, size)
    folder.mkdir()
    for skill in skills:
        (folder / f"{skill.name}.js").write_text(skill.code + "\n", encoding="utf-8")
    return skills


def configure_eslint(folder: Path, skills: list[psn.Skill]) -> None:
    """ESLint is told the globals, as a user would set it up."""
    names = [*profile(HostSettings()).globals, *(skill.name for skill in skills)]
    (folder / "globals.json").write_text(json.dumps(dict.fromkeys(names, "readonly")))
    shutil.copy(Path(__file__).with_name("lint_speed_eslint.js"), folder / "eslint.config.js")
    (folder / "node_modules").symlink_to(ROOT / "node_modules")


class Trial(NamedTuple):
    command: list[str]
    prepare: Callable[[], object] = lambda: None


def editor(library: Path) -> Callable[[], None]:
    """Each call adds a statement to another skill."""
    files, turns = sorted(library.glob("*.js")), count()

    def edit() -> None:
        turn = next(turns)
        file = files[turn * len(files) // RUNS % len(files)]
        code = file.read_text(encoding="utf-8")
        edited = code.replace(") {\n", f') {{\n  bot.chat("Edit {turn}");\n', 1)
        assert edited != code
        file.write_text(edited, encoding="utf-8")

    return edit


def run_once(trial: Trial, folder: Path) -> Cost:
    trial.prepare()
    command, environment = trial.command, {**os.environ, "PSN_CACHE_DIR": str(folder / "cache")}
    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=errors
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        if (message := errors.read()) or process.returncode not in (0, 1):
            raise SystemExit(f"{command[0]} failed: {message.decode()}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def measure(commands: dict[str, Trial], folder: Path) -> dict[str, Cost]:
    """The commands take turns, so that a busy moment hurts all alike. Each run is a new process."""
    rounds = [[run_once(command, folder) for command in commands.values()] for _ in range(RUNS)]
    return {
        name: Cost(*map(statistics.median, zip(*costs, strict=True)))
        for name, costs in zip(commands, zip(*rounds, strict=True), strict=True)
    }


def main() -> None:
    for package in ("analyzer", "psn_tools"):
        compileall.compile_dir(ROOT / package, quiet=1)  # As pip does when it installs them.
    sources = source_libraries()
    lint = [str(Path(sys.executable).with_name("psn")), "lint"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        skills = write_library(folder / "small", sources, SKILLS)
        write_library(folder / "large", sources, 10 * SKILLS)
        configure_eslint(folder, skills)
        forget = partial(shutil.rmtree, folder / "cache", ignore_errors=True)
        commands = {
            "psn, cold": Trial([*lint, "small"], forget),
            "psn, one edit": Trial([*lint, "small"], editor(folder / "small")),
            "ESLint": Trial([str(NODE_BIN / "eslint"), "small"]),
            "oxlint": Trial([str(NODE_BIN / "oxlint"), "small"]),
            "ten times, cold": Trial([*lint, "large"], forget),
            "ten times, one edit": Trial([*lint, "large"], editor(folder / "large")),
        }
        costs = measure(commands, folder)
    lines = sum(skill.code.count("\n") + 1 for skill in skills)
    print(f"{SKILLS} skills, {lines:,} lines; the median of {RUNS} runs")
    for name, cost in costs.items():
        print(f"{name:20} {cost.wall:6.2f} s wall {cost.cpu:6.2f} s CPU {cost.megabytes:5.0f} MB")
    for top, bottom in (
        ("psn, cold", "ESLint"),
        ("psn, one edit", "ESLint"),
        ("ten times, cold", "psn, cold"),
    ):
        wall, cpu = costs[top].wall / costs[bottom].wall, costs[top].cpu / costs[bottom].cpu
        print(f"{top} / {bottom}: {wall:.2f} wall, {cpu:.2f} CPU")


if __name__ == "__main__":
    main()
