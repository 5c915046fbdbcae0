"""psn steer and psn transcript, on a run of a scripted model."""

import json

import pytest
from click.testing import CliRunner

from psn_tools.cli.main import main
from tests.psn_tools.agent.models.scripted import draft

pytestmark = pytest.mark.parametrize("script", ["openai"], indirect=True)

REST = "async function rest(bot) { await bot.waitForTicks(20); }"
YES, NO = ({"success": success, "reason": "so it seems"} for success in (True, False))


@pytest.fixture
def psn(script, scripted_run):
    script.on("write", draft((REST, None)), draft((REST.replace("rest", "nap"), None)))

    def invoke(command, *words):
        return CliRunner().invoke(main, [command, str(scripted_run.folder), *words])

    return invoke


def test_a_task_that_was_given_up_is_retried_and_a_new_one_added(script, scripted_run, psn):
    script.on("judge", NO, YES, YES)
    scripted_run("Rest")
    assert [psn("steer", *w).exit_code for w in (["--add=Nap"], ["--retry=1"])] == [0, 0]
    outcomes = [(log.task, log.success) for log in scripted_run("Rest").iterations]
    assert outcomes == [("Rest", False), ("Rest", True), ("Nap", True)]


def test_a_pass_is_overruled_and_the_writer_and_the_judge_hear_why(script, scripted_run, psn):
    script.on("judge", YES, YES)
    scripted_run("Rest")
    assert psn("steer", "--failed=1", "--reason=too brief").exit_code == 0
    run = scripted_run("Rest")
    assert [(log.success, log.overruled) for log in run.iterations] == [
        (False, "too brief"),
        (True, None),
    ]
    assert (run.library["rest"].successes, run.iterations[1].steps) == (0, ("nap(bot)",))
    assert all("too brief" in script.prompts[operator][1] for operator in ("write", "judge"))


def test_a_failure_is_overruled_and_the_task_is_not_tried_again(script, scripted_run, psn):
    script.on("judge", NO)
    scripted_run("Rest", task_attempts=4, iterations=1)
    assert psn("steer", "--done=1").exit_code == 0
    run = scripted_run("Rest", task_attempts=4)
    assert ([log.success for log in run.iterations], run.library["rest"].successes) == ([True], 1)


def test_what_cannot_be_steered_is_named(scripted_run, psn):
    scripted_run(("Go", "moved = { north = 9 }"))
    for word, said in [
        ("--done=1", "had a goal"),
        ("--retry=2", "holds 1"),
        ("--add=Go", "--retry"),
    ]:
        result = psn("steer", word)
        assert (result.exit_code, said in result.stderr) == (2, True)


def test_the_transcript_shows_each_prompt_and_reply(script, scripted_run, psn):
    script.on("judge", "\x1b[2J?", YES)
    scripted_run("Rest")
    text = psn("transcript", "--operator=judge", "--system").stdout
    assert all(part in text for part in ("You judge", "| # Judge", "\\x1b[2J?", "so it seems"))
    calls = json.loads(psn("transcript", "--format=json").stdout)["calls"]
    assert [(c["operator"], len(c["transcript"])) for c in calls] == [("write", 2), ("judge", 4)]
