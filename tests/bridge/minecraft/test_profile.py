"""The host profile, against the real bot."""

import pytest

from analyzer.hosts.registry import profile
from analyzer.hosts.types import ANY
from analyzer.library import HostSettings
from tests.bridge.minecraft.stage import Stage
from tests.libraries import program_of

PARTS = {
    "Bot": "bot",
    "Window": "(await bot.openContainer(bot.findBlock({ matching: (b) => b.name === 'chest' })))",
    "Pathfinder": "bot.pathfinder",
    "CollectBlock": "bot.collectBlock",
    "Tool": "bot.tool",
    "PVP": "bot.pvp",
    "HawkEye": "bot.hawkEye",
    "Vec3": "new Vec3(0, 0, 0)",
}


@pytest.fixture(scope="module", params=["voyager", "psn"])
def ask(request, server):
    """Gives the host, and a function that evaluates an expression of `names` in a skill."""
    with Stage(server, request.param) as stage:
        stage.set(blocks={(2, 0, 0): "chest"})

        def evaluate(expression, names=()):
            skill = f"async function ask(bot, names) {{ return {expression}; }}"
            run = stage.environment.run(program_of(skill, host=request.param), "ask", [list(names)])
            assert run.status == "ok", run.error
            return run.result

        yield profile(HostSettings(request.param)), evaluate


@pytest.mark.parametrize("shape", PARTS)
def test_the_real_bot_has_every_member_of_the_profile(ask, shape):
    host, evaluate = ask
    members = host.types[shape].members
    kinds = evaluate(f"((part) => names.map((n) => typeof part[n]))({PARTS[shape]})", members)

    wrong = {}
    for (name, declaration), kind in zip(members.items(), kinds, strict=True):
        may_be_unset = kind == "undefined" and str(declaration.type).endswith("null")
        if kind == "undefined" and not may_be_unset:
            wrong[name] = "missing"
        elif declaration.type != ANY and (kind == "function") != bool(declaration.signatures):
            wrong[name] = f"{kind}, not {declaration.type}"
    assert wrong == {}


def test_the_profile_has_every_public_member_of_the_real_bot(ask):
    host, evaluate = ask
    real = {name for name in evaluate("Object.keys(bot)") if not name.startswith("_")}
    assert len(real) > 100
    assert real - set(host.types["Bot"].members) == set()
