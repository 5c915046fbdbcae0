"""Extract, inline, merge and rename, as a maintainer asks for them."""

import pytest

import psn_tools as psn
from tests.libraries import library_of
from tests.psn_tools.tools.refactoring import test_choosing as commands
from tests.psn_tools.tools.refactoring.examples import digger, diggers, eater
from tests.rewriter.snippets import function


def result(plan):
    (refactor,) = plan.refactors
    assert (refactor.status, refactor.basis) == ("verified", "proof"), refactor.reason
    return {skill.name: skill.code for skill in plan.library}


CAMP = function(
    "camp",
    """
    const logs = nights * 2;
    bot.chat("Camping.");
    const held = bot.inventory.count(mcData.itemsByName.oak_log.id);
    if (held > logs) {
      return;
    }
    await mineBlock(bot, "oak_log", logs);
    bot.chat(`Had ${held}.`);
    """,
    parameters="bot, nights = 1",
)


def test_extracted_lines_take_what_they_read_and_give_what_is_needed():
    code = result(psn.extract(library_of(CAMP), "camp", 2, 4, "prepare"))
    assert "  const { logs, held } = prepare(bot, nights);\n  if (held" in code["camp"]
    code = result(psn.extract(library_of(CAMP), "camp", 5, 8, "stockUp"))
    assert "  if (!(await stockUp(bot, held, logs))) return;\n" in code["camp"]


@pytest.mark.parametrize(
    ("lines", "name", "message"),
    [
        ((4, 6), "part", "cut the statement on lines 5-7"),
        ((6, 8), "part", "cut the statement on lines 5-7"),
        ((40, 50), "part", "no whole statement"),
        ((2, 7), "part", "both returns early and leaves values"),
        ((2, 3), "", "give it a name"),
        ((2, 3), "mineBlock", "in use"),
    ],
)
def test_lines_that_cannot_be_extracted_say_why(lines, name, message):
    with pytest.raises(psn.PsnError, match=message):
        psn.extract(library_of(CAMP), "camp", *lines, name)


@pytest.mark.parametrize(
    ("parameters", "body", "use", "inlined"),
    [
        (
            "bot, n",
            "return await bot.waitForTicks(n);",
            "return !(await f(bot, 3));",
            "return !(await bot.waitForTicks(3));",
        ),
        (
            "bot, ore, { count = 2 }",
            "await mineBlock(bot, `${ore}_ore`, count);",
            'await f(bot, "iron", {});',
            'await mineBlock(bot, "iron_ore", 2);',
        ),
        (
            "bot, n",
            "const left = n - bot.food;\nreturn left * n;",
            "const left = await f(bot, bot.health);\nreturn left;",
            "const n = bot.health;\nconst left2 = n - bot.food;\nconst left = left2 * n;\n"
            "return left;",
        ),
        (
            "bot",
            "if (bot.food > 5) return false;\nawait bot.consume();\nreturn true;",
            'if (!(await f(bot))) return;\nbot.chat("Ate.");',
            'if (bot.food > 5) return;\nawait bot.consume();\nbot.chat("Ate.");',
        ),
    ],
)
def test_an_inlined_function_reads_as_if_it_were_written_there(parameters, body, use, inlined):
    library = library_of(function("f", body, parameters=parameters), function("user", use))
    code = result(psn.inline(library, "f"))
    assert code == {"user": function("user", inlined)}


@pytest.mark.parametrize(
    ("use", "message"),
    [
        ("await f(bot);\nbot.quit();", "returns early"),
        ("f(bot);", "not awaited"),
        ("return [1].map(f);", "as a value"),
        ("const mineBlock = 1;\nreturn await f(bot);", "`mineBlock` means something else"),
        ("bot.quit();", "nothing calls"),
    ],
)
def test_a_call_that_cannot_be_inlined_says_why(use, message):
    callee = function("f", 'if (bot.food) return;\nawait mineBlock(bot, "sand", 1);')
    with pytest.raises(psn.PsnError, match=message):
        psn.inline(library_of(callee, function("user", use)), "f")


def test_merging_two_skills_is_done_even_where_it_saves_little():
    code = result(psn.merge(diggers(), ["digSand", "digClay"], "dig"))
    assert 'await dig(bot, "clay", 3);\n  bot.chat("Dug 3 clay' in code["digClay"]
    assert code["digGravel"] == digger("gravel", 5)
    twins = library_of(eater("holdFood"), eater("takeBread"))
    assert "return holdFood(bot);" in result(psn.merge(twins, list(twins.skills)))["takeBread"]


def test_skills_that_differ_in_their_steps_are_not_merged():
    library = library_of(digger("sand", 2), digger("clay", 2, guard="found"))
    with pytest.raises(psn.PsnError, match="digSand:4 and digClay:4 differ"):
        psn.merge(library, ["digSand", "digClay"])


def test_rename_reaches_helpers_in_every_entry_or_in_one():
    top = "function spare(n) {\n  return n - 1;\n}\n"
    nested = "const half = n => n / 2;\nreturn half(spare(bot.food));"
    library = library_of(top + function("one", nested), top + function("two", nested))
    assert result(psn.rename(library, "spare", "less")) == {
        skill.name: skill.code.replace("spare", "less") for skill in library
    }
    assert result(psn.rename(library, "two.half", "halve")) == {
        "one": library["one"].code,
        "two": library["two"].code.replace("half", "halve"),
    }
    with pytest.raises(psn.PsnError, match="already in use"):
        psn.rename(library, "half", "spare")


def test_the_commands_write_and_an_extraction_is_inlined_back(tmp_path):
    path = commands.saved(tmp_path, library_of(CAMP))
    assert commands.psn("extract", path, "camp:8", "--name", "chop", "--apply").exit_code == 0
    assert list(psn.load(path).skills) == ["camp", "chop"]
    assert commands.psn("inline", path, "chop", "--apply").exit_code == 0
    assert [skill.code for skill in psn.load(path)] == [CAMP]
    assert "SKILL:FIRST-LAST" in commands.psn("extract", path, "camp").stderr
    assert "at least two" in commands.psn("merge", path, "camp").stderr
