"""Both SDKs against a loopback server: what they send, and all that can come back."""

import json

import httpx2
import pytest

from analyzer.errors import PsnError
from psn_tools.agent.concepts import operators
from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.models.schemas import strict_schema
from tests.psn_tools.agent.models.scripted import (
    KEY,
    blame,
    draft,
    http_error,
    schema_of,
    system_of,
)

CODE = 'async function chop(bot, count = 1) { await mineBlock(bot, "oak_log", count); }'
GOOD = draft((CODE, "oak_log"))
LOG = {"oak_log": 1}


def test_one_request_plans_and_writes_with_a_schema_and_is_counted(script, scripted_run):
    script.on("write", GOOD)
    (log,) = scripted_run(LOG).iterations
    (write,) = script.bodies
    if script.provider == "anthropic":
        assert write["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert schema_of(write)["required"] == ["plan", "code", "skills", "summary"]
    assert log.usage == {"write": operators.Usage(1, 100, 10, 80)}
    assert "/give" not in json.dumps(write)


def test_each_operator_has_its_own_model_and_only_its_own_system_text(script, scripted_run):
    script.on("write", draft((CODE, None)))
    script.on("judge", {"success": False, "reason": "no"})
    script.on("reflect", blame(issue="a"))
    scripted_run("Fell a tree", judge_model="small", effort="low")
    write, judge, reflect, patch = script.bodies
    assert [body["model"] for body in script.bodies] == ["scripted", "small", *["scripted"] * 2]
    assert system_of(write) == system_of(patch)
    assert ["killMob" in system_of(body) for body in (write, judge, reflect)] == [1, 0, 0]
    assert (write.get("reasoning_effort") or write["output_config"]["effort"]) == "low"


def test_temperature_is_sent_or_refused(script, scripted_run):
    script.on("write", GOOD)
    if script.provider == "anthropic":
        with pytest.raises(PsnError, match="no temperature"):
            scripted_run(LOG, temperature=0)
    else:
        scripted_run(LOG, temperature=0)
        assert script.bodies[0]["temperature"] == 0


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
    limits = [body["max_tokens"] for body in script.bodies]
    assert (limits[-1] == 2 * limits[0]) == (trouble[0] == ('{"code": "async fun', "cut short"))


def test_a_lasting_outage_stops_the_run_and_fails_no_task(script, scripted_run):
    script.on("write", "Hm.", *[http_error(503, f"bad {KEY}")] * 3, GOOD)
    (log,) = scripted_run(LOG).iterations
    assert (scripted_run.ending.stop, "HTTP 503" in log.fault) == ("outage", True)
    assert KEY.encode() not in (scripted_run.folder / "run.sqlite").read_bytes()
    assert [log.success for log in scripted_run(LOG).iterations] == [False, True]


@pytest.mark.parametrize(
    ("response", "said"),
    [
        (http_error(401), "_API_KEY"),
        (httpx2.Response(200, text="<html>"), "the reply is no"),
        (httpx2.Response(200, json={"choices": [{}]}), "the reply is no"),
        (httpx2.Response(200, text="{", headers={"content-type": "application/json"}), "is no"),
    ],
)
def test_a_service_that_never_answers_takes_no_iteration(script, scripted_run, response, said):
    script.on("write", response)
    assert scripted_run(LOG).iterations == ()
    assert said in scripted_run.ending.detail


def test_a_missing_key_is_named(monkeypatch, tmp_path):
    import psn_tools as psn

    for variable in ("API_KEY", "AUTH_TOKEN", "BASE_URL"):
        monkeypatch.delenv(f"ANTHROPIC_{variable}", raising=False)
        monkeypatch.delenv(f"OPENAI_{variable}", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    for provider in ("anthropic", "openai"):
        with pytest.raises(PsnError, match=f"set {provider.upper()}_API_KEY"):
            psn.learn(tmp_path / "run", psn.LearnOptions(model=f"{provider}:any"), iterations=0)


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
