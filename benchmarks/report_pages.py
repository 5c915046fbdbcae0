"""How long reports take to open in headless Chromium: `python -m benchmarks.report_pages`.

It fails if a page logs to the console or asks the network for anything. With `--screenshot FILE`,
it also saves a picture of the run's page.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.psn_tools.browser import CHROMIUM, chromium, opened
from tests.psn_tools.reporting.networks import write_network

REPEATS = 3
LEARN = ("--model", "symbolic", "--set", "noise=0.3", "--iterations", "60")
# The second frame begins only when the first has been painted.
UNTIL_PAINTED = """new Promise((done) =>
    requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now()))))"""


def psn(*words):
    command = [sys.executable, "-m", "psn_tools", *map(str, words)]
    subprocess.run(command, check=True, capture_output=True)


def libraries(folder):
    psn("learn", folder / "60-iterations", *LEARN)
    yield folder / "60-iterations"
    yield write_network(folder / "generated.json", 200)
    if corpus := os.environ.get("PSN_CORPUS"):
        yield from sorted(f for f in Path(corpus).glob("*.json") if f.name != "defects.json")
    else:
        print("The real libraries are skipped: PSN_CORPUS is not set.")


def time_to_open(browser, file):
    with opened(browser, file) as page:
        return page.evaluate(UNTIL_PAINTED) / 1000, page.locator('.node[display="inline"]').count()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screenshot", type=Path)
    screenshot = parser.parse_args().screenshot
    if not CHROMIUM:
        sys.exit("chromium is not on the PATH")
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        file = Path(name, "report.html")
        print(f"{'Report':24}{'Skills':>7}{'KB':>7}{'Seconds':>9}")
        for library in libraries(Path(name)):
            psn("report", library, "--out", file)
            times, skills = zip(*(time_to_open(browser, file) for _ in range(REPEATS)), strict=True)
            size = file.stat().st_size // 1000
            print(f"{library.stem:24}{skills[0]:7}{size:7}{statistics.median(times):9.2f}")
            if screenshot and library.is_dir():
                with opened(browser, file) as page:
                    page.screenshot(path=screenshot)


if __name__ == "__main__":
    main()
