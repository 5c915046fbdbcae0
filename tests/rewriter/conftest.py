import pytest

from tests.rewriter.oracle import node


@pytest.fixture(scope="session")
def on_node():
    with node() as traces:
        yield traces
