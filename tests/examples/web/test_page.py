"""The example page, from a host that only serves files. One page does for all tests, since starting it is slow."""

import pytest
from playwright.sync_api import expect

import polyblok
from polyblok import kit
from tests.support.chromium import chromium
from tests.support.file_host import hosting

pytestmark = pytest.mark.pyodide

expect.set_options(timeout=30_000)

# What the host does to a file, and what the page then says.
FAULTS = [
    ("pyodide-", "missing", "failed: the host answered 404"),
    ("pyodide-", "silent", "failed: the connection went silent"),
    ("pyodide-", "cut", "The download of pyodide-"),
    ("pyodide-", "short", "bytes came in place of"),
    ("pyodide-", "damaged", "failed: it is damaged"),
    ("worker.js", "missing", "The download of worker.js failed"),
]
# Makes Champion think for ten minutes, and gives each game the seed 1.
PATIENT = """
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  const text = message.text?.replace('"bot":"champion"', '$&,"seconds":600').replace('"rules":"', '"seed":1,$&');
  post.call(this, { ...message, text });
};
"""


@pytest.fixture(scope="module")
def started(packed):
    """The page, once it has come through each fault, and what it said of each."""
    with hosting(packed) as host, chromium() as browser:
        page, said = browser.new_page(has_touch=True), []
        page.add_init_script(PATIENT)
        page.clock.install()
        for name, fault, _ in FAULTS:
            host.faults = {name: fault}
            page.click("#new") if said else page.goto(host.address)
            if fault == "silent":
                page.clock.fast_forward(31_000)
            expect(page.locator("#status")).to_contain_text("try again")
            said.append(page.inner_text("#status"))
        host.faults = {}
        page.add_style_tag(content="html { opacity: 0 }")  # Painting is much of the cost.
        page.click("#new")
        expect(page.locator("#status")).to_contain_text("Place a first piece", timeout=300_000)
        yield page, said, host.requests


@pytest.fixture
def page(started):
    page = started[0]
    errors = len(page.page_errors())
    yield page
    assert page.page_errors()[errors:] == []


def start(page, rules, bot):
    page.select_option("#rules", rules)
    page.select_option("#bots", bot)
    page.click("#new")
    expect(page.locator("#choices button, #hand button:enabled").first).to_be_visible()


def point_of(page, rules, cell):
    [center] = (each["center"] for each in kit.board(rules)["cells"] if each["cell"] == cell)
    to_screen = "([x, y]) => new DOMPoint(x, y).matrixTransform(board.getScreenCTM()).toJSON()"
    point = page.evaluate(to_screen, center)
    return point["x"], point["y"]


def click(page, rules, cell):
    page.mouse.click(*point_of(page, rules, cell))


def test_a_failed_download_says_why_and_a_retry_fetches_only_the_rest(started):
    _, said, requests = started
    for (*_, expected), text in zip(FAULTS, said, strict=True):
        assert expected in text
    parts = [name.partition("-")[0] for name in requests if name.endswith(".bin")]
    assert parts[parts.index("stdlib") :] == ["stdlib", "libraries", "polyblok", "application", "pyodide"]


def test_a_new_game_replaces_an_engine_that_has_died(packed, page):
    dying = "onmessage = ({ data }) => (data.text ? reportError(new Error('no memory')) : postMessage({}));"
    with hosting(packed) as host, page.context.browser.new_page() as other:
        other.route("**/worker.js", lambda route: route.fulfill(body=dying, content_type="text/javascript"))
        other.goto(host.address)
        expect(other.locator("#status")).to_contain_text("The engine has died")
        with other.expect_worker():
            other.click("#new")


@pytest.mark.parametrize("preset", ["classic_2", "junior", "trigon", "obstacles_3", "shuffle_2", "software_challenge"])
def test_a_turn_of_a_preset_is_played_with_the_mouse(page, preset):
    start(page, preset, "random")
    game = polyblok.new_game(preset, seed=1)
    while game.player == 0:
        now = kit.snapshot(game, 0)
        if now["placements"]:
            piece, cell, action = next(
                (piece, *placed) for piece, ways in now["placements"].items() for placed in ways[0].items()
            )
            page.click(f"#hand button[title='{piece}']")
            click(page, preset, cell)
        else:
            action = now["choices"][0]["action"]
            page.locator("#choices button").first.click()
        game.push(action)
        for event in kit.events(game, len(game.history) - 1, 0):
            expect(page.locator("#log")).to_contain_text(event["text"])
    expect(page.locator("#choices button, #hand button:enabled").first).to_be_visible()
    assert page.locator("#log li").count() > len(kit.events(game)) > 0


def test_the_page_offers_every_preset_and_bot(page):
    assert page.locator("#rules option").all_text_contents() == list(polyblok.rules.PRESETS)
    assert page.locator("#bots option").all_text_contents() == list(polyblok.bots.NAMES)


def test_a_finger_taps_once_to_see_the_piece_and_again_to_play_it(page):
    start(page, "duo", "random")
    page.tap("#hand button[title='1']")
    page.touchscreen.tap(*point_of(page, "duo", "e10"))
    expect(page.locator("#ghost .blue")).to_be_visible()
    expect(page.locator("#pieces > g")).to_have_count(0)
    page.touchscreen.tap(*point_of(page, "duo", "e10"))
    expect(page.locator("#log")).to_contain_text("blue places 1 on e10")


def test_an_illegal_placement_says_why(page):
    start(page, "duo", "random")
    click(page, "duo", "k11")
    expect(page.locator("#status")).to_have_text("The first piece must cover blue's starting point.")
    expect(page.locator("#ghost .refused")).to_be_visible()


@pytest.mark.parametrize(("button", "pieces"), [("#hurry", 2), ("#new", 0)])
def test_the_page_answers_during_a_search_and_can_end_it(page, button, pieces):
    assert page.evaluate("crossOriginIsolated") is False
    start(page, "duo", "champion")
    page.click("#hand button[title='1']")
    click(page, "duo", "e10")
    expect(page.locator("#hurry")).to_be_enabled()
    page.wait_for_timeout(500)  # A search that took its flag for set would have ended.
    expect(page.locator("#pieces > g")).to_have_count(1)
    page.click(button)
    expect(page.locator("#hand button:enabled").first).to_be_visible()
    expect(page.locator("#pieces > g")).to_have_count(pieces)
