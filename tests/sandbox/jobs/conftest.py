import pytest

from analyzer.library import Library, Skill
from analyzer.program import Program
from sandbox.sandbox import Sandbox

HAVE = "const have = (name) => bot.inventory.count(mcData.itemsByName[name].id);"


@pytest.fixture(scope="session")
def warm():
    with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def program_with():
    """One skill, whose body may ask `have(item)`."""

    def program_with(name, body, description="", parameters="bot", **facts):
        lines = [f"async function {name}({parameters}) {{", HAVE * ("have(" in body), body, "}"]
        return Program(Library.of([Skill(name, "\n".join(lines), description, **facts)]))

    return program_with
