import pytest

from analyzer.entries import Entry
from analyzer.library import HostSettings, Skill
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.method.state.knowledge import Knowledge, names_in_code
from psn_tools.agent.session.domain_choice import open_domain
from psn_tools.games import Connection
from sandbox.runs import State


@pytest.fixture(scope="module")
def knowledge():
    domain = open_domain(HostSettings("psn"), LearnOptions(), Connection())
    yield Knowledge(domain)
    domain.environment.close()


def test_a_task_gets_its_recipes_down_to_what_is_in_sight(knowledge):
    assert knowledge.about("Get 24 Sticks", State(nearby={"birch_log": 3})) == (
        "To get stick: one run of its recipe makes 4 from 2 birch_planks.",
        "To get birch_planks: one run of its recipe makes 4 from 1 birch_log.",
        "To get birch_log: mine birch_log.",
    )


def test_code_gets_facts_on_what_it_names_and_not_on_its_other_words(knowledge):
    code = """async function f(bot) {
      [mcData.itemsByName.oak_log].map((stone) => mineBlock(bot, "iron_ore")); }"""
    assert knowledge.about("", State(), list(names_in_code(Entry(Skill("f", code))))) == (
        "To get oak_log: mine oak_log.",
        "Mining iron_ore with stone_pickaxe or better drops raw_iron.",
    )


def test_words_that_name_nothing_get_no_facts(knowledge):
    assert knowledge.about("Build a small shelter", State()) == ()


def test_a_block_that_has_to_be_built_is_not_said_to_be_mined(knowledge):
    assert "one run of its recipe" in knowledge.about("anvil", State())[0]
