"""The manual's lines, put into Voyager's and Mindcraft's own classes."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.psn_tools.servers.conftest import PSN, ROOT, WITH_PSN

HERE = Path(__file__).parent


def checkout(name, parts, folder):
    source = Path(os.environ.get("PSN_PROJECTS", "")) / name
    if not os.environ.get("PSN_PROJECTS") or not source.is_dir():
        pytest.skip(f"PSN_PROJECTS has no {name}")
    for part in parts:
        (shutil.copytree if (source / part).is_dir() else shutil.copy)(source / part, folder / part)


def follow_manual(heading, file):
    manual = (ROOT / "docs" / "integrations.md").read_text("utf-8")
    section = manual.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    text = file.read_text("utf-8")
    for diff in re.findall(r"^```diff\n(.*?)^```", section, re.S | re.M):
        lines = diff.splitlines(keepends=True)
        context = "".join(line[1:] for line in lines if line.startswith(" "))
        assert text.count(context) == 1
        text = text.replace(context, "".join(line[1:] for line in lines))
    file.write_text(text, "utf-8")


def played(command, folder):
    ran = subprocess.run(command, cwd=folder, env=WITH_PSN, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout.splitlines()[-1])


def test_voyager_runs_only_the_reply_that_works_from_its_state(tmp_path):
    checkout("Voyager", ["voyager"], tmp_path)
    follow_manual("Voyager", tmp_path / "voyager/voyager.py")
    reply = '```javascript\nasync function make(bot) {{ await craftItem(bot, "{}", 1); }}\n```'
    with_a_chest = 'chest", 1); await craftItem(bot, "oak_planks'
    replies = map(reply.format, ("oak_plank", with_a_chest, "oak_planks"))
    seen = played([sys.executable, HERE / "drive_voyager.py", *replies], tmp_path)
    assert 'Did you mean "oak_planks"' in seen["prompts"][1]
    assert "crafting table" in seen["prompts"][2]
    (program,) = (code for code in seen["programs"] if "craftItem" in code)
    assert '"oak_planks"' in program
    assert seen["success"]


def test_mindcraft_runs_only_the_reply_that_passes_the_gate(tmp_path):
    checkout("mindcraft", ["src", "bots", "settings.js", "package.json"], tmp_path)
    client = subprocess.check_output([*PSN, "serve", "--node-client"])
    (tmp_path / "src/agent/psn_gate.mjs").write_bytes(client)
    follow_manual("Mindcraft", tmp_path / "src/agent/coder.js")
    reply = '```javascript\nawait skills.craftRecipe(bot, "{}", 1);\n```'
    replies = map(reply.format, ("oak_plank", "oak_planks"))
    seen = played(["node", HERE / "drive_mindcraft.mjs", *replies], tmp_path)
    assert 'Did you mean "oak_planks"' in seen["prompts"][1]
    assert seen["crafted"] == ["oak_planks"]
    assert seen["summary"].startswith("Agent wrote this code")
