import pytest

from analyzer.hosts.notation import Declarations
from analyzer.hosts.registry import host_names, profile
from analyzer.hosts.types import Role, Slot
from analyzer.library import HostSettings


@pytest.mark.parametrize(
    ("host", "path", "effect", "role"),
    [
        ("voyager", "mineBlock", "acts", Role("mines", Slot(1), Slot(2))),
        ("psn", "smeltItem", "acts", Role("smelts", Slot(1), Slot(3), fuel=Slot(2))),
        ("voyager", "bot.findBlock", "reads", Role("finds", Slot(0, "matching"))),
        ("voyager", "bot.inventory.count", "reads", Role("counts", Slot(0))),
        ("voyager", "bot.currentWindow.deposit", "acts", Role("stores", Slot(0), Slot(2))),
        ("voyager", "bot.chat", "talks", None),
        ("voyager", "bot.health", "reads", None),
        ("voyager", "mcData.itemsByName", "pure", None),
        ("voyager", "bot.entity.position.offset", "reads", None),
        ("voyager", "bot.entity.position.translate", "acts", None),
        ("voyager", "bot._client", "acts", None),
        ("crafter", "make", "acts", Role("crafts", Slot(1))),
        ("crafter", "explore", "acts", Role("explores", until=Slot(1, "until"))),
    ],
)
def test_declarations_have_their_effect_and_role(host, path, effect, role):
    declaration = profile(HostSettings(host)).declaration(path)
    assert (declaration.effect, declaration.role) == (effect, role)


@pytest.mark.parametrize("name", host_names())
def test_whatever_takes_game_time_acts(name):
    host = profile(HostSettings(name))
    tables = [host.globals, host.modules, *(shape.members for shape in host.types.values())]
    actions = [each for table in tables for each in table.values() if each.is_action]
    assert {each.effect for each in actions} == {"acts"}


@pytest.mark.parametrize("written", ["() => void @sings", "(a: any) => void @mines(thing=b)"])
def test_a_wrong_tag_is_refused(written):
    with pytest.raises(ValueError, match="role"):
        Declarations({"f": written})["f"]
