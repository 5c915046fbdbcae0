"""The manual's example host is one folder, and no other code knows of it."""

import pytest

import analyzer.hosts


@pytest.fixture(autouse=True)
def project(write, monkeypatch, pytestconfig):
    folders = [*analyzer.hosts.__path__, str(pytestconfig.rootpath / "examples/hosts")]
    monkeypatch.setattr(analyzer.hosts, "__path__", folders)
    write(
        {
            "tasks/digger.json": "{}",
            "tasks/soil.js": '# Get soil\nreturn await digOne(bot, "grass_block");\n',
            "tasks/typo.js": '# Get sand\nbot.chat("/time set day");\nawait digOne(bot, "snad");\n',
        }
    )


def test_it_is_detected_and_linted_by_its_contracts_and_policy(psn, found):
    assert found("tasks") == [("unknown-name", "tasks/typo.js", 3)]
    assert "The host is digger: the folder has a digger.json." in psn("lint", "tasks").stdout


def test_its_primitives_run_in_the_sandbox(report):
    ran = report("run", "tasks", "soil")
    assert (ran["status"], ran["inventory"]) == ("ok", {"dirt": 1})


def test_a_command_that_it_cannot_support_says_so(psn):
    result = psn("refactor", "tasks")
    assert result.exit_code == 2
    assert "does not work on the digger host: its tasks cannot share code" in result.stderr
