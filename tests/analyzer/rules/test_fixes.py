"""Code that works, or that has more than one repair, gets a suggestion and is left as it is."""

import pytest

from analyzer.fixes import apply_fixes
from tests.analyzer.rules.tables import entry, findings

BLOCK = "const b = bot.blockAt(bot.entity.position); if (!b) return; "
WATCH = "async function watch(bot) { while (bot.health > 0) await bot.waitForTicks(20); }"
NAP = "async function nap() { await new Promise((done) => setTimeout(done, 500)); }"
SAY = 'function say(bot, text) { if (typeof bot === "string") return; bot.chat(text); }'


@pytest.mark.parametrize(
    "body",
    [
        "if (!bot.inventory.count(mcData.itemsByName.gold_ore.id)) return;"
        ' await smeltItem(bot, "gold_ore", "coal");',
        BLOCK + "bot.dig(b); await bot.waitForTicks(2); bot.stopDigging();",
        "bot.fish();",
        'watch(bot); await mineBlock(bot, "sand");',
        'killMob(bot, "cow"); await nap(); await bot.pvp.stop();',
        'for (const n of [1, 2]) { await nap(); mineBlock(bot, "sand", n); }',
        "let cast = null; if (bot.food) cast = bot.fish(); if (cast) bot.activateItem();",
        BLOCK + 'await placeItem(bot, "torch", b);',
        'await mineBlock(bot.entity, "sand", 1);',
        'say("hello");',
        'await smeltItem(bot, 3, "oak_log", "oak_planks");',
        "await placeItem(bot, bot.entity.position.offset(1, 0, 0), String(await nap()));",
        "[1, 2].every(async (n) => { bot.chat(`${n}`); });",
        'const n = 1; if (n = 2) bot.chat("two");',
        'try { await bot.craftItem("stick", 4); } catch { await craftItem(bot, "stick"); }',
        'try { return await bot.craftItem("stick", 4); } catch {} await craftItem(bot, "stick");',
        'if (bot.heldItem?.name !== "Stick") await bot.fish();',
    ],
)
def test_it_is_only_a_suggestion(body):
    code = entry(body)
    found = findings(code, beside=(WATCH, NAP, SAY))
    assert any(finding.suggestion for finding in found), found
    assert apply_fixes(code, found) == code


def test_a_catch_that_only_reports_does_not_make_the_code_work():
    code = entry('try { await bot.craftItem("stick"); } catch (error) { bot.chat(error.message); }')
    assert 'craftItem(bot, "stick")' in apply_fixes(code, findings(code))
