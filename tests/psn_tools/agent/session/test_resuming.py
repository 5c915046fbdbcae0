"""A resumed run goes to the servers that it used before, and follows its task file."""

import json
import socket
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from psn_tools.agent.store.reading import read_run
from psn_tools.cli.main import main
from psn_tools.games import Connection, open_environment

LOGS = '[[task]]\ntext = "Logs"\ninventory = { oak_log = %d }\n'


def learn(run, *words):
    return CliRunner().invoke(main, ["learn", str(run), *map(str, words)])


def as_released(run):
    """The first release stored no server."""
    with closing(sqlite3.connect(run / "run.sqlite")) as database, database:
        ((text,),) = database.execute("SELECT checkpoint FROM run")
        kept = {k: v for k, v in json.loads(text).items() if k not in ("endpoint", "connection")}
        database.execute("UPDATE run SET checkpoint = ?", [json.dumps(kept)])


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """If these tests fail, still nothing leaves the machine."""

    def resolve(host, *rest, original=socket.getaddrinfo, **named):
        if host != "127.0.0.1":
            pytest.fail(f"a request was about to go to {host}")
        return original(host, *rest, **named)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setenv("no_proxy", "*")
    for provider in ("OPENAI", "ANTHROPIC"):
        monkeypatch.delenv(f"{provider}_BASE_URL", raising=False)


def begin(run, script, *words):
    result = learn(run, "--model", script.model, "--iterations", 0, *words)
    assert result.exit_code == 0, result.output


def test_a_resume_goes_to_the_server_of_the_run(script, tmp_path):
    begin(tmp_path, script, "--base-url", script.url)
    learn(tmp_path, "--budget", 1)
    assert script.bodies


def test_a_run_with_no_server_on_record_asks_once(script, tmp_path):
    begin(tmp_path, script, "--base-url", script.url)
    as_released(tmp_path)
    result = learn(tmp_path)
    assert (result.exit_code, "--base-url" in result.stderr, script.bodies) == (2, True, [])
    assert learn(tmp_path, "--base-url", script.url, "--iterations", 0).exit_code == 0
    learn(tmp_path, "--budget", 1)
    assert script.bodies


def test_a_variable_that_names_another_server_is_a_question(script, tmp_path, monkeypatch):
    variable = f"{script.provider.upper()}_BASE_URL"
    monkeypatch.setenv(variable, script.url)
    begin(tmp_path, script)
    monkeypatch.setenv(variable, f"{script.url}/other")
    result = learn(tmp_path)
    assert (result.exit_code, variable in result.stderr, script.bodies) == (2, True, [])


@pytest.mark.parametrize("form", ["http://me:hunter2@{}", "http://{}?key=hunter2"])
def test_a_credential_in_the_url_is_not_stored(script, tmp_path, form):
    begin(tmp_path, script, "--base-url", form.format(script.url.removeprefix("http://")))
    result = learn(tmp_path)
    assert (result.exit_code, "whole URL" in result.stderr) == (2, True)
    assert b"hunter2" not in (tmp_path / "run.sqlite").read_bytes()


def test_the_bot_joins_the_server_of_the_run(tmp_path, monkeypatch):
    joined = []

    def simulated(name, host, start, connection):
        joined.append(connection)
        return open_environment("sandbox", host, start)

    monkeypatch.setattr("psn_tools.agent.domains.minecraft.domain.open_environment", simulated)
    first = ["--model=symbolic", "--env=minecraft", "--server=127.0.0.1:7", "--username=ada"]
    for words in (first, [], ["--time-limit=9"]):
        assert learn(tmp_path, "--iterations=0", *words).exit_code == 0
    assert joined == [Connection("127.0.0.1:7", "ada", time_limit=t) for t in (600, 600, 9)]
    as_released(tmp_path)
    result = learn(tmp_path, "--username=ada")
    assert (result.exit_code, "--server" in result.stderr, len(joined)) == (2, True, 3)


@pytest.mark.parametrize(
    "words", [["learn", "new", "--model=symbolic"], ["run", "examples/library", "makeStoneAxe"]]
)
def test_a_server_without_a_real_bot_is_refused(words):
    result = CliRunner().invoke(main, [*words, "--server=127.0.0.1:7"])
    assert (result.exit_code, "--env minecraft" in result.stderr) == (2, True)


def test_a_url_without_a_language_model_is_refused(tmp_path):
    result = learn(tmp_path, "--model=symbolic", "--base-url=http://127.0.0.1:7")
    assert (result.exit_code, "uses no server" in result.stderr) == (2, True)


def test_an_edited_task_file_is_followed_and_said_to_be(tmp_path):
    file, run = tmp_path / "tasks.toml", tmp_path / "run"
    file.write_text(LOGS % 1)
    learn(run, "--model=symbolic", "--tasks", file, "--set=retention=false")
    file.write_text(LOGS % 3 + '[[task]]\ntext = "Dirt"\ninventory = { dirt = 1 }\n')
    assert "added 'Dirt'; changed 'Logs'" in learn(run).stderr
    done = [log.task for log in read_run(run).iterations if log.success]
    assert done == ["Logs", "Logs", "Dirt"]
    assert "edited" not in learn(run).stderr
    file.unlink()
    result = learn(run)
    assert (result.exit_code, "is gone" in result.stderr) == (0, True)
