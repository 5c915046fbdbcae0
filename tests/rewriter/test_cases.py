"""Each case on a small library, with the very text that it writes."""

import cProfile
import pstats
from dataclasses import replace
from textwrap import dedent

import pytest

from analyzer.library import ChangeSet
from analyzer.program import Program
from rewriter.proposals import BEHAVIORAL, DUPLICATION, PARAMETRIC, SIBLINGS, SUBSKILL
from rewriter.skipping import skipped
from rewriter.survey import Survey
from tests.libraries import library_of
from tests.rewriter.oracle import numbering, rewrite

DIG = """
    const block = bot.findBlock({{ matching: mcData.blocksByName{key}.id, maxDistance: 16 }});
    if (!block) {{
      throw new Error({complaint});
    }}
    await mineBlock(bot, {name}, {count});
"""


def function(name, *parts, parameters="bot"):
    lines = (line for part in parts for line in dedent(part).strip("\n").split("\n"))
    body = "\n".join(f"  {line}".rstrip() for line in lines)
    return f"async function {name}({parameters}) {{\n{body}\n}}"


def dig(block, count):
    complaint = f'"No {block} is near."'
    return DIG.format(key=f".{block}", name=f'"{block}"', count=count, complaint=complaint)


DIG_ANY = DIG.format(key="[what]", name="what", count="many", complaint="`No ${what} is near.`")


def code_of(library):
    return {skill.name: skill.code for skill in library}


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


def shared(*bodies, namer=None):
    """The library after one extraction from skills that end in different ways, and the new code."""
    names = ("makeAxe", "cookStew", "buildHut", "fixRoof", "lightFire")
    endings = ("await bot.consume();", "bot.quit();", "await bot.fish(1, 2);", "bot.end();", "a();")
    skills = map(function, names, bodies, endings)
    library = library_of(*skills)
    new, proposals = rewrite(library, [SUBSKILL], namer=namer)
    assert len(proposals) == 1
    return new, proposals[0].added.code


def test_an_early_return_becomes_a_result_that_the_caller_checks():
    body = dig("sand", 2).replace("throw new Error", "return void bot.chat")
    body = body.replace("return void bot.chat", "bot.chat").replace(
        'near.");', 'near.");\n      return;'
    )
    new, code = shared(body, body, body)
    assert "    return false;\n" in code
    assert code.endswith("  return true;\n}")
    assert "  if (!(await mineSand(bot))) return;\n" in new["makeAxe"].code

    uses = ("bot.chat(block.name);", "bot.look(block);", "await bot.dig(block);")
    new, code = shared(*(f"{body}    bot.wake();\n    {use}" for use in uses), namer=numbering())
    assert "  const block = await part1(bot);\n  if (!block) return;\n" in new["buildHut"].code


def test_values_that_vary_together_are_one_parameter():
    body = """
        const have = bot.inventory.count(mcData.itemsByName.{0}_planks.id);
        if (have < {1}) {{
          await mineBlock(bot, "{0}_log", {1});
          await craftItem(bot, "{0}_planks", {1});
          bot.chat("Sawed {1} {0} logs.");
        }}
    """
    woods = {"oak": 2, "birch": 5, "acacia": 3, "jungle": 1, "spruce": 4}
    new, code = shared(*(body.format(*each) for each in woods.items()))
    assert "function ensurePlanks(bot, material, count) {" in code
    assert "await mineBlock(bot, `${material}_log`, count);" in code
    assert "bot.chat(`Sawed ${count} ${material} logs.`);" in code
    assert 'await ensurePlanks(bot, "birch", 5);' in new["cookStew"].code


def test_no_message_is_passed_in_or_computed():
    def skill(block):
        said = block.replace("_", " ").capitalize()
        body = dig(block, 2).replace(f"No {block}", f"No {said}")
        return function(f"dig{said.title().replace(' ', '')}", body)

    library = library_of(skill("red_sand"), skill("clay"), skill("coarse_dirt"))
    new, _ = rewrite(library, namer=numbering())
    assert all('throw new Error("No ' in new[name].code for name in library.skills)


def test_names_come_from_the_values_where_the_code_has_only_abbreviations():
    body = """
        await bot.equip(bot.inventory.items().find(i => i.name === "{1}"), "hand");
        const {0}s = Object.values(bot.entities).filter(e => e.name === "{0}");
        for (const {0} of {0}s) {{
          await bot.useOn({0});
        }}
    """
    diets = {"cow": "wheat", "pig": "carrot", "rabbit": "dandelion"}
    skills = (function(f"feed{mob.title()}", body.format(mob, food)) for mob, food in diets.items())
    code = rewrite(library_of(*skills))[1][0].added.code
    assert "function feedMob(bot, itemName, mobName) {" in code
    assert "for (const mob of mobs) {" in code


def test_a_number_is_passed_by_name_unless_it_counts_the_thing():
    body = """
        const ore = bot.findBlock({{ matching: mcData.blocksByName.{0}.id, maxDistance: {1} }});
        if (!ore || ore.position.y > bot.entity.position.y + 4) throw new Error("Too far.");
        await mineBlock(bot, "{0}", {2});
    """
    values = [("coal_ore", 8, 1), ("iron_ore", 16, 2), ("clay", 9, 3), ("sand", 4, 4)]
    new, code = shared(*(body.format(*each) for each in values))
    assert "(bot, blockName, count, { maxDistance }) {" in code
    assert '(bot, "clay", 3, { maxDistance: 9 });' in new["buildHut"].code


def test_a_constant_that_differs_becomes_the_parameter_even_from_further_up():
    middles = ("bot.respawn();", "await bot.sleep(bed);", "if (bot.food) bot.wake();")
    rest = dedent(dig("sand", "wanted"))
    new, code = shared(*(f"const wanted = {n};\n{m}{rest}" for n, m in enumerate(middles, 2)))
    assert "function mineSand(bot, count) {\n  const block" in code
    assert "  bot.respawn();\n  await mineSand(bot, 2);\n" in new["makeAxe"].code


def test_only_comments_that_are_true_of_all_move_with_the_code():
    def body(block, remark):
        return f"// Look before digging{dedent(dig(block, 2)).rstrip()} // {remark}"

    new, code = shared(body("sand", "for glass"), body("clay", "wet"), body("dirt", "wet"))
    assert "  // Look before digging\n  const block" in code
    assert "for glass" not in code
    assert new["makeAxe"].code.startswith("async function makeAxe(bot) {\n  // for glass\n  await ")


def test_a_remark_is_never_lost_and_narration_that_fits_one_copy_never_moves():
    plain = dig("sand", 2)
    remark = plain.replace("throw", "// No use in waiting\n      throw")
    new, code = shared(remark, remark, remark)
    assert "    // No use in waiting\n    throw" in code
    assert "//" not in new["cookStew"].code

    new, code = shared(plain, remark, plain)
    assert "waiting" not in code
    assert "  // No use in waiting\n  await " in new["cookStew"].code

    blocks = ("sand", "clay", "dirt")
    new, code = shared(
        *(dig(b, 2).replace("if (", f"// Check the {b} block\n    if (") for b in blocks)
    )
    assert "Check" not in code + new["cookStew"].code


def test_a_closing_message_that_needs_its_own_parameter_stays_with_the_caller():
    blocks = {"sand": "Sand", "clay": "Clay", "dirt": "Soil"}
    new, code = shared(
        *(f'{dig(b, 2)}    bot.chat("{word} is dug.");' for b, word in blocks.items())
    )
    assert "is dug" not in code
    assert '(bot, "dirt");\n  bot.chat("Soil is dug.");' in new["buildHut"].code


def test_a_reading_passes_only_one_that_cannot_throw():
    def body(other):
        return f"""
            const held = bot.inventory.count(mcData.itemsByName.sand.id);
            const other = {other};
            if (held < 3) {{
              await mineBlock(bot, "sand", 3 - held);
              await mineBlock(bot, "gravel", 3 - held);
            }}
            bot.chat(other);
        """

    others = ("bot.inventory.items()", "bot.nearestEntity()", "bot.entity.position")
    library = library_of(
        *(function(f"dig{n}", body(each), f"bot.a{n}();") for n, each in enumerate(others))
    )
    assert rewrite(library)[1] == []

    counts = (
        f"bot.inventory.count(mcData.itemsByName.{item}.id)" for item in ("coal", "dirt", "clay")
    )
    new, _ = rewrite(
        library_of(
            *(function(f"dig{n}", body(each), f"bot.a{n}();") for n, each in enumerate(counts))
        )
    )
    assert "const held" not in new["dig0"].code
    assert "await ensureSand(bot, 3);" in new["dig0"].code


def test_tabs_and_the_lines_of_a_template_survive():
    body = "if (bot.food) {{\n\t{}\n\tbot.chat(`a\n  b`);\n\t{}\n}}"
    body = body.format(
        "\n\t".join(dedent(dig("sand", 2)).strip().replace("  ", "\t").split("\n")), "{}"
    )
    skills = {
        name: f"async function {name}(bot) {{\n\t"
        + body.replace("{}", end).replace("\n\t", "\n\t\t")
        + "\n}"
        for name, end in (("digA", "bot.quit();"), ("digB", "return 1;"))
    }
    code = rewrite(library_of(**skills))[1][0].added.code
    assert "\n\tbot.chat(`a\n  b`);\n}" in code
    assert "\n\t\tthrow new Error" in code


def test_a_new_name_never_takes_one_that_a_caller_uses():
    plain = dedent(dig("sand", 2))
    bodies = plain, plain, "if (typeof mineSand === 'function') return;\n" + plain
    library = library_of(
        *(function(f"dig{n}", each, f"bot.a{n}();") for n, each in enumerate(bodies))
    )
    assert "mineSand" not in rewrite(library)[0]


def test_the_work_on_one_skill_of_like_lines_grows_with_its_length():
    """Calls of functions are counted, as time depends on the machine."""

    def calls(lines):
        body = "\n".join(f'await mineBlock(bot, "stone", {n + 1});' for n in range(lines))
        with cProfile.Profile() as profile:
            library, _ = rewrite(library_of(function("digAll", body)))
            skipped(Survey(Program(library)))
        return pstats.Stats(profile).total_calls

    calls(10)
    assert calls(200) < 2.2 * calls(100) < 2_000_000


@pytest.mark.parametrize(
    "run",
    [
        "try { await bot.waitForTicks(bot.entity.position.y + bot.food); } catch (error) {}",
        'await mineBlock(bot, "sand", 2);\nawait craftItem(bot, "stick");\nawait bot.fish();',
        "if (bot.inventory.count(mcData.itemsByName.bread.id) < 3) {\n"
        '  await mineBlock(bot, "sand", 2);\n}',
    ],
)
def test_what_is_not_one_job_is_left_alone_however_often_it_stands(run):
    library = library_of(*(function(f"skill{n}", run, f"bot.step{n}();") for n in range(12)))
    assert rewrite(library)[1] == []
