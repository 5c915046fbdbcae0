import pytest

from analyzer.equivalence.proof import Proof, Prover
from sandbox.differential.agreement import difference
from sandbox.differential.compare import BUDGET, compare
from sandbox.world import Case, World
from tests.libraries import program_of
from tests.sandbox.playing import skill_of

RICH = "if (held('flint') >= {}) await craftItem(bot, 'arrow', 1);"
EXPLORE = "await exploreUntil(bot, new Vec3(1, 0, 0), 20, () => find('{}'))"
PIG = (
    "bot.nearestEntity((e) => e.name === 'pig' && e.position.distanceTo(bot.entity.position) < {})"
)


def verdict_on(sandbox, old, new, **options):
    (result,) = compare(sandbox, skill_of(old), skill_of(new), ["play"], **options)
    return result


def both(template, old, new):
    return template.format(old), template.format(new)


DIFFERENT = {
    "a threshold": both(RICH, 37, 38),
    "an operator": both("if (held('flint') {} 9) bot.chat('few')", "<", "<="),
    "a rare conjunction": both(
        "if (held('flint') === 3 && held('feather') === 0) bot.chat('{}')", "a", "b"
    ),
    "a search radius": both("if (find('melon', {})) bot.chat('there')", 20, 21),
    "one of two search radii": both("return find('melon', 20) ?? find('pumpkin', {})", 20, 21),
    "a mob's distance": both(f"if ({PIG}) bot.chat('there')", 20, 21),
    "the operator on a block's distance": both(
        "return find('melon')?.position.distanceTo(bot.entity.position) {} 9", "<", "<="
    ),
    "an argument": both("await mineBlock(bot, 'sand', {})", 2, 3),
    "what is explored for": both(EXPLORE, "melon", "pumpkin"),
    "the order": both("for (const word of '{}') bot.chat(word)", "ab", "ba"),
    "chat": both("bot.chat('{}')", "Done.", "Done!"),
    "a dropped await": both("{} mineBlock(bot, 'sand', 1); bot.chat('done')", "await", ""),
    "the result": both("return {}", "null", ""),
    "the error": both("throw new Error('{}')", "no sand", "no clay"),
    "a handler": both("try {{ await mineBlock(bot, 'sand') }} catch {{ return {} }}", 1, 2),
    "a swallowed error": both("await craftItem(bot, 'piston'){}", "", ".catch(() => {})"),
    "a pause": both("await new Promise((wake) => setTimeout(wake, {}))", 500, 900),
    "a setting": both("bot.pathfinder.thinkTimeout = {}", 500, 900),
    "a listener": both("bot.on('{}', console.log)", "health", "move"),
    "whose listeners are removed": both(
        "bot.on('chat', console.log); bot.{})",
        "off('chat', console.log",
        "removeAllListeners('chat'",
    ),
    "a choice by chance": both("bot.chat([1, 2, 3, 4, {}][Math.floor(Math.random() * 5)])", 5, 6),
    "a returned function": both("return {{twice: (name) => held(name) * {}}}", 2, 3),
    "a returned function that names no item": both(
        "return (name) => bot.inventory.items().filter((i) => i.name === name).length * {}", 2, 3
    ),
    "what is done on a ledge": both(
        "if (!find('furnace') && at(1, 63, 0).name === 'air') bot.chat('{}')", "a", "b"
    ),
    "a function returned beside a class": both("return {{Vec3, twice: () => {}}}", 2, 3),
    "the third place to look": both(
        "bot.chat([4, 6, {}].find((x) => at(x, 64, 5).name === 'air') ?? 0)", 8, 9
    ),
    "the block that is checked for": both(
        "if (bot.blockAt(new Vec3(5, 64, 5)).name === '{}') return 1", "melon", "pumpkin"
    ),
    "a method taken from its object": both(
        "const {{ count }} = bot.inventory; return {}(1)", "bot.inventory.count", "count"
    ),
    "a player's height": both(
        "const p = bot.players.Alex; return p?.entity.position.{}(bot.entity.position) > 6",
        "distanceTo",
        "xzDistanceTo",
    ),
    "what lies on the ground": both(
        "return bot.nearestEntity((e) => e.getDroppedItem()?.name === 'flint') ? {} : 0", 1, 2
    ),
    "ending at all": both("for (let n = 0; n < 3; n{}) {{}}", "++", "--"),
}
EQUIVALENT = {
    "a new name": both("const {0} = held('flint'); if ({0} < 3) bot.chat({0})", "n", "flint"),
    "a loop unrolled": ("for (const c of 'ab') bot.chat(c)", "bot.chat('a'); bot.chat('b')"),
    "a default written out": both("await mineBlock(bot, 'sand'{})", "", ", 1"),
    "an early return": (
        "if (held('flint') > 2) { bot.chat('many') } else { bot.chat('few') }",
        "if (held('flint') <= 2) return bot.chat('few'); bot.chat('many')",
    ),
    "one look instead of two": (
        "if (find('melon')) bot.chat(find('melon').name)",
        "const melon = find('melon'); if (melon) bot.chat(melon.name)",
    ),
    "another way to count": (
        "bot.chat(held('flint'))",
        """let n = 0;
        for (const item of bot.inventory.items()) if (item.name === 'flint') n += item.count;
        bot.chat(n)""",
    ),
    "two reads in the other order": (
        "const a = held('flint'), b = held('stick'); try { bot.chat(a - b) } catch {}",
        "const b = held('stick'), a = held('flint'); try { bot.chat(a - b) } catch {}",
    ),
    "a needless guard dropped": (
        "if (typeof mineBlock === 'function') await mineBlock(bot, 'sand')",
        "await mineBlock(bot, 'sand')",
    ),
}


@pytest.mark.parametrize("change", DIFFERENT)
def test_versions_that_differ_in(sandbox, change):
    old, new = DIFFERENT[change]
    result = verdict_on(sandbox, old, new)

    assert result.verdict == "different"
    case = result.counterexample.case
    runs = [sandbox.probe(skill_of(body), "play", [case])[0] for body in (old, new)]
    assert difference(*runs) or runs[0].status != runs[1].status


@pytest.mark.parametrize("change", EQUIVALENT)
def test_versions_that_agree_despite(sandbox, change):
    result = verdict_on(sandbox, *EQUIVALENT[change])
    assert (result.verdict, result.reason) == ("equivalent", "")


def test_a_yes_names_its_basis(sandbox):
    proved = verdict_on(sandbox, *EQUIVALENT["a new name"])
    ran = verdict_on(sandbox, *EQUIVALENT["another way to count"])

    assert (proved.basis, ran.basis) == ("proof", "runs")
    assert 0 < proved.worlds < 10 < BUDGET <= ran.worlds


def test_the_brief_run_overrules_a_wrong_proof(sandbox, monkeypatch):
    monkeypatch.setattr(Prover, "prove", lambda self, skill: Proof(True))
    assert verdict_on(sandbox, *DIFFERENT["chat"]).verdict == "different"


def test_a_counterexample_is_small_and_names_the_first_step_that_differs(sandbox):
    found = verdict_on(sandbox, *both("bot.chat('hello');" + RICH, 37, 38)).counterexample

    assert found.case == Case(World(inventory={"flint": 37}, terrain="flat"))
    assert (found.step, found.old, found.new) == (2, 'craftItem("arrow",1)', "returns")


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("bot.chat('a'); return 1", "return 1", "equivalent"),
        ("bot.chat('a'); return 1", "bot.chat('b'); return 2", "different"),
        ("bot.chat('/say a')", "bot.chat('/say b')", "different"),
    ],
)
def test_ignoring_chat(sandbox, old, new, verdict):
    assert verdict_on(sandbox, old, new, ignore_chat=True).verdict == verdict


def test_a_change_that_no_world_reaches_is_inconclusive(sandbox):
    result = verdict_on(sandbox, *both("if (held('flint') < 0) {{\nbot.chat('{}');\n}}", "a", "b"))

    assert result.verdict == "inconclusive"
    assert result.missed == (("old", "play", 2), ("new", "play", 2))
    assert "line 2" in result.reason


@pytest.mark.parametrize(
    ("test", "verdict"), [("0.5 > luck", "equivalent"), ("luck <= 0.5", "inconclusive")]
)
def test_a_tie_that_no_world_has_matters_only_if_it_falls_the_other_way(sandbox, test, verdict):
    code = "const luck = Math.random(); if ({}) bot.chat('heads')"
    assert verdict_on(sandbox, *both(code, "luck < 0.5", test)).verdict == verdict


def test_a_difference_that_no_game_could_bring_about_is_no_counterexample(sandbox):
    result = verdict_on(sandbox, *both("if (!bot.entity) throw new Error('{}')", "dead", "gone"))
    assert result.verdict == "inconclusive"


def test_another_number_that_shows_no_effect_is_still_in_doubt(sandbox):
    result = verdict_on(sandbox, *both("if (held('flint') * 7 === {}) return 1", 100_000, 100_002))
    assert result.verdict == "inconclusive"


def test_another_spelling_of_a_number_is_not(sandbox):
    assert verdict_on(sandbox, *both("return {}", "1000", "1e3")).verdict == "equivalent"


@pytest.mark.parametrize(
    "body", ["await bot.openVillager(null); return {}", "await new Promise(() => {{}}); return {}"]
)
def test_runs_that_come_to_no_end_are_no_evidence(sandbox, body):
    assert verdict_on(sandbox, *both(body, 1, 2)).verdict == "inconclusive"


def test_a_change_whose_effects_may_lie_in_what_is_not_modelled_is_inconclusive(sandbox):
    body = "const n = {}; if (held('emerald')) {{ await bot.openVillager(null); bot.chat(n) }}"
    result = verdict_on(sandbox, *both(body, 1, 2))
    assert result.verdict == "inconclusive"
    assert "bot.openVillager" in result.reason


def test_a_change_in_a_callee_shows_in_its_caller(sandbox):
    top = "async function top(bot) { await inner(bot, 4) }"
    inner = "async function inner(bot, n) {{ await mineBlock(bot, 'sand', n {} 2) }}"
    old, same, other = (program_of(inner.format(sign), top) for sign in ("*", "+ n + 2 -", "+"))

    assert compare(sandbox, old, same, ["top"])[0].verdict == "equivalent"
    assert compare(sandbox, old, other, ["top"])[0].verdict == "different"


@pytest.mark.parametrize("host", ["voyager", "psn"])
def test_extracting_a_skill_keeps_behaviour(sandbox, host):
    block = """
        if (!bot.entity) throw new Error("dead");
        try {{ await mineBlock(bot, {0}, 2) }}
        catch (e) {{ bot.chat(`No ${{{0}}}: ${{e.message}}`) }}"""
    old = program_of(f"async function top(bot) {{ {block.format(repr('sand'))} }}", host=host)
    new = program_of(
        f"async function dig(bot, name) {{ {block.format('name')} }}",
        "async function top(bot) { await dig(bot, 'sand') }",
        host=host,
    )
    assert compare(sandbox, old, new, ["top"])[0].verdict == "equivalent"


def test_a_helper_that_nothing_mentions_may_go(sandbox):
    assert verdict_on(sandbox, "function idle() { return 1 }", "").verdict == "equivalent"


def test_a_function_that_runs_for_another_entry_is_not_taken_for_unused(sandbox):
    first = "async function top(bot) {}"
    later = "function top(bot) {{ if (bot.food < 0) return {} }}\nasync function other(bot) {{}}"
    old, new = (program_of(top=first, other=later.format(n)) for n in (1, 2))
    assert compare(sandbox, old, new, ["top"])[0].verdict == "inconclusive"


@pytest.mark.parametrize(("parameters", "verdict"), [("bot, n", "equivalent"), ("n", "different")])
def test_passing_the_bot_is_no_change_only_where_the_host_would(sandbox, parameters, verdict):
    top = "async function top(bot) {{ if (bot.food < 9) return await inner({}) }}"
    inner = f"async function inner({parameters}) {{ return n }}"
    old, new = (program_of(inner, top.format(args), host="psn") for args in ("1", "bot, 1"))
    assert compare(sandbox, old, new, ["top"])[0].verdict == verdict


def test_code_that_never_ran_because_it_was_replaced_may_go(sandbox):
    top, late = "async function top(bot) { bot.chat(word()) }", "function word() { return 'late' }"
    old = program_of("function word() { return 'early' }\n" + top, late)
    assert compare(sandbox, old, program_of(top, late), ["top"])[0].verdict == "equivalent"
