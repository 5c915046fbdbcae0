"""How long reports take to open in headless Chromium: `python -m benchmarks.report_pages`.

It fails if a page logs to the console or asks the network for anything. With `--screenshot FILE`,
it takes the picture for the docs instead.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.psn_tools.browser import CHROMIUM, chromium, opened
from tests.psn_tools.studies.reporting.networks import write_network

REPEATS = 3
WORKSHOP = Path(__file__).parents[1] / "examples" / "workshop.toml"
LEARN = ("--model", "symbolic", "--set", "noise=0.5", "--iterations", "60")
# The second frame begins only when the first has been painted.
UNTIL_PAINTED = """new Promise((done) =>
    requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now()))))"""
SELECT_FIRST_PATCHED = """() => {
    const at = (skill) => skill.history.find((step) => step.cause === "patched")?.iteration ?? 1e9;
    openSkill(data.nodes.toSorted((a, b) => at(a) - at(b))[0].name);
}"""


def psn(*words):
    command = [sys.executable, "-m", "psn_tools", *map(str, words)]
    subprocess.run(command, check=True, capture_output=True)


def libraries(folder):
    """Each with its flags for `psn report`."""
    psn("learn", folder / "60-iterations", *LEARN)
    yield [folder / "60-iterations"]
    yield [write_network(folder / "generated.json", 200), "--no-refactors", "--no-tests"]
    if corpus := os.environ.get("PSN_CORPUS"):
        yield from sorted([f] for f in Path(corpus).glob("*.json") if f.name != "defects.json")
    else:
        print("The real libraries are skipped: PSN_CORPUS is not set.")


def time_to_open(browser, file):
    """Seconds until it is painted, the CPU seconds of its renderer, and the skills in sight."""
    with opened(browser, file) as page:
        seconds = page.evaluate(UNTIL_PAINTED) / 1000
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable")
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        cpu = next(each["value"] for each in metrics if each["name"] == "ProcessTime")
        return seconds, cpu, page.locator('.node[display="inline"]').count()


def measure(browser, folder):
    file = folder / "report.html"
    print(f"{'Report':24}{'Skills':>7}{'KB':>7}{'Seconds':>9}{'CPU':>7}")
    for library, *flags in libraries(folder):
        psn("report", library, "--out", file, *flags)
        tries = [time_to_open(browser, file) for _ in range(REPEATS)]
        seconds, cpu, skills = map(statistics.median, zip(*tries, strict=True))
        size = file.stat().st_size // 1000
        print(f"{library.stem:24}{skills:7}{size:7}{seconds:9.2f}{cpu:7.2f}", flush=True)


def take_picture(browser, folder, picture):
    """Down to the first row of charts, with the history of the first skill to be patched."""
    psn("learn", folder / "run", *LEARN, "--tasks", WORKSHOP)
    psn("report", folder / "run", "--out", folder / "run.html", "--title", "The workshop")
    with opened(browser, folder / "run.html") as page:
        page.evaluate(SELECT_FIRST_PATCHED)
        page.get_by_role("tab", name="History").click()
        row = page.locator("figure").first.bounding_box()
        area = {"x": 0, "y": 0, "width": 1440, "height": row["y"] + row["height"] + 14}
        page.screenshot(path=picture, full_page=True, clip=area)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screenshot", type=Path, metavar="FILE")
    given = parser.parse_args()
    if not CHROMIUM:
        sys.exit("chromium is not on the PATH")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        if given.screenshot:
            take_picture(browser, Path(folder), given.screenshot)
        else:
            measure(browser, Path(folder))


if __name__ == "__main__":
    main()
