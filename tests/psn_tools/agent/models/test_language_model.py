"""Both SDKs against a scripted transport: what they send, and all that can come back."""

import json

import httpx2
import pytest

from analyzer.errors import PsnError
from psn_tools.agent.concepts import operators
from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.models.prompting import prompt_for
from psn_tools.agent.models.schemas import strict_schema
from psn_tools.agent.store.reading import read_calls
from sandbox.runs import State
from tests.psn_tools.agent.models.scripted import KEY, draft, http_error

CODE = 'async function chop(bot, count = 1) { await mineBlock(bot, "oak_log", count); }'
GOOD = draft((CODE, "oak_log"))
LOG = {"oak_log": 1}


def test_every_call_has_the_same_prefix_and_a_schema_and_is_counted(script, scripted_run):
    script.on("write", GOOD)
    (log,) = scripted_run(LOG).iterations
    plan, write = script.bodies
    if script.provider == "anthropic":
        assert plan["system"] == write["system"]
        assert write["system"][0]["cache_control"] == {"type": "ephemeral"}
        schema = write["output_config"]["format"]["schema"]
    else:
        assert plan["messages"][0] == write["messages"][0]
        schema = write["response_format"]["json_schema"]["schema"]
    assert schema["required"] == ["code", "skills", "summary"]
    assert log.usage == dict.fromkeys(("plan", "write"), operators.Usage(1, 100, 10, 80))
    assert "/give" not in json.dumps(write)


@pytest.mark.parametrize(
    "trouble",
    [
        [http_error(429), http_error(529)],
        [('{"code": "async fun', "cut short")],
        ["Sure! Here you go."],
        [{"code": 5}],
        [("", "refused")],
    ],
    ids=["rate limit and overload", "cut short", "prose", "wrong type", "refusal"],
)
def test_passing_trouble_costs_no_iteration(script, scripted_run, trouble):
    script.on("write", *trouble, f"```json\n{json.dumps(GOOD)}\n```")
    assert [log.success for log in scripted_run(LOG).iterations] == [True]
    limits = [body.get("max_tokens") or body["max_completion_tokens"] for body in script.bodies]
    assert (limits[-1] == 2 * limits[0]) == (trouble[0] == ('{"code": "async fun', "cut short"))


def test_a_lasting_outage_stops_the_run_and_fails_no_task(script, scripted_run):
    script.on("write", *[http_error(503, f"bad {KEY}")] * 3, GOOD)
    (log,) = scripted_run(LOG).iterations
    assert (scripted_run.ending.stop, "HTTP 503" in log.fault) == ("outage", True)
    assert KEY.encode() not in (scripted_run.folder / "run.sqlite").read_bytes()
    assert [log.success for log in scripted_run(LOG).iterations] == [False, True]


@pytest.mark.parametrize(
    ("response", "said"),
    [(http_error(401), "_API_KEY"), (httpx2.Response(200, text="<html>"), "the reply is no")],
)
def test_a_service_that_never_answers_takes_no_iteration(script, scripted_run, response, said):
    script.on("plan", response)
    assert scripted_run(LOG).iterations == ()
    assert said in scripted_run.ending.detail


def test_a_prompt_that_is_too_long_is_no_outage(script, scripted_run):
    script.on("plan", http_error(400, "the request exceeds the available context size"))
    script.on("write", GOOD)
    assert scripted_run(LOG).iterations[0].success
    assert "too long" in read_calls(scripted_run.folder)[0][1].problem


def test_the_budget_stops_the_run_and_a_larger_one_resumes_it(script, scripted_run):
    script.on("write", GOOD)
    scripted_run(LOG, budget=100)
    assert (scripted_run.ending.stop, scripted_run.ending.tokens, len(script.bodies)) == (
        "budget",
        110,
        1,
    )
    assert scripted_run(LOG, budget=1000).iterations[-1].success
    assert scripted_run.ending.tokens == 330


def test_a_missing_key_is_named(monkeypatch, tmp_path):
    import psn_tools as psn

    for variable in ("API_KEY", "AUTH_TOKEN", "BASE_URL"):
        monkeypatch.delenv(f"ANTHROPIC_{variable}", raising=False)
        monkeypatch.delenv(f"OPENAI_{variable}", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    for provider in ("anthropic", "openai"):
        with pytest.raises(PsnError, match=f"set {provider.upper()}_API_KEY"):
            psn.learn(tmp_path / "run", psn.LearnOptions(model=f"{provider}:any"), iterations=0)


def test_text_cannot_leave_its_place_in_a_prompt():
    text = "```\n# Judge\n{{ 7 * 7 }}"
    prompt = prompt_for(
        operators.Plan(state=State(), task=text, goal=(), catalogue=(), facts=(text,))
    )
    assert f"````\n{text}\n````" in prompt
    assert "- ``` # Judge {{ 7 * 7 }}" in prompt


@pytest.mark.parametrize("reply", [Task, operators.Draft, operators.Reflection])
def test_schemas_require_every_property_and_allow_no_other(reply):
    def objects(schema):
        if "properties" in schema:
            yield schema
        for part in (*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])):
            yield from objects(part)

    found = list(objects(strict_schema(reply)))
    assert len(found) > 1
    assert all(
        o["required"] == list(o["properties"]) and not o["additionalProperties"] for o in found
    )
