"""Each case on a small library, with the very text that it writes."""

from dataclasses import replace
from textwrap import dedent

import pytest

from analyzer.library import ChangeSet
from analyzer.program import Program
from rewriter.proposals import BEHAVIORAL, DUPLICATION, PARAMETRIC, SIBLINGS, SUBSKILL
from tests.libraries import library_of
from tests.rewriter.oracle import rewrite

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
    complaint = f'"No {block.replace("_", " ")} is near."'
    return DIG.format(key=f".{block}", name=f'"{block}"', count=count, complaint=complaint)


DIG_ANY = DIG.format(
    key="[what]", name="what", count="many", complaint='`No ${what.replaceAll("_", " ")} is near.`'
)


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
        "digSixGoldOre", 'await digOre(bot, "gold_ore", 6);'
    )
    assert new["digOre"].code == dedent("""\
        // Mine `blockName`. Throws on failure.
        async function digOre(bot, blockName, count) {
          const block = bot.findBlock({ matching: mcData.blocksByName[blockName].id, maxDistance: 16 });
          if (!block) {
            throw new Error(`No ${blockName.replaceAll("_", " ")} is near.`);
          }
          await mineBlock(bot, blockName, count);
        }""")  # noqa: E501
    assert new["digOre"].description == "Mine `blockName`. Throws on failure."


def test_a_special_case_calls_the_general_skill_that_exists():
    general = function("dig", DIG_ANY, parameters="bot, what, many = 1")
    new, (proposal,) = rewrite(library_of(general, function("digSand", dig("red_sand", 3))))
    assert (proposal.kind, proposal.skills) == (PARAMETRIC, ("digSand", "dig"))
    assert new["digSand"].code == function("digSand", 'await dig(bot, "red_sand", 3);')


def test_a_block_calls_the_skill_that_does_the_same():
    general = function("dig", DIG_ANY, "return block;", parameters="bot, { what, many }")
    user = function("makeGlass", dig("sand", 3), "bot.chat(block.name);")
    new, (proposal,) = rewrite(library_of(general, user))
    assert proposal.kind == BEHAVIORAL
    assert new["makeGlass"].code == function(
        "makeGlass",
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
        "getSand": function("getSand", "return digSand(bot, count);", parameters="bot, count = 1"),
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


def shared(*bodies, **options):
    """The library after one extraction from skills that end in different ways, and the new code."""
    names = ("makeAxe", "cookStew", "buildHut")
    endings = ("await bot.consume();", "bot.quit();", "await bot.fish(1, 2);")
    skills = map(function, names, bodies, endings)
    library = replace(library_of(*skills), **options)
    new, proposals = rewrite(library, [SUBSKILL])
    assert len(proposals) == 1
    return new, proposals[0].changes.put[0].code


def test_an_early_return_becomes_a_result_that_the_caller_checks():
    body = dig("sand", 2).replace("throw new Error", "return void bot.chat")
    body = body.replace("return void bot.chat", "bot.chat").replace(
        'near.");', 'near.");\n      return;'
    )
    new, code = shared(body, body, body)
    assert "    return false;\n" in code
    assert code.endswith("  return true;\n}")
    assert "  if (!(await mineSand(bot))) return;\n" in new["makeAxe"].code

    new, code = shared(
        *[body + "    bot.chat(block.name);"] * 2, body + "    await bot.dig(block);"
    )
    assert "  const block = await mineSand(bot);\n  if (!block) return;\n" in new["buildHut"].code


def test_values_that_vary_together_are_one_parameter():
    body = """
        const have = bot.inventory.count(mcData.itemsByName.{0}_planks.id);
        if (have < {1}) {{
          await mineBlock(bot, "{0}_log", {1});
          await craftItem(bot, "{0}_planks", {1});
          bot.chat("Sawed {1} {0} logs.");
        }}
    """
    new, code = shared(body.format("oak", 2), body.format("birch", 5), body.format("acacia", 3))
    assert "function ensurePlanks(bot, material, count) {" in code
    assert "await mineBlock(bot, `${material}_log`, count);" in code
    assert "bot.chat(`Sawed ${count} ${material} logs.`);" in code
    assert 'await ensurePlanks(bot, "birch", 5);' in new["cookStew"].code


def test_a_name_that_opens_a_sentence_needs_no_parameter_of_its_own():
    def skill(block):
        said = block.replace("_", " ").capitalize()
        return function(
            f"dig{said.title().replace(' ', '')}", dig(block, 2), f'bot.chat("{said} dug.");'
        )

    new, _ = rewrite(library_of(skill("red_sand"), skill("clay"), skill("coarse_dirt")))
    assert new["digClay"].code == function("digClay", 'await digBlocks(bot, "clay");')
    assert "`${blockName[0].toUpperCase() + blockName.slice(1).replaceAll(" in new["digBlocks"].code

    later, _ = rewrite(new.apply(ChangeSet(tuple(library_of(skill("soul_sand"))))))
    assert 'await digBlocks(bot, "soul_sand");' in later["digSoulSand"].code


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
    code = rewrite(library_of(*skills))[1][0].changes.put[0].code
    assert "function feedMobs(bot, itemName, mobName) {" in code
    assert "for (const mob of mobs) {" in code


def test_more_than_four_parameters_become_an_options_object():
    body = """
        const ore = bot.findBlock({{ matching: mcData.blocksByName.{0}.id, maxDistance: {1} }});
        if (!ore) await exploreUntil(bot, new Vec3(1, 0, 1), 60, () => bot.blockAt(ore.position));
        await bot.equip(bot.inventory.items().find(item => item.name.endsWith("_pickaxe")));
        await mineBlock(bot, "{0}", {2});
        await smeltItem(bot, "sand", "{3}", {2});
        bot.chat(bot.inventory.items().map(item => item.name).join(", "));
    """
    values = [("coal_ore", 8, 1, "coal"), ("iron_ore", 16, 2, "charcoal"), ("clay", 9, 3, "stick")]
    new, code = shared(*(body.format(*each) for each in values))
    assert "(bot, { blockName, fuelName, maxDistance, count }) {" in code
    assert '(bot, {\n    blockName: "clay",\n    fuelName: "stick",\n' in new["buildHut"].code


def test_a_constant_that_differs_becomes_the_parameter_even_from_further_up():
    middles = ("bot.respawn();", "await bot.sleep(bed);", "if (bot.food) bot.wake();")
    rest = dedent(dig("sand", "wanted"))
    new, code = shared(*(f"const wanted = {n};\n{m}{rest}" for n, m in enumerate(middles, 2)))
    assert "function mineSand(bot, wanted) {\n  const block" in code
    assert "  bot.respawn();\n  await mineSand(bot, 2);\n" in new["makeAxe"].code


def test_only_comments_that_are_true_of_all_move_with_the_code():
    def body(block, remark):
        return f"// Look before digging{dedent(dig(block, 2)).rstrip()} // {remark}"

    new, code = shared(body("sand", "for glass"), body("clay", "wet"), body("dirt", "wet"))
    assert "  // Look before digging\n  const block" in code
    assert "for glass" not in code
    assert new["makeAxe"].code.startswith("async function makeAxe(bot) {\n  // for glass\n  await ")


def test_comments_that_differ_only_in_the_values_move_in_words_that_fit_all():
    def body(block, count):
        lines = dedent(dig(block, count)).strip().split("\n")
        thing = block.replace("_", " ")
        look = f"// Look for a{'n' * (block[0] == 'i')} {thing} first"
        return "\n".join([look, *lines[:-1], f"// Take {count} {block} blocks", lines[-1]])

    new, code = shared(body("coal_ore", 2), body("iron_ore", 3), body("gold_ore", 4))
    assert "  // Look for an ore first\n  const block" in code
    assert "  // Take `count` ore blocks\n  await mineBlock" in code
    assert "//" not in new["cookStew"].code


def test_a_remark_deep_in_code_that_is_the_same_everywhere_stays_with_that_code():
    plain = dig("sand", 2)
    new, code = shared(plain, plain.replace("throw", "// No use in waiting\n      throw"), plain)
    assert "    // No use in waiting\n    throw" in code
    assert "//" not in new["cookStew"].code

    new, code = shared(plain, plain.replace("throw", "// No stew today\n      throw"), plain)
    assert "stew" not in code
    assert "  // No stew today\n  await " in new["cookStew"].code


def test_a_closing_message_that_needs_its_own_parameter_stays_with_the_caller():
    blocks = {"sand": "Sand", "clay": "Clay", "dirt": "Soil"}
    new, code = shared(
        *(f'{dig(b, 2)}    bot.chat("{word} is dug.");' for b, word in blocks.items())
    )
    assert "is dug" not in code
    assert '(bot, "dirt");\n  bot.chat("Soil is dug.");' in new["buildHut"].code


def test_readings_keep_their_order():
    def body(other):
        return f"""
            const held = bot.inventory.count(mcData.itemsByName.sand.id);
            const other = {other};
            if (held < 3) {{
              await mineBlock(bot, "sand", 3 - held);
              await smeltItem(bot, "sand", "coal", 3 - held);
              await craftItem(bot, "glass_bottle", 1);
            }}
            bot.chat(other);
        """

    others = ("bot.inventory.items()", "bot.nearestEntity()", "bot.entity.position")
    new, _ = shared(*map(body, others))
    assert "const held" in new["makeAxe"].code.partition("const other")[0]


def test_tabs_and_the_lines_of_a_template_survive():
    body = "if (bot.food) {{\n\tbot.chat(`a\n  b`);\n\t{}\n\t{}\n}}"
    body = body.format(
        "\n\t".join(dedent(dig("sand", 2)).strip().replace("  ", "\t").split("\n")), "{}"
    )
    skills = {
        name: f"async function {name}(bot) {{\n\t"
        + body.replace("{}", end).replace("\n\t", "\n\t\t")
        + "\n}"
        for name, end in (("digA", "bot.quit();"), ("digB", "return 1;"))
    }
    code = rewrite(library_of(**skills))[1][0].changes.put[0].code
    assert "{\n\tbot.chat(`a\n  b`);\n\tconst block" in code
    assert "\n\t\tthrow new Error" in code


def test_a_new_name_never_takes_one_that_a_caller_uses():
    plain = dedent(dig("sand", 2))
    new, code = shared(plain, plain, "if (typeof mineSand === 'function') return;\n" + plain)
    assert "mineSand" not in new
    assert "function mineSand(" not in code


def test_where_keys_are_fixed_the_new_function_moves_in_with_a_caller():
    new, _ = shared(*[dig("sand", 2)] * 3, fixed_keys=True)
    assert list(new.skills) == ["makeAxe", "cookStew", "buildHut"]
    assert Program(new).lookup("mineSand").entry.main_name == "makeAxe"


def test_a_description_follows_the_form_of_voyagers():
    library = library_of(*(function(f"dig{n}", dig("sand", n), "bot.quit();") for n in (2, 3, 4)))
    wrapped = (replace(s, description=f"async function {s.name}(bot) {{\n}}") for s in library)
    added = rewrite(library.apply(ChangeSet(tuple(wrapped))))[1][0].changes.put[0]
    assert added.description.startswith(f"async function {added.name}(bot, count) {{\n    // Mine")


@pytest.mark.parametrize(
    "idiom",
    [
        "const tool = bot.inventory.findInventoryItem(mcData.itemsByName.shears.id);\n"
        'await bot.equip(tool, "hand");',
        "try { await bot.waitForTicks(bot.entity.position.y + bot.food); } catch (error) {}",
    ],
)
def test_a_two_line_idiom_is_left_alone_however_often_it_stands(idiom):
    library = library_of(*(function(f"skill{n}", idiom, f"bot.step{n}();") for n in range(12)))
    assert rewrite(library)[1] == []
