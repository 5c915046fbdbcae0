import pytest

import psn_tools as psn

PLACE = 'await placeItem(bot, "{}", bot.entity.position.offset(1, 0, 0));'
SMELT = 'await smeltItem(bot, "dirt", "dirt", 1);'


def check(gate, task, body, **start):
    world = psn.World(0, terrain="calm", **start) if start else None
    return gate.check(f"async function job(bot) {{\n  {body}\n}}", description=task, world=world)


@pytest.mark.parametrize(
    ("task", "body", "advice"),
    [
        ("Mine 2 emeralds", SMELT, 'await mineBlock(bot, "emerald_ore", 2);'),
        ("Get 1 porkchop", SMELT, 'await killMob(bot, "pig");'),
        ("Craft 8 sticks", SMELT, 'await craftItem(bot, "stick", 2);'),
        ("Place 1 furnace", 'await bot.placeBlock("furnace");', PLACE.format("furnace")),
        (
            "Kill 2 cows",
            'await killMob(bot, "cow");',
            'for (let i = 0; i < 2; i++) await killMob(bot, "cow");',
        ),
    ],
)
def test_a_refusal_ends_with_the_call_that_the_task_needs(gate_of, task, body, advice):
    assert check(gate_of(), task, body).feedback.endswith(f"write: {advice}")
    assert check(gate_of(), task, advice).accepted


@pytest.mark.parametrize(
    ("task", "body"),
    [
        ("Mine 2 emeralds", 'await mineBlock(bot, "emerald", 2);'),
        ("Get 2 flint", SMELT),
        ("Dance", SMELT),
        ("Kill 2 cows", 'for (const each of [1, 2]) await killMob(bot, "cows");'),
    ],
)
def test_no_call_is_advised_where_it_is_there_or_in_doubt(gate_of, task, body):
    verdict = check(gate_of(), task, body)
    assert not verdict.accepted
    assert "write:" not in verdict.feedback


def test_a_rehearsal_says_what_to_prepare(gate_of):
    craft = 'await craftItem(bot, "chest", 1);'
    held = {"birch_log": 2, "crafting_table": 1}
    advice = f'await craftItem(bot, "birch_planks", 2); {PLACE.format("crafting_table")}'
    refused = check(gate_of(), "Craft 1 chest", craft, inventory=held)
    assert refused.feedback.endswith(f"Before craftItem, add: {advice}")
    assert check(gate_of(), "Craft 1 chest", advice + craft, inventory=held).accepted


@pytest.mark.parametrize(
    ("task", "held", "is_accepted"),
    [
        ("Craft 4 sticks", {"dirt": 1}, False),
        ("Craft 4 sticks", {"oak_planks": 2}, True),
        ("", {"dirt": 1}, True),
    ],
)
def test_a_failure_that_is_only_chatted_counts_if_the_task_is_undone(
    gate_of, task, held, is_accepted
):
    verdict = check(gate_of(), task, 'await craftItem(bot, "stick", 3);', inventory=held)
    assert verdict.accepted == is_accepted
    assert is_accepted or "it does not gain 4 stick" in verdict.feedback
