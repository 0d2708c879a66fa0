import itertools
import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from polyblok import bots, kit, ladder
from tests.support.cover_saves import game_of, lopsided_game, sample, save_of

DESKTOP, UPRIGHT, SIDEWAYS = (1280, 800), (390, 844), (844, 390)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("POLYBLOK_REQUIRE_BROWSER") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", *OFFLINE])


@pytest.fixture(scope="module")
def pages(browser):
    """One page with a mouse and one with touch. The tests share them, since a new one costs seconds."""
    return {touch: browser.new_context(has_touch=touch).new_page() for touch in (False, True)}


@pytest.fixture
def visit(pages, address):
    """Opens the game. The test fails if the page has an error, or asks for anything from elsewhere."""

    def visit(save=None, size=DESKTOP, motion="reduce"):
        page = pages[size != DESKTOP]
        page.unroute_all()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(reduced_motion=motion)
        if not page.url.startswith(address):
            page.goto(address)
        settled(page).evaluate(
            "text => text ? localStorage.setItem('polyblok-cover', text) : localStorage.clear()",
            json.dumps(save) if isinstance(save, dict) else save,
        )
        page.reload()
        return settled(page)

    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda request: request.url.startswith(f"{address}/") or faults.append(request.url),
    }
    for page, (event, listener) in itertools.product(pages.values(), listeners.items()):
        page.on(event, listener)
    yield visit
    for page, (event, listener) in itertools.product(pages.values(), listeners.items()):
        page.remove_listener(event, listener)
    assert faults == []


def settled(page):
    page.wait_for_function("() => document.body.ariaBusy === 'false'")
    return page


def stored(page, key="polyblok-cover"):
    return json.loads(page.evaluate("key => localStorage.getItem(key)", key))


def moves(page):
    return stored(settled(page))["game"]["moves"]


def box(page, selector):
    return page.eval_on_selector(selector, "element => element.getBoundingClientRect().toJSON()")


def middle(page, selector):
    found = box(page, selector)
    return found["x"] + found["width"] / 2, found["y"] + found["height"] / 2


def at(page, cell):
    return middle(page, f"[data-cell={cell}]")


def slot(piece):
    return f'[data-piece="{piece}"]'


def ghost(page):
    """The cells under the ghost as it is drawn, and whether it is legal."""
    cells, kind = page.evaluate(
        """() => {
            const ghost = document.querySelector("#ghost > g");
            const covered = [...document.querySelectorAll("[data-cell]")].filter((cell) => {
                const { x, y } = cell.getBBox();
                return ghost.firstChild.isPointInFill(
                    new DOMPoint(x + 0.5, y + 0.5).matrixTransform(ghost.transform.baseVal[0].matrix.inverse()));
            });
            return [covered.map((cell) => cell.dataset.cell), ghost.classList.value];
        }"""
    )
    return ",".join(cells), kind


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def drag(page, start, end):
    session = page.context.new_cdp_session(page)
    halfway = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
    for kind, points in ("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", []):
        touches = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})


def lay_with_the_mouse(page, move):
    held = kit.placements(game_of(stored(page)))[move.piece][move.orientation]
    if page.get_attribute(slot(move.piece), "aria-pressed") == "false":
        page.mouse.click(*middle(page, slot(move.piece)))
    point = at(page, next(cell for cell in held if held[cell] == str(move)))
    page.mouse.move(*point)
    for key in "rrrfrrr":
        if ghost(page) == (str(move), "legal"):
            break
        press(page, key)
    page.mouse.click(*point)


def test_a_whole_game_is_played_with_the_mouse(visit):
    page, bot = visit(save_of()), bots.create("pip", seed=0)
    while not (game := game_of(stored(settled(page)))).is_over:
        move = bot.choose(game)
        lay_with_the_mouse(page, move)
        assert moves(page)[len(game.history)] == str(move)
    assert page.locator("#scores b").all_inner_texts() == list(map(str, game.scores()))
    assert page.locator("#pieces > g").count() == len(game.placed) > 15
    lead = ladder.table(1).lead(game)
    expect(page.locator("#verdict")).to_contain_text("You win" if lead > 0 else "Pip wins" if lead else "tie")


def test_a_new_player_has_one_table_and_chooses_who_moves_first(visit):
    page = visit(motion="no-preference")
    assert (page.locator(".table").count(), page.locator(".table:enabled").count()) == (7, 1)
    page.get_by_text("Opponent", exact=True).click()
    page.click("[data-table='1']")
    expect(page.locator("#message")).to_have_text("Your move: cover the blue ring.")
    assert "j5" in moves(page)[0]
    expect(page.locator("#targets")).to_contain_text(f"by {ladder.table(1).three_stars}")


def test_the_ghost_follows_the_mouse_without_the_server(visit):
    page = visit(save_of(["e10", "j5"]))
    page.click(slot("2"))
    dots = page.eval_on_selector_all("[data-dot]", "dots => dots.map(dot => dot.dataset.dot)")
    assert dots == ["d9", "f9", "d11", "f11"]
    page.mouse.click(*at(page, "e11"))
    expect(page.locator("#message")).to_have_text("The piece cannot share an edge with blue.")
    assert (ghost(page), page.locator("#marks > *").count(), len(moves(page))) == (("d11,e11", "refused"), 1, 2)

    page.route("**/api/*", lambda route: route.abort())
    page.mouse.move(*at(page, "b1"))
    assert ghost(page) == ("a1,b1", "refused")
    page.mouse.click(*at(page, "g11"))
    assert ghost(page) == ("f11,g11", "legal")
    expect(page.locator("#trouble")).to_contain_text("The server does not answer")
    page.unroute("**/api/*")
    page.click("#retry")
    settled(page).mouse.click(*at(page, "g11"))
    assert moves(page)[2] == "f11,g11"


def test_clicks_on_the_chosen_piece_reach_every_orientation(visit):
    page, seen = visit(save_of()), set()
    page.mouse.move(*at(page, "g7"))
    for _ in range(8):
        page.mouse.click(*middle(page, slot("F")))
        seen.add(ghost(page)[0])
    assert len(seen) == 8


def test_the_keys_choose_turn_flip_move_and_lay(visit):
    page = visit(save_of())
    page.click(slot("1"))
    press(page, "q q q q e q q ArrowUp")
    assert ghost(page) == ("e9,f9,e10,e11", "legal")
    press(page, "r")
    assert ghost(page)[0] == "d9,d10,e10,f10"
    press(page, "f")
    assert ghost(page)[0] == "f9,d10,e10,f10"
    press(page, "ArrowDown ArrowDown Enter")
    assert (ghost(page), moves(page)) == (("f7,d8,e8,f8", "refused"), [])
    press(page, "ArrowUp ArrowUp ArrowRight ArrowRight ArrowLeft Enter")
    assert moves(page)[0] == "g9,e10,f10,g10"


def test_a_finger_shows_drags_and_lays_a_piece(visit):
    page = visit(save_of(), UPRIGHT)
    page.tap(slot("I3"))
    page.touchscreen.tap(*at(page, "j10"))
    assert (ghost(page), moves(page)) == (("i10,j10,k10", "refused"), [])
    expect(page.locator("#place")).to_be_disabled()
    drag(page, at(page, "k10"), at(page, "g10"))
    assert (ghost(page), moves(page)) == (("e10,f10,g10", "legal"), [])
    page.touchscreen.tap(*at(page, "g10"))
    assert moves(page)[0] == "e10,f10,g10"

    page.tap(slot("V3"))
    page.touchscreen.tap(*at(page, "d11"))
    shown, kind = ghost(page)
    assert ("d11" in shown, kind, len(moves(page))) == (True, "legal", 2)
    page.tap("#place")
    assert moves(page)[2] == shown

    x, y = at(page, "b3")
    drag(page, middle(page, slot("1")), (x, y + 48))
    assert ghost(page) == ("b3", "refused")


@pytest.mark.parametrize("size", [DESKTOP, UPRIGHT, SIDEWAYS, (360, 600)], ids=str)
def test_the_layout_fits_the_screen(visit, size):
    page = visit(save_of(table=7), size)
    parts = {name: box(page, f"#{name}") for name in ("scores", "targets", "message", "frame", "tray", "controls")}
    for part in parts.values():
        assert 0 <= part["left"] < part["right"] <= size[0]
        assert 0 <= part["top"] < part["bottom"] <= size[1]
    board, tray = parts["frame"], parts["tray"]
    assert board["width"] > 0.65 * min(size)
    assert parts["targets"]["bottom"] <= parts["message"]["top"] < board["top"]
    assert tray["left"] > board["right"] if size == SIDEWAYS else tray["top"] > board["bottom"]
    if size[0] < size[1]:
        assert parts["scores"]["bottom"] < board["top"]


def test_hint_and_undo_work_and_survive_a_reload(visit):
    page = visit(save_of())
    page.click("#hint")
    hinted, kind = ghost(settled(page))
    assert middle(page, "#advice") == pytest.approx(middle(page, "#ghost"), abs=1)
    press(page, "Enter")
    assert (kind, moves(page)[0]) == ("legal", hinted)
    page.reload()
    expect(page.locator("#pieces > g")).to_have_count(2)
    expect(page.locator("#targets .forfeit")).to_have_count(2)
    page.click("#undo")
    assert (moves(page), page.locator("#pieces > g").count()) == ([], 0)


def test_a_win_earns_stars_and_opens_the_next_table_in_every_tab(visit, address):
    *earlier, (_, last) = lopsided_game(loser=1)
    page = visit(save_of([move for _, move in earlier], helped=True))
    expect(page.locator("#message")).to_have_text("Pip is out. Your move.")
    other_tab = page.context.new_page()
    other_tab.goto(address)
    settled(other_tab)
    lay_with_the_mouse(page, last)
    expect(page.locator("#verdict")).to_contain_text("You win by")
    expect(page.locator("#result .won")).to_have_count(1)
    expect(other_tab.locator("#verdict")).to_contain_text("You win by")
    other_tab.close()
    page.click("#next")
    expect(page.locator("#heading")).to_have_text("Table 2")
    page.reload()
    page.click("#back")
    assert (page.locator(".table:enabled").count(), page.locator(".table .won").count()) == (2, 1)


def test_the_others_play_on_when_the_player_is_out(visit):
    history = lopsided_game(loser=0)
    last = max(number for number, (color, _) in enumerate(history) if color == 0)
    page = visit(save_of([move for _, move in history[:last]]))
    page.route("**/api/reply", lambda route: route.abort())
    lay_with_the_mouse(page, history[last][1])
    expect(page.locator("#message")).to_have_text("You are out: no piece fits. The others play on.")
    expect(page.locator("#scores .out")).to_contain_text("You")
    page.unroute_all()
    page.click("#retry")
    expect(page.locator("#verdict")).to_have_text("Pip wins")
    expect(page.locator("#next")).to_be_hidden()


def test_a_running_game_is_not_dropped_without_asking(visit):
    page = visit(sample())
    for choice, table in ("Continue it", 1), ("Start a new game", 2):
        page.click("#back")
        page.click("[data-table='2']")
        page.get_by_text(choice).click()
        expect(page.locator("#heading")).to_have_text(f"Table {table}")
        assert stored(page)["game"]["table"] == table


def test_a_damaged_save_is_set_aside_and_the_stars_are_kept(visit):
    damaged = sample()
    damaged["game"]["moves"].append("<img src=x>")
    page = visit(damaged)
    expect(page.locator("#toast")).to_contain_text("<img src=x>")
    assert (stored(page), stored(page, "polyblok-cover-unreadable")) == ({**sample(), "game": None}, damaged)
    page = visit("{not json")
    expect(page.locator("#toast")).to_contain_text("could not be read")
    assert page.locator(".table:enabled").count() == 1
