"""A run on disk, through the commands."""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from click.testing import CliRunner

import psn_tools as psn
from psn_tools.agent.store.reading import read_calls, read_run, read_traces
from psn_tools.agent.store.writing import RunWriter
from psn_tools.cli.main import main

NOISY = ["--seed=7", "--set=noise=0.9", "--set=refactor-every=4", "--set=refactors-at-once=1"]


def command(*words):
    return CliRunner().invoke(main, list(map(str, words)))


def whole(folder):
    run = read_run(folder)
    return list(run.library), run.contracts, run.iterations, run.versions, read_traces(folder)


@pytest.fixture(scope="module")
def left_alone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs") / "my café run"
    result = command("learn", folder, "--model", "symbolic", "--iterations", 7, *NOISY)
    assert (result.exit_code, "not an LLM" in result.stderr) == (0, True), result.output
    assert any(log.repairs for log in read_run(folder).iterations)
    return folder


@pytest.fixture
def run(left_alone, tmp_path):
    return shutil.copytree(left_alone, tmp_path / "run")


def test_killed_again_and_again_a_run_ends_as_one_left_alone(left_alone, tmp_path):
    words = ["learn", str(tmp_path), "--model", "symbolic", "--iterations", "7", *NOISY]
    for delay in (0.0, 0.07, 0.3):
        with subprocess.Popen(
            [sys.executable, "-m", "psn_tools", *words], stderr=subprocess.PIPE
        ) as process:
            process.stderr.readline()
            process.stderr.readline()
            time.sleep(delay)
            process.kill()
    assert command(*words).exit_code == 0
    assert whole(tmp_path) == whole(left_alone)


def test_an_iteration_that_is_interrupted_while_it_is_stored_leaves_nothing(run, monkeypatch):
    from psn_tools.agent.store import writing

    def interrupt_at_the_checkpoint(record, encoded=writing.encoded):
        if type(record).__name__ == "Checkpoint":
            raise KeyboardInterrupt
        return encoded(record)

    before = whole(run)
    monkeypatch.setattr(writing, "encoded", interrupt_at_the_checkpoint)
    result = command("learn", run, "--iterations", 8)
    assert (result.exit_code, "holds 7 iterations" in result.stdout) == (130, True)
    assert whole(run) == before


def test_a_run_is_replayed_with_no_model(left_alone, tmp_path, monkeypatch):
    monkeypatch.delattr("psn_tools.agent.domains.minecraft.symbolic.SymbolicModel.answer")
    assert command("learn", tmp_path, "--model", f"replay:{left_alone}").exit_code == 0
    assert whole(tmp_path) == whole(left_alone)
    assert read_calls(tmp_path) == read_calls(left_alone)


def test_a_second_process_and_other_settings_are_refused(run):
    with closing(RunWriter(run, read_run(run).options)):
        result = subprocess.run(
            [sys.executable, "-m", "psn_tools", "learn", run], capture_output=True
        )
    assert (result.returncode, b"another process" in result.stderr) == (2, True)
    result = command("learn", run, "--seed", 4)
    assert (result.exit_code, "seed = 7, not 4" in result.stderr) == (2, True)


def test_a_later_format_and_a_damaged_file_are_refused_and_left_as_they_are(run):
    file = run / "run.sqlite"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 3")
    for data, said in [(file.read_bytes(), "format version 3"), (b"x" * 999, "not a database")]:
        file.write_bytes(data)
        for words in (["learn", run], ["lint", run]):
            result = command(*words)
            assert (result.exit_code, said in result.stderr, file.read_bytes()) == (2, True, data)


@pytest.mark.parametrize("name", ["skills.json", "scripts"])
def test_export_gives_the_library(run, tmp_path, name):
    result = command("export", run, "--out", tmp_path / name, "--format", "json")
    codes = {skill.name: skill.code for skill in psn.load(run)}
    assert json.loads(result.stdout)["skills"] == list(codes)
    assert {skill.name: skill.code.strip() for skill in psn.load(tmp_path / name)} == codes


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "needs --model"),
        (["--model", "gpt"], "symbolic, anthropic:ID"),
        (["--model", "symbolic", "--set", "gatin=false"], "unknown setting 'gatin'"),
        (["--model", "symbolic", "--set", "epsilon=2"], "epsilon = 2"),
        (["--model", "symbolic", "--goal", "buckett"], "did you mean 'bucket'"),
        (["--model", "symbolic", "--episodes", "2"], "has no episodes"),
        (
            ["--model", "symbolic", "--env", "minecraft", "--set", "checks=false"],
            "only in the sandbox",
        ),
    ],
)
def test_bad_input_is_named_and_leaves_no_run(tmp_path, words, said):
    result = command("learn", tmp_path / "new", *words)
    assert (result.exit_code, said in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "new").exists()
