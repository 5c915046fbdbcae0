"""Each way in which a service or a model is known to fail, on a loopback server."""

import json
from dataclasses import replace
from threading import Event

import pytest
from click.testing import CliRunner

from psn_tools.agent.concepts.operators import Judgement
from psn_tools.agent.models.chat import estimated_tokens
from psn_tools.agent.models.parsing import read_reply
from psn_tools.agent.store.reading import read_calls, read_checkpoint
from psn_tools.cli.main import main
from tests.psn_tools.agent.models.scripted import draft, http_error, schema_of, system_of

CODE = 'async function chop(bot, count = 1) { await mineBlock(bot, "oak_log", count); }'
GOOD = draft((CODE, "oak_log"))
BAD = draft(("async function chop(bot) { fly(bot); }", "oak_log"))
LOG = {"oak_log": 1}
only_openai = pytest.mark.parametrize("script", ["openai"], indirect=True)
only_anthropic = pytest.mark.parametrize("script", ["anthropic"], indirect=True)


def size_of(body):
    return estimated_tokens(system_of(body), body["messages"][-1]["content"]) + body["max_tokens"]


@only_openai
@pytest.mark.parametrize(
    ("reply", "cause", "remedy"),
    [
        ("", "is empty", "psn transcript"),
        ({"code": "", "skills": [], "summary": ""}, "has no code", "psn transcript"),
        (("{", "cut short"), "cut short", "--max-tokens"),
        (("", "refused"), "declined", "another model"),
        (http_error(400, code="context_length_exceeded"), "context", "--set context=N"),
    ],
)
def test_a_useless_model_stops_the_run_within_four_requests(script, tmp_path, reply, cause, remedy):
    script.on("write", lambda prompt: reply)
    words = ["learn", str(tmp_path), "--model", script.model, "--base-url", script.url]
    result = CliRunner().invoke(main, words)
    assert (result.exit_code, cause in result.stdout, remedy in result.stdout) == (1, True, True)
    assert len({json.dumps(body) for body in script.bodies}) == len(script.bodies) <= 4
    assert read_checkpoint(tmp_path).memory.progress.failures == {}
    assert "asking the model to write (0 tokens so far)" in result.stderr


@only_openai
def test_a_model_that_never_passes_the_gate_is_not_asked_the_same_twice(script, scripted_run):
    script.on("write", lambda prompt: BAD)
    scripted_run(LOG, task_attempts=9)
    assert scripted_run.ending.stop == "outage"
    assert len(set(script.prompts["write"])) == len(script.bodies) == 12


@only_openai
def test_a_failure_that_repeats_is_not_paid_for_again(script, scripted_run):
    script.on("write", draft(('async function f(bot) { await killMob(bot, "ghast"); }', None)))
    run = scripted_run(("Hunt", "killed = { ghast = 1 }"), task_attempts=2)
    assert [log.usage["reflect"].tokens for log in run.iterations] == [110, 0]
    assert len(script.prompts["reflect"]) == 1


@only_openai
@pytest.mark.parametrize("rehearsals", [0, 3])
def test_a_fault_during_a_repair_uses_up_no_task(script, scripted_run, rehearsals):
    script.on("write", draft((CODE.replace(", count)", ", 1)"), "oak_log")))
    script.on("reflect", lambda prompt: "")
    scripted_run({"oak_log": 5}, rehearsals=rehearsals)
    assert scripted_run.ending.stop == "outage"
    assert read_checkpoint(scripted_run.folder).memory.progress.failures == {}


@pytest.mark.parametrize(
    ("script", "refusal"),
    [
        ("openai", http_error(400, "Too much input.", code="context_length_exceeded")),
        ("openai", http_error(400, "The prompt is longer than the maximum model length of 8000")),
        ("openai", http_error(400, "This model's maximum context length is 8000 tokens.")),
        ("openai", http_error(500, type="exceed_context_size_error", n_ctx=8000)),
        ("openai", http_error(500, "Context size has been exceeded.")),
        ("anthropic", http_error(400, "prompt is too long: 9001 tokens > 8000 maximum")),
        ("anthropic", http_error(500, type="exceed_context_size_error", n_ctx=8000)),
    ],
    indirect=["script"],
)
def test_the_context_is_learned_from_one_refusal(script, scripted_run, refusal):
    script.on("write", refusal, BAD, GOOD)
    assert scripted_run(LOG).iterations[0].success
    assert [size_of(body) <= 8000 for body in script.bodies] == [False, True, True]


@only_openai
def test_a_context_that_is_set_is_kept_to_and_can_change_on_resume(script, scripted_run):
    script.on("write", ("{", "cut short"), GOOD)
    scripted_run(LOG, context=1000)
    assert (script.bodies, "8,000 tokens or more" in scripted_run.ending.detail) == ([], True)
    assert scripted_run(LOG, context=8000).iterations[0].success
    assert max(map(size_of, script.bodies)) <= 8000


def test_a_server_that_refuses_a_schema_gets_none_from_then_on(script, scripted_run):
    script.on("write", http_error(400, "response_format json_schema is unavailable"), BAD, GOOD)
    assert scripted_run(LOG).iterations[0].success
    assert [bool(schema_of(body)) for body in script.bodies] == [True, False, False]


def test_plain_json_sends_no_schema(script, scripted_run):
    script.on("write", GOOD)
    assert scripted_run(LOG, plain_json=True).iterations[0].success
    assert schema_of(script.bodies[0]) is None


@only_openai
def test_the_limit_is_max_tokens_until_a_server_wants_the_new_name(script, scripted_run):
    script.on("write", http_error(400, "Use 'max_completion_tokens' instead."), GOOD)
    assert scripted_run(LOG).iterations[0].success
    limits = [[key for key in body if key.startswith("max_")] for body in script.bodies]
    assert limits == [["max_tokens"], ["max_completion_tokens"]]


@only_anthropic
def test_a_reply_that_failed_its_schema_is_discarded_though_it_parses(script, scripted_run):
    script.on("write", (draft((CODE.replace("chop", "wrong"), "oak_log")), "off schema"), GOOD)
    assert list(scripted_run(LOG).library.skills) == ["chop"]


@pytest.mark.parametrize(
    "form",
    [
        '<think>Say {"reason": "", "success": true}? No: if (a) { b</think>\n%s',
        'Not {"reason": "", "success": true}, as {</think>%s',
        "Here {it} is:\n```json\n%s\n```\nHope {that} helps.",
    ],
)
def test_the_object_is_found_among_thoughts_and_prose(form):
    text = form % '{"reason": "a\n{ b", "success": false}'
    assert read_reply(Judgement, text) == (Judgement("a\n{ b", False), "")


@only_openai
def test_a_draft_within_a_thought_is_passed_over(script, scripted_run):
    script.on("write", f"<think>{json.dumps(BAD)} No: if (a) {{</think>\n{json.dumps(GOOD)}")
    assert (scripted_run(LOG).iterations[0].success, len(script.bodies)) == (True, 1)


@only_anthropic
def test_a_reply_that_runs_into_the_context_gets_a_smaller_request(script, scripted_run):
    script.on("write", ("{", "too long"), GOOD)
    script.overrides = {"usage": {"input_tokens": 3000, "output_tokens": 5000}}
    assert scripted_run(LOG).iterations[0].success
    assert [size_of(body) <= 8000 for body in script.bodies] == [False, True]


def test_a_server_that_falls_silent_stops_the_run_and_takes_no_iteration(script, scripted_run):
    heard = Event()
    script.on("write", lambda prompt: heard.wait(10) and "")
    script.service = replace(script.service, retries=0, timeout=0.05)
    assert scripted_run(LOG).iterations == ()
    heard.set()
    assert "gave no answer" in scripted_run.ending.detail


def test_a_thought_that_never_ends_is_no_answer():
    assert read_reply(Judgement, '<think>{"reason": "", "success": true}')[0] is None


@pytest.mark.parametrize(
    ("script", "usage", "least"),
    [
        ("openai", None, 2000),
        ("anthropic", None, 2000),
        ("openai", {"total_tokens": 1500}, 1500),
        ("openai", {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}, 2000),
    ],
    indirect=["script"],
)
def test_the_budget_holds_whatever_the_server_counts(script, scripted_run, usage, least):
    script.overrides = {"usage": usage}
    script.on("write", "Hm.", GOOD)
    scripted_run(LOG, budget=1000)
    assert (scripted_run.ending.stop, len(script.bodies)) == ("budget", 1)
    assert least <= scripted_run.ending.tokens < 3 * least
    assert scripted_run(LOG, budget=99_000).iterations[-1].success


@only_openai
@pytest.mark.parametrize("asked_again", [True, False])
def test_a_paid_reply_survives_a_kill(script, scripted_run, monkeypatch, asked_again):
    def die(*_):
        raise SystemExit

    script.on("write", GOOD, GOOD)
    with monkeypatch.context() as patched, pytest.raises(SystemExit):
        patched.setattr("psn_tools.agent.method.loop.perform", die)
        scripted_run(LOG)
    assert scripted_run(LOG if asked_again else {"oak_log": 2}).iterations[0].success
    operators = [call.operator for _, call in read_calls(scripted_run.folder)]
    assert operators == (["write"] if asked_again else ["write", "lost"])
    assert scripted_run.ending.tokens == 110 * len(script.bodies) == 110 * len(operators)
