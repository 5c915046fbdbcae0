"""Runs a few lines of JavaScript as a skill."""

from sandbox.world import Case, World
from tests.libraries import program_of

HELPERS = """
const id = (name) => mcData.itemsByName[name].id;
const held = (name) => bot.inventory.count(id(name));
const find = (name, maxDistance = 32) =>
  bot.findBlock({matching: mcData.blocksByName[name].id, maxDistance});
const at = (x, y, z) => bot.blockAt(new Vec3(x, y, z));
"""


def skill_of(body, host="voyager"):
    """The body begins on line 2."""
    return program_of(
        play=f"async function play(bot) {{{' '.join(HELPERS.split())}\n{body}\n}}", host=host
    )


def play(sandbox, body, host="voyager", **world):
    """On flat ground unless the world says otherwise. The bot stands at (0, 64, 0)."""
    return sandbox.run(skill_of(body, host), "play", Case(World(**{"terrain": "flat", **world})))


def result_of(sandbox, body, host="voyager", **world):
    run = play(sandbox, body, host, **world)
    assert (run.status, run.error) == ("ok", None)
    return run.result
