"""Runs the manual's examples, page by page, and checks its links.

Each `sh`, `console` and `python` block runs, unless a comment `<!-- not run: why -->` stands before
it. No command may end with status 2 or a traceback. A `console` block's output must be what it
shows, where `...` stands for any text. A `js` block that starts with a path is saved there.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(<!-- not run: .+ -->\n)?(`{3,})(\w*)\n((?s:.*?))^\2$", re.MULTILINE)
# Runs and searches are cut short. In Crafter, this seed's first episode ends early.
SHORTENED = {
    r"(--iterations?|--retry) \d+": r"\1 2",
    r"--episodes \d+": "--episodes 1 --seed 202",
    r"--episode \d+": "--episode 1",
    r"psn test \S+$": r"\g<0> --worlds 12",
    r"psn report (examples|ckpt)/\S+": r"\g<0> --no-tests --no-refactors",
}
WITH_PSN = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def examples_in(page):
    """Each is a command, and the output that the page shows or None."""
    for skipped, _, language, text in BLOCK.findall(page.read_text("utf-8")):
        if skipped:
            continue
        if language == "python":
            yield [sys.executable, "-c", text], None
        elif language == "js" and (file := re.match(r"// (\S+\.js)\n", text)):
            yield ["bash", "-c", 'mkdir -p "${0%/*}" && printf %s "$1" > "$0"', file[1], text], None
        elif language == "sh":
            lines = text.replace("\\\n", "").splitlines()
            yield from ((shell(line), None) for line in lines if line)
        elif language == "console":
            for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, _, shown = step.partition("\n")
                yield shell(command), shown or None


def shell(command):
    for long, short in SHORTENED.items():
        command = re.sub(long, short, command)
    return ["bash", "-c", command]


def is_shown(output, shown):
    return re.fullmatch(
        ".*".join(re.escape(p.strip()) for p in shown.split("...")), output.strip(), re.S
    )


@pytest.fixture
def clone(tmp_path, page):
    """The examples, in a git repository, with a checkpoint unless the page makes its own."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    setup = ["git init -q"]
    if "--out ckpt/skill" not in page.read_text("utf-8"):
        setup.append("psn export examples/library --out ckpt/skill/skills.json")
    subprocess.run(shell(" && ".join(setup)), cwd=tmp_path, env=WITH_PSN, check=True)
    return tmp_path


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples_in(p))], ids=lambda p: p.name)
def test_the_examples_run(page, clone):
    for command, shown in examples_in(page):
        streams = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
        }
        ran = subprocess.run(command, cwd=clone, env=WITH_PSN, text=True, **streams)
        told = f"{command[-1]}\n{ran.stdout}"
        may_say_no = re.search(r"\bpsn (lint|test|compare|gate|run)\b", command[-1])
        assert ran.returncode <= bool(may_say_no), told
        assert "Traceback" not in ran.stdout, told
        assert shown is None or is_shown(ran.stdout, shown), told


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
            ], link
