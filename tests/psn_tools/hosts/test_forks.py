import json

PRIMITIVES = "voyager/control_primitives"
STOCK = "async function craftItem(bot, name, count = 1) { _craftItemFailCount++; }"
OWN = "async function mineBlock(bot, count, name) { bot.chat(`/say ${++_mineBlockFailCount}`); }"


def library(*calls):
    codes = {
        f"s{n}": f"async function s{n}(bot) {{ await {call}; }}" for n, call in enumerate(calls)
    }
    return {"ckpt/skill/skills.json": json.dumps({n: {"code": c} for n, c in codes.items()})}


def test_primitives_near_the_library_are_used_where_they_differ(write, psn, report):
    write({f"{PRIMITIVES}/mineBlock.js": OWN, f"{PRIMITIVES}/craftItem.js": STOCK})
    write({f"{PRIMITIVES}/more.js": "async function rest(bot) {}"})
    write(library('mineBlock(bot, 2, "sand")', "rest(bot)", 'craftItem(bot, "stik")'))
    findings = report("lint", "ckpt/skill")["findings"]
    assert [(each["skill"], each["rule"]) for each in findings] == [("s2", "unknown-name")]
    assert '"/say 1"' in psn("run", "ckpt/skill", "s0").stdout
    assert "differs: mineBlock, rest." in psn("lint", "ckpt/skill").stderr


def test_no_fix_rests_on_a_signature_that_the_library_contradicts(write, report):
    odd, usual = 'mineBlock(bot, 2, "sand")', 'mineBlock(bot, "sand", 2)'
    write(library(odd, odd))
    findings = report("lint", "ckpt/skill")["findings"]
    assert [(f["fix"], f["suggestion"], "--helpers" in f["note"]) for f in findings] == [
        (None, None, True)
    ] * 2
    write(library(odd, odd, usual))
    assert [bool(f["fix"]) for f in report("lint", "ckpt/skill")["findings"]] == [True] * 2


def test_a_hosts_own_primitives_are_not_replaced_by_the_stock_ones(write, found):
    write({f"{PRIMITIVES}/mineBlock.js": OWN, f"{PRIMITIVES}/craftItem.js": STOCK})
    assert found(PRIMITIVES) == found(f"{PRIMITIVES}/craftItem.js") == []


def test_a_file_that_is_named_alone_may_call_those_beside_it(write, found):
    write({"a.js": "async function a(bot) { await b(bot); }", "b.js": "async function b(bot) {}"})
    assert found("a.js") == []
    assert found("a.js", "--linking", "separate") == [("undefined-name", "a.js", 1)]
