import json

import pytest

import psn_tools
from psn_tools.testing import assert_delivers

STICKS = "await craftItem(bot, 'stick'); bot.chat('The sticks are ready.');"
WORLD = {"terrain": "flat", "inventory": {"oak_planks": 2}}


@pytest.fixture
def with_tests(tmp_path, write):
    def with_tests(*tests):
        text = json.dumps({"tests": tests}, indent=1).replace("\n", "\r\n")
        (tmp_path / "s.tests.json").write_text(text, "utf-8-sig")
        return write("s.json", work=STICKS)

    return with_tests


def test_psn_test_runs_them_and_takes_a_declared_goal_for_the_promise(psn, with_tests):
    library = with_tests(
        {"skill": "work", "gained": {"stick": 4}},
        {"skill": "work", "world": WORLD, "gained": {"stick": 4}},
        {"skill": "work", "name": "greedy", "world": WORLD, "gained": {"stick": 5}},
    )
    result = psn("test", library, "--worlds", 12, "--format", "json")
    (skill,) = json.loads(result.stdout)["skills"]
    assert (result.exit_code, skill["verdict"], skill["promised_by"]) == (1, "works", "goal")
    assert [need["text"] for need in skill["needs"]] == ["hold 2 oak_planks"]
    assert [test["passed"] for test in skill["tests"]] == [True, False]
    assert "gains only 4" in skill["tests"][1]["cause"]["message"]


def test_the_gate_runs_them(psn, with_tests, tmp_path):
    library = with_tests({"skill": "work", "name": "four", "world": WORLD, "gained": {"stick": 4}})
    (tmp_path / "edit.js").write_text("async function work(bot) { await mineBlock(bot, 'dirt'); }")
    result = psn("gate", library, "edit.js")
    assert (result.exit_code, "the test 'four' fails" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ({"skill": "wrok", "gained": {"stick": 1}}, "did you mean 'work'"),
        ({"skill": "work", "gained": {"sticks": 1}}, "did you mean 'stick'"),
        ({"skill": "work", "gain": {"stick": 1}}, "no kind of goal"),
        ({"skill": "work", "gained": {"stick": 0}}, "at least 1"),
        ({"skill": "work", "world": WORLD}, "needs a goal"),
    ],
)
def test_a_slip_in_the_file_is_named_and_does_not_stop_the_linter(psn, with_tests, entry, said):
    library = with_tests(entry)
    result = psn("test", library)
    assert (result.exit_code, "s.tests.json" in result.stderr, said in result.stderr) == (
        2,
        True,
        True,
    )
    assert psn("lint", library).exit_code == 0


def test_a_success_in_the_events_becomes_a_test_once(psn, write, tmp_path):
    def record(name, inventory, said):
        seen = {"status": {"position": {"x": 0, "y": 64, "z": 0}}, "inventory": inventory}
        events = [["onChat", {**seen, "onChat": said}], ["observe", seen]]
        (tmp_path / "events" / name).write_text(json.dumps(events))

    (tmp_path / "events").mkdir()
    record("Mine_1_wood_log_20240101_100000", {"oak_planks": 4}, "Something else.")
    record("Craft_4_sticks_20240101_100100", {"oak_planks": 2, "stick": 4}, "The sticks are ready.")
    record("Craft_8_sticks_20240101_100200", {"oak_planks": 2, "stick": 4}, "The sticks are ready.")
    library = write("s.json", work=STICKS)
    for _ in range(2):
        assert (
            "1 of 1 pass"
            in psn("test", library, "--worlds", 12, "--import-events", "events").stdout
        )
    (test,) = json.loads((tmp_path / "s.tests.json").read_text())["tests"]
    assert (test["gained"], test["world"]["inventory"]) == ({"stick": 4}, {"oak_planks": 4})


def test_the_assertion(write, tmp_path):
    library = psn_tools.load(tmp_path / write("s.json", craftSticks=STICKS, craftBowl=STICKS))
    assert_delivers(library, "craftSticks")
    assert_delivers(library, "craftBowl", world=psn_tools.World(**WORLD), gained={"stick": 4})
    with pytest.raises(AssertionError, match="promises to gain 1 bowl"):
        assert_delivers(library, "craftBowl")
    with pytest.raises(AssertionError, match="2 more oak_planks"):
        assert_delivers(library, "craftSticks", world=psn_tools.World(), gained={"stick": 1})
