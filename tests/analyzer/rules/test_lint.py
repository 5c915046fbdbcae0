from analyzer.library import ChangeSet, Skill
from analyzer.lint import lint
from benchmarks.lint_corpus import measure
from benchmarks.lint_faults import is_reported
from benchmarks.planting import plant, slips
from tests.libraries import program_of

DIG = "async function dig(bot, name) { await mineBlock(bot, name); }"

SOUND_IDIOMS = (
    """
    function held(bot, name) { return bot.inventory.count(mcData.itemsByName[name].id); }
    async function gather(bot, what = {}, count = 1) {
      const mcData = require("minecraft-data")(bot.version);
      const { Vec3 } = require("vec3");
      const options = typeof what === "string" ? { name: what } : what;
      if (typeof tidyUp === "function") await tidyUp(bot);
      await bot.equip(mcData.itemsByName.stone_axe.id);
      await bot.lookAt(new Vec3(0, 0, 0));
      if (held(bot, "stick") < count) await mineBlock(bot, options.name);
    }
    """,
    """
    function held(bot, name) { return bot.inventory.count(mcData.itemsByName[name].id); }
    async function gatherWood(bot) {
      const logs = ["oak_log", "cherry_log", "log"].filter((name) => mcData.blocksByName[name]);
      for (const log of logs) await gather(bot, log);
      await gather(bot, { name: "birch_log" }, held(bot, "coal"));
    }
    """,
)


def test_sound_idioms_raise_nothing():
    assert lint(program_of(*SOUND_IDIOMS)) == []
    assert lint(program_of(*SOUND_IDIOMS, host="psn")) == []


def test_a_finding_names_the_callers_that_it_reaches():
    program = program_of(
        "async function inner(bot) { await bot.leap(); }",
        "async function middle(bot) { await inner(bot); }",
        "async function outer(bot) { await middle(bot); }",
        "async function apart(bot) { await bot.fish(); }",
    )
    assert [(f.skill, f.callers) for f in lint(program)] == [("inner", ("middle", "outer"))]


def test_a_message_is_the_same_after_its_value_moves_behind_a_parameter():
    for name in ("sandy", "coal"):
        direct = program_of(f'async function act(bot) {{ await mineBlock(bot, "{name}"); }}')
        shared = program_of(DIG, f'async function act(bot) {{ await dig(bot, "{name}"); }}')
        ((before,), (after,)) = lint(direct), lint(shared)
        assert (before.skill, before.message) == (after.skill, after.message)


def test_callers_are_not_blamed_for_a_function_that_is_wired_wrongly():
    program = program_of(
        'async function dig(bot, name = "sand", count = 1) { await mineBlock(bot, name, count); }',
        "async function digSome(bot, count = 1) { await dig(bot, count); }",
        "async function act(bot) { await digSome(bot, 3); }",
    )
    assert {f.skill for f in lint(program)} == {"digSome"}


def test_a_value_survives_a_try_whose_handler_throws():
    program = program_of(
        """async function act(bot) {
          let Point;
          try { ({ Vec3: Point } = require("vec3")); } catch (error) { throw error; }
          await bot.lookAt(new Point(0, 0, 0).upward());
        }"""
    )
    assert [f.rule for f in lint(program)] == ["unknown-member"]


def test_linting_some_skills_gives_their_share_of_the_whole():
    snippets = (DIG, 'async function act(bot) { dig(bot, "sandy"); }', "function odd() { oops; }")
    whole = lint(program_of(*snippets))
    assert len(whole) == 3
    for name in ("dig", "act", "odd"):
        assert lint(program_of(*snippets), [name]) == [f for f in whole if f.skill == name]


def test_an_updated_program_forgets_what_it_knew():
    program = program_of(DIG, 'async function act(bot) { await dig(bot, "cow"); }')
    assert [f.rule for f in lint(program)] == ["unknown-name"]
    hunting = Skill("dig", DIG.replace("mineBlock", "killMob"))
    assert lint(program.updated(ChangeSet((hunting,)))) == []


def test_most_certain_labels_of_the_corpus_are_errors(corpus):
    result = measure(corpus)
    assert result.missed == []
    assert len(result.as_errors) >= 0.9 * len(result.certain)


def test_every_planted_fault_is_reported():
    program = program_of(SOUND_IDIOMS[0], 'async function act(bot) { await killMob(bot, "cow"); }')
    faults = [*plant(program), *slips(program)]
    assert len(faults) > 150
    assert [(f.kind, f.disguise) for f in faults if not is_reported(program, f)] == []
