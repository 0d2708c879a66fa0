import pytest
from playwright.sync_api import expect

from tests.support.chromium import chromium
from tests.support.cover_tab import DESKTOP, PRELUDE, Tab

# Nobody looks, and painting is much of the cost. Layout and hit testing go on as ever.
UNPAINTED = """
document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("html { opacity: 0 }");
"""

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

    def new_tab(touch):
        context = browser.new_context(has_touch=touch, device_scale_factor=0.25)
        context.add_init_script(f"if (location.host) {{ {PRELUDE} {UNPAINTED} }}")
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("request", lambda request: request.url.startswith(f"{address}/") or faults.append(request.url))
        return Tab(context.new_page(), address)

    return {touch: new_tab(touch) for touch in (False, True)}


@pytest.fixture
def visit(tabs, faults):
    """Opens the game as `Tab.open` does, with touch at any size but the desktop's."""
    faults.clear()
    yield lambda save=None, size=DESKTOP, **options: tabs[size != DESKTOP].open(save, size=size, **options)
    for tab in tabs.values():
        tab.unroute_all(behavior="ignoreErrors")
    assert faults == []
