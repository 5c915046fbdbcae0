import json

import pytest


@pytest.fixture
def library(write):
    return write(
        "skills.json",
        saw="await craftItem(bot, 'oak_planks', 1); return arguments[1]",
        whittle="await saw(bot);\nawait craftItem(bot, 'stick', 1);\nbot.chat('done')",
        trip="await saw(bot);\nnull.x",
    )


def test_it_shows_the_calls_as_a_tree(psn, library):
    result = psn("run", library, "whittle", "--inventory", '{"oak_log": 1}')

    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "whittle()  +2 oak_planks, +4 stick  -1 oak_log",
        "├─ saw()  +4 oak_planks  -1 oak_log",
        '│  └─ craftItem("oak_planks", 1)  +4 oak_planks  -1 oak_log',
        '├─ craftItem("stick", 1)  +4 stick  -2 oak_planks',
        '└─ bot.chat("done")',
        "",
        "ok",
        "Inventory: 2 oak_planks, 4 stick",
    ]


def test_json(psn, library):
    words = "--args", '["é"]', "--inventory", '{"oak_log": 1}', "--format", "json"
    report = json.loads(psn("run", library, "saw", *words).stdout)

    assert (report["status"], report["inventory"]) == ("ok", {"oak_planks": 4})
    assert (report["trace"]["name"], report["trace"]["result"]) == ("saw", "é")
    assert report["trace"]["children"][0]["before"]["inventory"] == {"oak_log": 1}


def test_a_failed_run_is_a_no(psn, library):
    result = psn("run", library, "trip")

    assert result.exit_code == 1
    assert "error: TypeError: cannot read property 'x' of null (trip, line 3)" in result.stdout


def test_an_endless_recursion_is_shown_in_a_few_lines(psn, write):
    lines = psn("run", write("s.json", again="await again(bot)"), "again").stdout.splitlines()

    assert len(lines) < 20
    assert lines[-4].endswith("└─ … 107 deeper calls")


def test_a_syntax_error_in_a_callee_is_shown_where_it_stands(psn, write):
    library = write("s.json", top="await broken(bot)", broken="let a;\nlet a;")
    error = json.loads(psn("run", library, "top", "--format", "json").stdout)["error"]

    assert (error["name"], error["skill"], error["line"]) == ("SyntaxError", "broken", 3)


def test_what_a_skill_says_cannot_steer_the_terminal(psn, write):
    result = psn("run", write("s.json", shout="bot.chat('\\x1b[2J'); throw '\\x1b[2J'"), "shout")
    assert "\x1b" not in result.stdout
    assert "[2J" in result.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_world_comes_from_a_file(psn, library, tmp_path, encoding):
    world = tmp_path / "my wörld.json"
    world.write_bytes('{\r\n"inventory": {"oak_log": 2}\r\n}\r\n'.encode(encoding))

    assert (
        "Inventory: 1 oak_log, 4 oak_planks" in psn("run", library, "saw", "--world", world).stdout
    )


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--args", "3", "must be a JSON list"),
        ("--args", "[1e999]", "not a finite number"),
        ("--inventory", "{oak_log: 1}", "not valid JSON"),
        ("--inventory", '{"oak_log": "many"}', "inventory.oak_log"),
        ("--inventory", '{"oak_log": -1}', "from 0 to 2304"),
        ("--inventory", '{"oak_logs": 1}', "no item named oak_logs"),
        ("--world", "missing.json", "missing.json"),
        ("--world", '{"invntory": {}}', "has no 'invntory'"),
        ("--world", '{"faults": [{"call": "saw", "knd": "throw"}]}', "has no 'knd'"),
        ("--world", '{"vitals": {"fod": 3}}', "no vital named fod"),
        ("--world", '{"position": [0, -500, 0]}', "outside the world"),
        ("--world", '{"details": {"timeofday": 3}}', "no detail named timeofday"),
        ("--world", '{"format": 2}', "world format 2;"),
        ("--world", '{"format": "1"}', "world format '1';"),
    ],
)
def test_bad_input_is_named(psn, library, flag, value, cause):
    result = psn("run", library, "saw", flag, value)

    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_what_does_not_fit_in_the_inventory_is_mentioned(psn, library):
    result = psn("run", library, "saw", "--inventory", '{"dirt": 2304, "oak_log": 1}')
    assert "no room for 64 dirt" in result.stderr


def test_a_misspelt_skill_gets_a_hint(psn, library):
    result = psn("run", library, "whitle")
    assert result.exit_code == 2
    assert "did you mean whittle?" in result.stderr


def test_a_world_past_the_limit_is_refused_before_it_is_read(psn, write, tmp_path):
    (tmp_path / "world.json").write_text(json.dumps({"blocks": [0] * 500_000}))
    result = psn("run", write("skills.json", idle=""), "idle", "--world", "world.json")
    assert result.exit_code == 2
    assert "at most 200,000 blocks, not 500,000" in result.stderr
