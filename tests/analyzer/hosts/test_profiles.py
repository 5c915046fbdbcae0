import json
import subprocess
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from analyzer.errors import PsnError
from analyzer.hosts.notation import read_type
from analyzer.hosts.registry import host_names, profile
from analyzer.hosts.types import Basic, Choice, Function, Instance, OneOf, is_nullable
from analyzer.library import HostSettings

ROOT = Path(__file__).parents[3]
VOYAGER, PSN = profile(HostSettings("voyager")), profile(HostSettings("psn"))


def declarations(host):
    members = [each for shape in host.types.values() for each in shape.members.values()]
    return [*host.globals.values(), *host.modules.values(), *members]


def parts(value):
    yield value
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    for inner in value if isinstance(value, tuple) else ():
        yield from parts(inner)


def test_the_api_is_what_the_script_writes(tmp_path):
    subprocess.run(["node", ROOT / "scripts/extract_api.js", tmp_path / "api.json"], check=True)
    shipped = ROOT / "analyzer/hosts/mineflayer/api.json"
    assert (tmp_path / "api.json").read_text() == shipped.read_text()


def test_every_member_of_the_real_objects_is_known():
    script = Path(__file__).with_name("real_members.js")
    real = json.loads(subprocess.run(["node", script], check=True, capture_output=True).stdout)
    assert len(real["Bot"]) > 100
    unknown = [f"{s}.{name}" for s in real for name in real[s] if not VOYAGER.member(s, name)]
    assert unknown == []


@pytest.mark.parametrize("name", host_names())
def test_every_contract_reads_back_and_names_known_shapes(name):
    host = profile(HostSettings(name))
    for declaration in declarations(host):
        assert read_type(str(declaration.type)) == declaration.type
        named = {part.name for part in parts(declaration.type) if isinstance(part, Instance)}
        assert named <= host.types.keys(), declaration


def test_the_notation():
    function = read_type(
        '(id: ItemId, n: number = 1, how?: "a" | "b" | null, ...rest: any) => void'
    )
    item, count, how, rest = function.parameters
    assert (item.type, item.optional) == (Basic("number", "ItemId"), False)
    assert (count.default, count.optional) == ("1", True)
    assert how.type == OneOf((Choice(("a", "b")), Basic("null")))
    assert rest.rest
    assert read_type("(sync () => any) | null").options[0] == Function((), Basic("any"), True)


@pytest.mark.parametrize("written", ["(a) => void", "Array<number", "number number", "{a: any", ""])
def test_a_slip_in_a_contract_is_refused(written):
    with pytest.raises(ValueError, match="expected"):
        read_type(written)


def test_contracts_carry_meaning():
    (search,) = VOYAGER.member("Bot", "findBlock").signatures
    assert is_nullable(search.result)
    assert search.parameters[0].type.get("maxDistance")
    assert not search.parameters[0].type.get("minY")
    (explore,) = VOYAGER.primitives["exploreUntil"].signatures
    assert explore.parameters[1].type.meaning == "Direction"
    assert explore.parameters[3].type.synchronous
    assert VOYAGER.member("Bot", "equip").signatures[0].parameters[1].optional
    assert VOYAGER.member("Bot", "dig").is_action
    assert not VOYAGER.member("Bot", "chat").is_action
    assert VOYAGER.member("Furnace", "items") == VOYAGER.member("Window", "items")


def test_the_hosts_differ():
    assert (VOYAGER.game_version, VOYAGER.linker.joins, VOYAGER.supplies_bot) == (
        "1.19",
        True,
        False,
    )
    assert (PSN.game_version, PSN.linker.joins, PSN.supplies_bot) == ("1.19.4", False, True)
    assert VOYAGER.globals.keys() - PSN.globals.keys() == {"givePlacedItemBack"}
    assert PSN.member("Bot", "checkRecipe")
    assert not VOYAGER.member("Bot", "checkRecipe")


def test_a_user_adds_globals_and_members_and_picks_a_version():
    host = profile(HostSettings("voyager", "1.20.1", globals=("log",), bot_members=("autoEat",)))
    assert {"log", "bot"} <= host.globals.keys()
    assert {"autoEat", "chat"} <= host.types["Bot"].members.keys()
    assert "cherry_log" in host.game.blocks
    assert "log" not in VOYAGER.globals
    assert not VOYAGER.member("Bot", "autoEat")


@pytest.mark.parametrize(
    ("settings", "message"),
    [(HostSettings("odyssey"), "'odyssey'.*voyager"), (HostSettings("psn", "2"), r"'2'.*1\.19")],
)
def test_an_unknown_host_or_version_lists_the_choices(settings, message):
    with pytest.raises(PsnError, match=message):
        profile(settings)


def test_the_api_text_teaches_contracts_and_hides_internals():
    text = VOYAGER.api_text()
    assert "mineBlock: (bot: Bot, name: BlockName, count: number = 1) => Promise<void>  // " in text
    assert "bot.inventory.count: (itemType: ItemId" in text
    assert "givePlacedItemBack" not in text
    assert "bot.checkRecipe" in PSN.api_text()
