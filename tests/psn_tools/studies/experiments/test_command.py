"""Whole experiments, with the real learning loop."""

import json
import os
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from analyzer.errors import PsnError
from psn_tools.agent.store.reading import read_run
from psn_tools.cli.main import main
from tests.psn_tools.studies.experiments.chores import wait_for

ITERATIONS = 8
PLAN = f"""
title = "<b>Trial</b>"
seeds = [4]
iterations = {ITERATIONS}
goal = "crafting_table"
[settings]
noise = 0.3
[variants.psn]
[variants.react]
[[predictions]]
claim = "A library has skills"
metrics = ["skills"]
variants = ["react", "psn"]
"""


def experiment(folder, *flags, plan=PLAN):
    (folder / "plan.toml").write_text(plan)
    words = ["experiment", folder / "plan.toml", "--out", folder / "out", *flags]
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("experiment")
    result = experiment(folder)
    assert result.exit_code == 0, result.stderr
    assert result.stdout == (folder / "out" / "results.txt").read_text("utf-8")
    return folder


def test_a_finished_experiment_runs_nothing_again(finished):
    before = (finished / "out/runs.csv").read_text()
    result = experiment(finished, "--format", "json")
    assert "0 still to do" in result.stderr
    assert (finished / "out/runs.csv").read_text() == before
    full, react = json.loads(result.stdout)["variants"]
    assert (full["runs"], full["succeeded"]) == (1, 1)
    assert full["metrics"]["skills"]["mean"] > react["metrics"]["skills"]["mean"] == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("0.3", "0.4", "other settings"), ("crafting_table", "table", "'table' is no milestone")],
)
def test_a_plan_that_does_not_fit_its_runs_is_refused(finished, old, new, message):
    result = experiment(finished, plan=PLAN.replace(old, new))
    assert result.exit_code == 2
    assert message in result.stderr


def test_fewer_iterations_leave_the_results_alone(finished):
    before = (finished / "out/runs.csv").read_text()
    result = experiment(finished, plan=PLAN.replace(f"= {ITERATIONS}", "= 2"))
    assert (result.exit_code, (finished / "out/runs.csv").read_text()) == (2, before)
    assert "more iterations" in result.stderr


def test_an_edited_task_file_does_not_show_old_results(tmp_path):
    plan = "seeds = 1\niterations = 1\n[variants.mine]\ntasks = 'tasks.toml'"
    task = "[[task]]\ntext = 'wood'\ninventory = {{ oak_log = {} }} # {}"
    statuses = []
    for count, comment in [(1, ""), (1, "a comment"), (2, "")]:
        (tmp_path / "tasks.toml").write_text(task.format(count, comment))
        statuses.append((result := experiment(tmp_path, plan=plan)).exit_code)
    assert statuses == [0, 0, 2]
    assert "another task file" in result.stderr


def test_someones_own_results_are_not_replaced(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/results.csv").write_text("mine")
    assert "--force" in experiment(tmp_path).stderr
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["results.csv"]


def test_a_plans_text_is_no_formula(tmp_path):
    plan = "seeds = 1\niterations = 1\n[variants.odd]\nmodel = '=1+1'"
    assert "odd,'=1+1," in experiment(tmp_path, "--format", "csv", plan=plan).stdout


def test_the_page_has_the_table_and_the_plots(finished, visit):
    page = visit(finished / "out" / "results.html")
    assert page.inner_text("h1") == "<b>Trial</b>"
    assert page.locator("td:first-child").all_inner_texts() == ["psn", "react"]
    assert page.inner_text("#predictions h2") == "A library has skills: not shown"
    assert "Not from an LLM" in page.inner_text(".caveat")
    assert "react" in page.text_content("#curves")
    page.get_by_label("react").uncheck()
    assert "react" not in page.text_content("#curves")


def test_a_run_that_cannot_be_done_is_reported_and_the_others_count(tmp_path):
    (tmp_path / "broken.json").write_text("{")
    plan = """
    seeds = 1
    iterations = 1
    [variants.static]
    pretrain = 2
    [variants.broken]
    start = "broken.json"
    """
    result = experiment(tmp_path, "--format", "json", plan=plan)
    answer = json.loads(result.stdout)
    assert result.exit_code == 1
    assert "broken.json" in answer["failures"]["broken, seed 0"]
    static, broken = answer["variants"]
    assert (static["runs"], broken["runs"]) == (1, 0)
    assert static["metrics"]["skills"]["mean"] > 0


def iterations_in(folder):
    try:
        return len(read_run(folder).iterations)
    except (PsnError, sqlite3.Error):
        return 0


def test_a_cluster_whose_worker_is_killed_halfway_gives_the_same_runs(finished, cluster, tmp_path):
    run = "out/runs/psn/seed-4"
    victims = [worker.pid for worker in cluster.workers.values()]
    with ThreadPoolExecutor() as threads:
        running = threads.submit(experiment, tmp_path, "--scheduler", cluster.scheduler_address)
        wait_for(lambda: iterations_in(tmp_path / run) >= 2 or running.done())
        for pid in victims:
            os.kill(pid, signal.SIGKILL)
        assert 2 <= iterations_in(tmp_path / run) < ITERATIONS
        assert running.result().exit_code == 0
    assert read_run(tmp_path / run) == read_run(finished / run)
    assert (tmp_path / "out/runs.csv").read_text() == (finished / "out/runs.csv").read_text()
