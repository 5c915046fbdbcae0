"""What a skill may do on the real bot, and what it may leave behind."""

import sys
from pathlib import Path

import pytest

from tests.bridge.minecraft.stage import Stage

LISTENERS = "return ['physicsTick', 'move', 'entityGone'].map((e) => bot.listenerCount(e));"
LITTER = """
    bot.on('physicsTick', () => { bot.ticks = (bot.ticks ?? 0) + 1; });
    bot.once('entityGone', () => {});
    setInterval(() => { bot.ticks = (bot.ticks ?? 0) + 1; }, 5);
    (async () => { for (;;) { await new Promise((r) => bot.once('move', r)); bot.ticks++; } })();
    bot.pathfinder.setGoal(new GoalXZ(bot.entity.position.x + 20, 0));
    bot.setControlState('jump', true);
    bot.lookAt = () => 'replaced';
"""
STILLNESS = """
    bot.ticks = 0;
    await bot.waitForTicks(5);
    const looked = await bot.lookAt(bot.entity.position.offset(1, 0, 0), true);
    return [bot.ticks, bot.pathfinder.goal, bot.getControlState('jump'), looked === 'replaced'];
"""


def test_a_trace_has_calls_states_and_the_line_of_an_error(stage):
    stage.set({"oak_log": 1})
    run = stage.play("await craftItem(bot, 'oak_planks');\nbot.chat('done');\nbot.fly();")

    craft, chat = run.trace.children
    assert (craft.name, craft.kind, craft.args) == ("craftItem", "primitive", ("oak_planks", 1))
    assert (craft.before.inventory, craft.after.inventory) == ({"oak_log": 1}, {"oak_planks": 4})
    assert (chat.name, chat.kind, run.chat) == ("bot.chat", "action", ("done",))
    assert (run.error.name, run.error.line, run.error.crash) == ("TypeError", 3, True)
    assert run.interruption is None


def test_observes_what_is_in_sight_and_nothing_further(stage):
    blocks = {(3, 0, 0): "iron_ore", (4, 0, 0): "iron_ore", (24, 0, 24): "gold_ore"}
    stage.set({"stick": 2}, blocks, mobs=["cow"])

    state, world = stage.environment.observe(), stage.environment.situation()

    assert (state.nearby["iron_ore"], state.nearby["cow"]) == (2, 1)
    assert "gold_ore" not in state.nearby
    assert (world.inventory, world.nearby["iron_ore"]) == ({"stick": 2}, 2)


def test_a_search_does_not_read_the_sky_cell_by_cell(stage):
    run = stage.play("""let asked = 0;
        bot.findBlock({ matching: () => void asked++, maxDistance: 32 });
        return asked;""")
    assert 0 < run.result < 16**3


def test_values_from_mineflayer_are_instances_of_a_skills_classes(stage):
    run = stage.play("""
        const refusal = await bot.equip(null).catch((error) => error);
        return [refusal instanceof Error, bot.inventory.items() instanceof Array,
                bot.entity.position instanceof require('vec3').Vec3, refusal instanceof SyntaxError,
                new Set([1]), mcData.itemsByName.leather_cap.name];""")
    assert run.result == [True, True, True, False, [1], "leather_helmet"]


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        ("return;", "ok"),
        ("throw new Error('no');", "error"),
        ("for (;;) { try { while (true) {} } catch {} }", "limit"),
        ("while (true) await null;", "limit"),
    ],
)
def test_a_skill_leaves_no_goal_timer_or_listener(stage, ending, status):
    listeners, pid = stage.play(LISTENERS).result, stage.environment.pid

    assert stage.play(LITTER + ending).status == status

    assert stage.play(STILLNESS).result == [0, None, False, False]
    assert stage.play(LISTENERS).result == listeners
    assert stage.environment.pid == pid


def test_a_skill_that_hangs_is_stopped_with_its_trace(server):
    with Stage(server, time_limit=1) as stage:
        stage.set({"raw_iron": 2, "coal": 1}, {(1, 0, 0): "furnace"})
        for hang in ("new Promise(() => {})", "smeltItem(bot, 'raw_iron', 'coal', 2)"):
            run = stage.play(f"{LITTER} await {hang};")

            assert (run.status, run.interruption) == ("limit", None)
            assert run.trace.error.message == "it does not end within 1 s"
        assert "smeltItem" in [call.name for call in run.trace.children]
        assert stage.play("return [bot.currentWindow, bot.pathfinder.goal];").result == [None, None]


@pytest.mark.parametrize("start", ["setTimeout(fail, 1)", "bot.once('physicsTick', fail)"])
def test_an_error_in_a_callback_is_the_skills_own(stage, start):
    run = stage.play(f"const fail = () => null.x; {start}; await new Promise(() => {{}});")
    assert (run.status, run.error.name, run.interruption) == ("error", "TypeError", None)


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("return process.env;", "unsupported"),
        ("return require('fs');", "unsupported"),
        ("try { require('child_process'); } catch {}", "unsupported"),
        ("return globalThis.process.env;", "error"),
        ("return bot.chat.constructor('return process')().env;", "error"),
        ("return craftItem.constructor('return process')().env;", "error"),
        ("return (await import('fs')).default;", "error"),
    ],
)
def test_a_skill_has_none_of_node(stage, code, status):
    assert stage.play(code).status == status


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_process_has_none_of_the_parents_keys(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up")
    monkeypatch.setenv("TZ", "UTC")
    with Stage(server) as stage:
        stage.environment.observe()
        inherited = Path(f"/proc/{stage.environment.pid}/environ").read_text()
    assert "TZ=UTC" in inherited
    assert "made-up" not in inherited


@pytest.mark.parametrize(
    "saying",
    [
        "bot.chat(command)",
        "bot.chat('hello\\n' + command)",
        "bot._client.chat(command)",
        "bot._client.write('chat_command', { command: command.slice(1) })",
    ],
)
def test_chat_commands_are_refused(stage, saying):
    run = stage.play(f"const command = ['/give', bot.username, 'diamond 1'].join(' '); {saying};")

    assert "may not give chat commands" in run.error.message
    assert run.state.inventory == {}


def test_chat_is_paced_and_cleaned_so_that_the_server_does_not_kick(server):
    with Stage(server) as stage:
        run = stage.play("""
            const heard = new Promise((resolve) => bot.on('messagestr', (text) => {
                if (text.includes(`${bot.username}> last`)) resolve();
            }));
            bot.chat('§ and \\t' + '/'.repeat(300));
            for (let i = 0; i < 30; i++) bot.chat(i === 10 ? 'last' : 'more');
            await heard;""")
    assert (run.status, run.error, len(run.chat)) == ("ok", None, 31)
