from contextlib import ExitStack

import pytest

from tests.psn_tools.browser import CHROMIUM, chromium, opened


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("chromium is not on the PATH")
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    with ExitStack() as pages:
        yield lambda file: pages.enter_context(opened(browser, file))
