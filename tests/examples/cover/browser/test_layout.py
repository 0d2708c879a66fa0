"""Nothing overlaps, is cut off or leaves the screen, from the smallest phones up."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.cover_saves import free_save, free_save_at, ladder_save_at, sample
from tests.support.cover_tab import LADDER, SETTINGS, UPRIGHT

UPRIGHT_SIZES = [(320, 454), (360, 600), (320, 820), (390, 720), (600, 541), (768, 1024)]
SIDEWAYS_SIZES = [(568, 232), (732, 280), (667, 331), (844, 390), (650, 541), (860, 541), (1280, 800)]
FIND_FAULTS = """() => {
    const faults = [];
    const screen = document.querySelector("main:not([hidden])");
    const shown = (selector) => [...screen.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const name = (element) => element.id || element.textContent.slice(0, 30);
    const box = (element) => element.getBoundingClientRect();
    const holds = (a, b) =>
        a.left < b.left + 1 && a.top < b.top + 1 && a.right > b.right - 1 && a.bottom > b.bottom - 1;
    const shared = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
    const page = new DOMRect(0, -1e5, innerWidth, 2e5);
    const view = screen.id === "game" ? new DOMRect(0, 0, innerWidth, innerHeight) : page;

    const parts = shown(`#back, #heading, #open-menu, #scores li, #targets li, #message, #notices p, #board, #cards > *,
        #tray, #result, #controls > *, .table, #free-play, .option, select, #start, #resume button`);
    const boxes = new Map(parts.map((part) => [part, box(part)]));
    parts.forEach((part, index) => {
        if (!holds(view, box(part))) faults.push(`${name(part)} leaves the screen`);
        for (const other of parts.slice(0, index)) {
            const [a, b] = [boxes.get(part), boxes.get(other)];
            const meet = shared(a, b, "left", "right") > 1 && shared(a, b, "top", "bottom") > 1;
            if (meet) faults.push(`${name(part)} overlaps ${name(other)}`);
        }
        const contents = document.createRange();
        for (const child of part.matches("#board, select") ? [] : [part, ...part.querySelectorAll("*")]) {
            if (child.matches("#scores small") || !child.checkVisibility()) continue;
            for (const text of [...child.childNodes].filter((node) => node.data?.trim())) {
                contents.selectNode(text);
                const { x, y, width, height } = box(contents);
                const line = new DOMRect(x, y + 2, width, height - 4);
                if (!holds(box(part), line)) faults.push(`"${text.data}" is cut off`);
            }
        }
    });
    for (const button of shown("#result button, #retry")) {
        const { x, y, width, height } = box(button);
        const uppermost = document.elementFromPoint(x + width / 2, y + height / 2);
        if (uppermost !== button) faults.push(`${name(button)} is covered`);
    }
    // The lowest screens have no room for a full-sized row of buttons, and the desk's are for a mouse.
    const hasRoom = innerHeight >= 340 && innerWidth < 860;
    for (const target of shown(hasRoom ? "button:not(#tray *, #retry), select, .option" : ".back, #open-menu")) {
        if (Math.min(box(target).width, box(target).height) < 43.9) faults.push(`${name(target)} is too small`);
    }
    for (const needed of screen.querySelectorAll("#resume button, #heading")) {
        if (!needed.checkVisibility() || box(needed).bottom > innerHeight) faults.push(`${name(needed)} is unseen`);
    }
    if (screen.id === "game" && box(screen.querySelector(".frame")).width < 0.4 * Math.min(innerWidth, innerHeight)) {
        faults.push("the board is too small");
    }
    return faults;
}"""
WITH_AND_WITHOUT_GIANT = f"""() => {{
    const {{ classList }} = document.documentElement;
    const find = () => ({FIND_FAULTS})().map((fault) => `${{fault}} ${{classList}}`);
    const faults = find();
    classList.toggle("giant");
    return [...faults, ...find()];
}}"""

# What is inside a board's frame moves nothing else, and is most of the cost of a layout.
EMPTY_THE_BOARDS = "document.adoptedStyleSheets[0].insertRule('.cells, #pieces, #dots { display: none }')"


def faults_by_size(tab):
    found = []
    tab.evaluate(EMPTY_THE_BOARDS)
    for size in UPRIGHT_SIZES + SIDEWAYS_SIZES:
        tab.resize(size)
        found += [f"{size}: {fault}" for fault in tab.evaluate(WITH_AND_WITHOUT_GIANT)]
    return found


def against_champions(save):
    return {**save, "opponents": ["champion:level=1"] * len(save["opponents"])}


SCREENS = {
    "table 7": lambda: (ladder_save_at(7, lambda game: len(game.placed) == 8), None),
    "a card to play": lambda: (against_champions(free_save_at("shuffle", lambda game: len(game.placed) == 4)), None),
    "a color to declare": lambda: (
        free_save_at("shuffle_3", lambda game: game.player == 0 and game.phase == "declare"),
        None,
    ),
    "rounds and passing": lambda: (against_champions(free_save("software_challenge")), None),
    "a long ending": lambda: (against_champions(free_save("classic_teams:passing=true", ["pass"] * 4)), None),
    "the lobby": lambda: (against_champions(free_save("sudden_death_2")), ""),
    "free play's form": lambda: (against_champions(free_save("classic_teams")), "new"),
}


@pytest.mark.parametrize("screen", SCREENS)
def test_a_screen_fits_every_size(visit, screen):
    save, at = SCREENS[screen]()
    tab = visit(save, UPRIGHT, at=at, items={LADDER: sample()} if at == "" else None)
    assert faults_by_size(tab) == []


def test_the_result_and_the_error_banner_fit_every_size(visit):
    tab = visit(ladder_save_at(2, lambda game: game.is_over and game.result().winners == (0,)), UPRIGHT)
    expect(tab.locator("#next")).to_be_visible()
    assert faults_by_size(tab) == []
    tab.route("**/api/start", lambda route: route.abort())
    tab.tap("#next")
    expect(tab.locator("#trouble")).to_be_visible()
    assert faults_by_size(tab) == []


def test_on_a_phone_giant_has_larger_cells_and_unearned_stars_can_be_seen(visit):
    tab = visit(ladder_save_at(2, lambda game: game.is_over and game.result().winners != (0,)), UPRIGHT)
    colors = tab.evaluate(
        r"""() => [["#result .stars", "color"], ["#result", "backgroundColor"]].map(([selector, property]) =>
            getComputedStyle(document.querySelector(selector))[property].match(/\d+/g).map(Number))"""
    )
    star, panel = (0.05 + (((np.array(rgb) / 255 + 0.055) / 1.055) ** 2.4) @ [0.2126, 0.7152, 0.0722] for rgb in colors)
    assert star / panel > 4.5
    plain = tab.box("#board .cells")["width"]
    tab.push("#open-menu", "#menu .giant-switch")
    assert tab.box("#board .cells")["width"] == pytest.approx(UPRIGHT[0], abs=1)
    assert plain < 0.95 * UPRIGHT[0]


def test_giant_is_large_and_patterned_in_every_game_and_is_remembered(visit):
    tab = visit(ladder_save_at(2, lambda game: len(game.placed) == 4))
    patterns = "rims => new Set(rims.map(rim => getComputedStyle(rim).fill)).size"
    plain = tab.box(".frame")["height"]
    assert tab.eval_on_selector_all("#pieces .rim", patterns) == 1
    tab.click("#open-menu")
    tab.click("#menu .giant-switch")
    assert tab.stored(SETTINGS) == {"format": SETTINGS, "version": 1, "giant": True}
    assert tab.box(".frame")["height"] > 1.25 * plain
    tab.open(free_save_at("trigon", lambda game: len(game.placed) == 4), items={SETTINGS: tab.stored(SETTINGS)})
    assert tab.eval_on_selector_all("#pieces .rim", patterns) == 4
    assert tab.evaluate("getComputedStyle(document.querySelector('#board .cells')).fill") == "rgb(255, 255, 255)"
