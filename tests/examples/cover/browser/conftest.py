import pytest
from playwright.sync_api import expect

from tests.support.chromium import chromium
from tests.support.cover_tab import DESKTOP, Tab, new_context

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def faults():
    """The pages' errors, and their requests for anything from elsewhere."""
    return []


@pytest.fixture(scope="package")
def tabs(browser, address, faults):
    """One tab with a mouse and one with touch. The tests share them, since a new one costs seconds."""
    return {touch: Tab(new_context(browser, faults, has_touch=touch).new_page(), address) for touch in (False, True)}


@pytest.fixture
def visit(tabs, faults):
    """Opens the game as `Tab.open` does, with touch at any size but the desktop's."""
    faults.clear()
    yield lambda save=None, size=DESKTOP, **options: tabs[size != DESKTOP].open(save, size=size, **options)
    for tab in tabs.values():
        tab.unroute_all(behavior="ignoreErrors")
    assert faults == []
