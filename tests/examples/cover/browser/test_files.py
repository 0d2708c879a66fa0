"""What a player loads and downloads: rules, games and saves."""

import json

from playwright.sync_api import expect

import polyblok
from polyblok import sgf
from tests.support.cover_saves import free_save, game_of, sample, save_of
from tests.support.cover_tab import FREE, LADDER, UPRIGHT, slot

MARKUP = "<img src=x>&amp;"
ODD_NAMES = f"""
base = "duo"
name = "{MARKUP}"
pieces = {{ "<b>" = "#", constructor = "##", __proto__ = "###", Long-I = "####" }}
"""


def test_a_rules_file_is_played_and_kept_and_its_text_stays_text(visit):
    tab = visit(at="new")
    tab.choose_file("#load-rules", "<i>.toml", b'base = "duo"\n"<u>" = 1')
    expect(tab.locator("#summary")).to_contain_text("<i>.toml: ")
    expect(tab.locator("#summary")).to_contain_text("'<u>'")
    tab.choose_file("#load-rules", "film.mp4", bytes(600_000))
    expect(tab.locator("#summary")).to_have_text("film.mp4: it is larger than 512 kB")

    loaded = polyblok.rules.loads(ODD_NAMES)
    tab.choose_file("#load-rules", "odd.toml", ODD_NAMES.encode("utf-16"))
    expect(tab.locator("#lineup-rules li")).to_have_text(loaded.describe())
    expect(tab.locator("#rules :checked")).to_have_text(f"{MARKUP} (from a file)")
    tab.push("#start")
    expect(tab.locator("#heading")).to_have_text(MARKUP)
    tab.key = FREE
    tab.settled().reload()
    for piece in "constructor", "__proto__", "Long-I":
        tab.settled().push(slot(piece))
        tab.play(tab.game().legal_moves(piece=piece)[0])
    assert (tab.game().rules, [move.piece for _, move in tab.game().placed[::2]]) == (
        loaded,
        ["constructor", "__proto__", "Long-I"],
    )
    tab.push("#open-menu")
    expect(tab.locator("#about")).to_contain_text(MARKUP)
    assert "You place Long-I." in tab.locator("#log p").all_inner_texts()
    expect(tab.locator("#download-blksgf")).to_be_hidden()
    assert polyblok.loads(tab.download("#download-json")[1]).rules == loaded
    tab.push("#back")
    expect(tab.locator("#resume-free")).to_have_text(f"Continue {MARKUP}")
    assert tab.locator("img, i, u").count() == 0


def test_a_game_is_downloaded_as_a_record_and_as_json(visit):
    save = free_save("duo", ["e10", "j5"])
    tab = visit(save)
    for suffix in "json", "blksgf":
        tab.push("#open-menu")
        name, data = tab.download(f"#download-{suffix}")
        assert (name, polyblok.loads(data).history) == (f"cover-game.{suffix}", game_of(save).history)
    assert list(sgf.loads(data).players) == ["You", "Pip"]


def test_saves_are_carried_in_a_file_and_a_bad_one_changes_nothing(visit):
    own, carried = save_of(["e10", "j5"], table=5), sample("cover-saves-1")
    tab = visit(own, UPRIGHT, at="")
    for data, cause in [
        ([], "saves.json: it holds no saves of Cover"),
        ({**carried, "version": 2}, "saves.json: it is from another version"),
        ({**carried, "free": free_save("duo", ["a1"])}, "saves.json: move 1 of the saved game is refused"),
    ]:
        tab.choose_file("#load-saves", "saves.json", json.dumps(data).encode())
        expect(tab.locator("#toast")).to_contain_text(cause)
    assert (tab.stored(LADDER), tab.stored(FREE)) == (own, None)
    assert tab.evaluate("scrollY") > 0 <= tab.box("#toast")["top"], "the notice is in view at the lobby's end"

    tab.choose_file("#load-saves", "saves.json", json.dumps(carried).encode())
    tab.click("#lose")
    expect(tab.locator("#toast")).to_have_text("Your saves are loaded.")
    carried["ladder"]["progress"]["stars"] = [2, 1, 1, 1, 0, 0, 0]
    assert json.loads(tab.download("#download-saves")[1]) == carried
