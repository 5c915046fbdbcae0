"""Short runs of the whole loop in the real Crafter, with the symbolic model."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from analyzer.library import HostSettings
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.domains.crafter.domain import CrafterDomain, saved_episodes
from psn_tools.agent.store.reading import read_checkpoint, read_run
from psn_tools.cli.main import main

FLAGS = ["--env", "crafter", "--model", "symbolic", "--seed", "1000", "--episodes", "2"]
FLAGS += ["--set", "refactor=false", "--set", "retention=false", "--set", "replay=false"]
FLAGS += ["--set", "optimizer=false"]


def psn(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crafter") / "a run"
    assert psn("learn", folder, *FLAGS).exit_code == 0
    return folder


def test_skills_outlast_a_death_and_the_report_has_the_benchmarks_figures(run):
    figures = json.loads(psn("report", run, "--format", "json").stdout)["crafter"]
    assert len(figures["rewards"]) == 2
    assert min(figures["rewards"]) > 8
    assert figures["success_rates"]["make_wood_pickaxe"] == 100
    assert 10 < figures["score"] < 100
    checkpoint = read_checkpoint(run)
    assert next(skill for skill in checkpoint.skills if skill.name == "placeTable").runs >= 2
    for episode in saved_episodes(checkpoint.game):
        assert episode.reward <= len(episode.unlocked) - 0.9 + 1e-9


def test_a_killed_run_resumes_to_the_same_end(run, tmp_path):
    command = [sys.executable, "-m", "psn_tools", "learn", tmp_path, *FLAGS]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert any(line.split()[:1] == ["8"] for line in process.stderr)
        process.kill()
    assert len(saved_episodes(read_checkpoint(tmp_path).game)) == 1
    assert psn("learn", tmp_path, *FLAGS).exit_code == 0
    assert read_checkpoint(tmp_path) == read_checkpoint(run)


def test_an_episode_is_saved_as_a_gif(run, tmp_path):
    out = tmp_path / "first.gif"
    assert psn("gif", run, "--episode", 1, "--out", out).exit_code == 0
    steps = len(saved_episodes(read_checkpoint(run).game)[0].actions)
    with Image.open(out) as gif:
        assert gif.size == (288, 288)
        assert steps // 2 < gif.n_frames <= steps + 1
    assert "--force" in psn("gif", run, "--out", out).stderr
    missing = psn("gif", run, "--episode", 3, "--out", out)
    assert (missing.exit_code, "no episode 3" in missing.stderr) == (2, True)


def test_a_long_episode_is_sped_up(run, tmp_path, monkeypatch):
    monkeypatch.setattr("bridge.crafter.gif.MOST_FRAMES", 10)
    result = psn("gif", run, "--out", tmp_path / "best.gif")
    assert " a frame, reward " in result.stdout
    with Image.open(tmp_path / "best.gif") as gif:
        assert 5 < gif.n_frames <= 11


def test_a_failure_is_repaired_through_the_gate(tmp_path):
    """A player who does nothing but sleep goes hunting at night, with skills that never fight."""
    flags = ["--env", "crafter", "--model", "symbolic", "--seed", 1000, "--goal", "wake_up"]
    assert psn("learn", tmp_path, *flags, "--episodes", 1, "--set", "gating=false").exit_code == 0
    record = read_run(tmp_path)
    first, *later = (version for version in record.versions if version.skill == "reach")
    assert "fightBack" not in first.code
    assert any(version.cause == "patched" and "fightBack" in version.code for version in later)


def test_a_users_task_is_done_with_the_skill_that_an_achievement_left(tmp_path):
    tasks = tmp_path / "tasks.toml"
    tasks.write_text(
        '[[task]]\ntext = "One"\nachievement = { collect_sapling = 1 }\n'
        '[[task]]\ntext = "Three"\ninventory = { sapling = 3 }\n'
    )
    psn("learn", tmp_path / "run", *FLAGS, "--tasks", tasks)
    iterations = read_run(tmp_path / "run").iterations
    assert [(each.success, each.reused) for each in iterations] == [(True, False), (True, True)]


def test_an_episode_ends_even_if_no_skill_ever_acts():
    domain = CrafterDomain(HostSettings("crafter"), LearnOptions(env="crafter"))
    for _ in range(60):
        if not domain.episodes:
            domain.begin_iteration()
    assert domain.figures()["crafter"]["rewards"] == [-0.9]


def test_a_goal_that_is_no_achievement_is_refused(tmp_path):
    result = psn("learn", tmp_path, *FLAGS, "--goal", "diamond_pickaxe")
    assert result.exit_code == 2
    assert "Crafter has no achievement 'diamond_pickaxe'" in result.stderr
