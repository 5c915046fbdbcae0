"""Opens a page in headless Chromium, and notes all that it should not do."""

import shutil
from contextlib import ExitStack, contextmanager

import pytest

CHROMIUM = shutil.which("chromium")
_OFF_THE_NETWORK = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_OFF_THE_NETWORK)


@contextmanager
def opened(browser, file, width=1440, height=900, touch=False):
    """Fails at the end if the page logged, threw, raised a dialog or asked for anything."""
    viewport = {"width": width, "height": height}
    page = browser.new_page(viewport=viewport, has_touch=touch, offline=True)
    address, problems = file.resolve().as_uri(), []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url == address or problems.append(request.url))
    try:
        page.goto(address)
        yield page
    finally:
        page.close()
        assert not problems, problems


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("chromium is not on the PATH")
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    with ExitStack() as pages:
        yield lambda file, **screen: pages.enter_context(opened(browser, file, **screen))
