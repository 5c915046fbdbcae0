import pytest

from analyzer.library import HostSettings
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.method.state.knowledge import Knowledge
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


def test_code_gets_the_facts_on_its_blocks_and_primitives(knowledge):
    primitive, block = knowledge.about('await mineBlock(bot, "iron_ore");', State())
    assert primitive.startswith("mineBlock: ")
    assert block == "Mining iron_ore with stone_pickaxe or better drops raw_iron."


def test_words_that_name_nothing_are_searched_for(knowledge):
    assert "_bed" in knowledge.about("Sleep until morning, in any bed", State())[0]


def test_a_block_that_has_to_be_built_is_not_said_to_be_mined(knowledge):
    assert "one run of its recipe" in knowledge.about("anvil", State())[0]
