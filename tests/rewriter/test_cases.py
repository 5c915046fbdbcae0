"""Each case on a small library, with the very text that it writes."""

from dataclasses import replace
from textwrap import dedent

from analyzer.library import ChangeSet
from rewriter.proposals import BEHAVIORAL, DUPLICATION, PARAMETRIC, SIBLINGS, SUBSKILL
from tests.libraries import library_of
from tests.rewriter.oracle import rewrite
from tests.rewriter.snippets import DIG_ANY, code_of, dig, function


def test_siblings_become_wrappers_of_the_skill_that_was_missing():
    library = library_of(
        function("digTinOre", dig("iron_ore", 2)),
        function("digSixGoldOre", dig("gold_ore", 6)),
        function("digCoalOre", dig("coal_ore", 4)),
    )
    new, (proposal,) = rewrite(library)
    assert proposal.kind == SIBLINGS
    assert new["digSixGoldOre"].code == function(
        "digSixGoldOre",
        "// mineNearbyBlock(bot, blockName, count): Mine `count` blocks of `blockName`.",
        'await mineNearbyBlock(bot, "gold_ore", 6);',
    )
    assert new["mineNearbyBlock"].code == dedent("""\
        // Mine `count` blocks of `blockName`.
        async function mineNearbyBlock(bot, blockName, count) {
          const block = bot.findBlock({ matching: mcData.blocksByName[blockName].id, maxDistance: 16 });
          if (!block) {
            throw new Error(`No ${blockName} is near.`);
          }
          await mineBlock(bot, blockName, count);
        }""")  # noqa: E501
    assert new["mineNearbyBlock"].description == "Mine `count` blocks of `blockName`."


def test_a_special_case_calls_the_general_skill_that_exists():
    general = function("dig", DIG_ANY, parameters="bot, what, many = 1")
    new, (proposal,) = rewrite(library_of(general, function("digSand", dig("red_sand", 3))))
    assert (proposal.kind, proposal.callers, proposal.uses) == (PARAMETRIC, ("digSand",), ("dig",))
    assert new["digSand"].code == function(
        "digSand", "// dig(bot, what, many = 1)", 'await dig(bot, "red_sand", 3);'
    )


def test_a_block_calls_the_skill_that_does_the_same():
    general = function("dig", DIG_ANY, "return block;", parameters="bot, { what, many }")
    user = function("makeGlass", dig("sand", 3), "bot.chat(block.name);")
    new, (proposal,) = rewrite(library_of(general, user))
    assert proposal.kind == BEHAVIORAL
    assert new["makeGlass"].code == function(
        "makeGlass",
        "// dig(bot, { what, many })",
        'const block = await dig(bot, { what: "sand", many: 3 });',
        "bot.chat(block.name);",
    )


def test_a_value_that_may_be_undefined_is_not_passed_where_a_default_would_replace_it():
    general = function("dig", DIG_ANY, parameters="bot, what, many = 1")
    special = function("digSand", dig("sand", "amount"), parameters="bot, amount")
    assert rewrite(library_of(general, special), [PARAMETRIC])[1] == []


def test_of_two_skills_that_cover_a_block_the_more_reliable_is_called():
    names = ("digBadly", "digWell")
    generals = (function(name, DIG_ANY, parameters="bot, what, many") for name in names)
    library = library_of(*generals, function("makeGlass", dig("sand", 3), "bot.chat('Glass!');"))
    library = library.apply(ChangeSet((replace(library["digWell"], successes=9, runs=9),)))
    assert "await digWell(" in rewrite(library, [BEHAVIORAL])[0]["makeGlass"].code


def test_a_duplicate_becomes_an_alias_of_the_one_with_the_higher_value_and_callers_go_round_it():
    library = library_of(
        function("getSand", dig("sand", "count"), parameters="bot, count = 1"),
        function("digSand", dig("sand", "n").replace('"', "'"), parameters="bot, n = 1"),
        function("makeGlass", "await getSand(bot, 3);", "return { getSand };"),
    )
    library = library.apply(ChangeSet((replace(library["digSand"], successes=4, runs=4),)))
    new, (proposal,) = rewrite(library)
    assert proposal.kind == DUPLICATION
    assert code_of(new) == {
        "getSand": function(
            "getSand",
            "// Does the same as digSand.",
            "return digSand(bot, count);",
            parameters="bot, count = 1",
        ),
        "digSand": library["digSand"].code,
        "makeGlass": function(
            "makeGlass", "await digSand(bot, 3);", "return { getSand: digSand };"
        ),
    }


def test_skills_with_other_defaults_are_no_duplicates():
    one, other = (
        function(name, dig("sand", "n"), parameters=f"bot, n = {n}")
        for name, n in (("digSome", 2), ("digMany", 9))
    )
    assert rewrite(library_of(one, other), [DUPLICATION])[1] == []


def test_the_copies_of_a_top_level_helper_become_one_skill():
    helper = function("digSand", dig("sand", 1))
    users = [function(name, "await digSand(bot);") for name in ("makeGlass", "makeBottle")]
    new, _ = rewrite(library_of(*(f"{helper}\n\n{user}" for user in users)))
    assert list(code_of(new).values()) == [*users, helper]


def test_one_of_several_declarations_of_a_name_does_not_become_an_alias():
    helper = function("digSand", dig("sand", 1))
    users = (f"{helper}\n\n{function(name, 'await digSand(bot);')}" for name in ("melt", "pour"))
    library = library_of(function("getSand", dig("sand", 1)), *users)
    assert [each.id for each in rewrite(library, [DUPLICATION])[1]] == ["share-digSand"]


HELPER = """
    const mcData = require("minecraft-data")(bot.version);

    // Helper: how many are held, less the reserve
    function {name}(item) {{
      const stacks = bot.inventory.items().filter(s => s.type === mcData.itemsByName[item].id);
      return stacks.reduce((sum, stack) => sum + stack.count, 0) - reserve;
    }}

    {use}
"""


def with_helper(skill, name="spare", use='bot.chat(spare("coal"));'):
    return function(skill, HELPER.format(name=name, use=use), parameters="bot, reserve = 0")


def test_a_nested_helper_is_lifted_with_what_it_closed_over():
    library = library_of(
        with_helper("tellCoal"),
        with_helper("hasSticks", use='return spare("stick") > 0;'),
        with_helper("eatSpare", "surplus", 'if (surplus("bread")) await bot.consume();'),
        host="psn",
    )
    new, (proposal,) = rewrite(library)
    assert proposal.kind == SUBSKILL
    assert new["spare"].code == dedent("""\
        // How many are held, less the reserve.
        function spare(bot, reserve, item) {
          const mcData = require("minecraft-data")(bot.version);
          const stacks = bot.inventory.items().filter(s => s.type === mcData.itemsByName[item].id);
          return stacks.reduce((sum, stack) => sum + stack.count, 0) - reserve;
        }""")
    assert new["eatSpare"].code == function(
        "eatSpare",
        'if (spare(bot, reserve, "bread")) await bot.consume();',
        parameters="bot, reserve = 0",
    )

    later = library_of(with_helper("isShort", use='return !spare("dirt");'))["isShort"]
    newer, (proposal,) = rewrite(new.apply(ChangeSet((later,))))
    assert proposal.kind == BEHAVIORAL
    assert "function spare" not in newer["isShort"].code
