import json
import os
import sys
from pathlib import Path

import pytest

PSN = [sys.executable, "-m", "psn_tools"]
ROOT = Path(__file__).parents[3]
WITH_PSN = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
CHOP = 'async function chop(bot) {\n  await mineBlock(bot, "oak_log", 2);\n}'
SAW = 'async function saw(bot) {\n  await chop(bot);\n  await craftItem(bot, "oak_planks", 2);\n}'
MISSPELT = CHOP.replace("oak_log", "oak_logs")


def write_library(file, **codes):
    file.write_text(json.dumps({n: {"code": c, "description": ""} for n, c in codes.items()}))
    return file


def codes_in(file):
    return {name: entry["code"] for name, entry in json.loads(file.read_text()).items()}


@pytest.fixture
def library(tmp_path):
    return write_library(tmp_path / "skills.json", chop=CHOP, saw=SAW)
