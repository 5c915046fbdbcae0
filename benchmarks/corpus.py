"""The public libraries that PSN_CORPUS names."""

import os
import sys
from pathlib import Path

import psn_tools as psn


def corpus_libraries() -> dict[str, psn.Library]:
    """Ends the benchmark if there are none."""
    if not (folder := os.environ.get("PSN_CORPUS")):
        print("Skipped: PSN_CORPUS names no folder of real libraries.")
        sys.exit()
    paths = sorted(Path(folder).glob("*.json"))
    return {path.stem: psn.load(path) for path in paths if path.name != "defects.json"}
