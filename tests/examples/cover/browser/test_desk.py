"""The ladder with a mouse and keys."""

import pytest
from playwright.sync_api import expect

from polyblok import bots, kit, ladder
from tests.support.cover_saves import before_the_last_move, game_of, ladder_save_at, sample, save_of
from tests.support.cover_tab import slot


def test_a_whole_game_is_played_with_the_mouse(visit):
    tab, bot = visit(save_of()), bots.create("pip", seed=0)
    while not (game := tab.game()).is_over:
        move = bot.choose(game)
        tab.play(move)
        assert tab.moves()[len(game.history)] == str(move)
    assert tab.locator("#scores b").all_inner_texts() == list(map(str, game.scores()))
    assert tab.locator("#pieces > g").count() == len(game.placed) > 15
    lead = ladder.table(1).lead(game)
    expect(tab.locator("#verdict")).to_contain_text("You win" if lead > 0 else "Pip wins" if lead else "tie")


def test_a_new_player_has_one_table_and_may_move_second(visit):
    tab = visit(motion="no-preference")
    assert (tab.locator(".table").count(), tab.locator(".table:enabled").count()) == (7, 1)
    tab.get_by_text("2nd").first.click()
    tab.click("[data-table='1']")
    expect(tab.locator("#message")).to_contain_text("Your move: place a first piece")
    assert "j5" in tab.moves()[0]
    expect(tab.locator("#targets")).to_contain_text(f"by {ladder.table(1).three_stars}")


@pytest.mark.parametrize(("place", "before"), [("2nd", 1), ("4th", 3)])
def test_the_player_chooses_a_place_among_four(visit, place, before):
    tab = visit({**sample(), "game": None}, at="")
    tab.get_by_text(place).last.click()
    tab.push("[data-table='2']")
    expect(tab.locator("#game")).to_be_visible()
    assert (len(tab.moves()), tab.game().player) == (before, 0)


def test_the_ghost_follows_the_mouse_without_the_server_and_leaves_with_it(visit):
    tab = visit(save_of(["e10", "j5"]))
    tab.push(slot("2"))
    dots = tab.eval_on_selector_all("[data-dot]", "dots => dots.map(dot => dot.dataset.dot)")
    assert dots == ["d9", "f9", "d11", "f11"]
    tab.mouse.click(*tab.at("e11"))
    expect(tab.locator("#message")).to_have_text("The piece cannot share an edge with blue.")
    assert (tab.ghost(), tab.locator("#marks > *").count(), len(tab.moves())) == (("d11,e11", "refused"), 1, 2)
    red, green, blue = tab.evaluate(
        r"getComputedStyle(document.querySelector('#ghost .body')).fill.match(/\d+/g).slice(0, 3).map(Number)"
    )
    assert red <= min(green, blue), "a refused piece looks like the red player's"

    tab.hold("why")
    tab.mouse.move(*tab.at("b1"))
    assert tab.ghost() == ("a1,b1", "refused")
    tab.mouse.move(5, 5)
    assert tab.ghost() is None
    expect(tab.locator("#message")).to_contain_text("Your move")
    tab.keyboard.down("Control")
    tab.mouse.click(*tab.at("g11"))
    tab.keyboard.up("Control")
    assert (tab.ghost(), len(tab.moves())) == (("f11,g11", "legal"), 2)
    tab.mouse.click(*tab.at("g11"))
    assert tab.moves()[2] == "f11,g11"


def test_clicks_on_the_chosen_piece_reach_every_orientation(visit):
    tab, seen = visit(save_of()), set()
    for count in range(1, 9):
        tab.mouse.move(*tab.middle(slot("F")))
        tab.mouse.down(click_count=count)
        tab.mouse.up(click_count=count)
        seen.add(tab.get_attribute(f"{slot('F')} .body", "d"))
    assert len(seen) == 8


def test_the_keys_choose_turn_flip_move_and_lay(visit):
    tab = visit(save_of())
    tab.push(slot("1"))
    tab.mouse.move(*tab.at("e10"))
    tab.keys("q q q q e q q")
    assert tab.ghost() == ("e9,f9,e10,e11", "legal")
    tab.keys("r")
    assert tab.ghost()[0] == "d9,d10,e10,f10"
    tab.keys("f")
    assert tab.ghost()[0] == "f9,d10,e10,f10"
    tab.keys("ArrowDown ArrowDown Enter")
    assert (tab.ghost(), tab.moves()) == (("f7,d8,e8,f8", "refused"), [])
    tab.keys("ArrowUp ArrowUp ArrowRight ArrowRight ArrowLeft Enter")
    assert tab.moves()[0] == "g9,e10,f10,g10"
    assert tab.ghost()[1] == "legal", "the next piece shows at once"


def test_letter_keys_work_on_russian_and_dvorak_layouts(visit):
    tab = visit(save_of())
    for key, code, piece in ("у", "KeyE", "Y"), ("e", "KeyD", "X"):  # noqa: RUF001
        tab.devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
        expect(tab.locator(slot(piece))).to_have_attribute("aria-pressed", "true")


def test_the_keys_and_the_cost_of_help_are_shown_in_any_window(visit):
    tab = visit(save_of())
    for size in (1280, 800), (960, 1080), (960, 500), (800, 700):
        tab.resize(size)
        shown = tab.inner_text("#controls")
        assert {"U", "H", "R", "F", "Enter", "Q", "E"} <= set(shown.split()), size
        assert "a win is one star" in shown or shown.count("1★ max") == 2, size


def test_hint_and_undo_work_and_survive_a_reload(visit):
    tab = visit(save_of())
    tab.push("#hint")
    hinted, kind = tab.settled().ghost()
    tab.reload()
    assert (tab.settled().ghost()[0], tab.inner_text("#message")[:9]) == (hinted, "Try this.")
    assert tab.middle("#advice") == pytest.approx(tab.middle("#ghost"), abs=1)
    tab.keys("Enter")
    assert (kind, tab.moves()[0]) == ("legal", hinted)
    expect(tab.locator("#advice path")).to_have_attribute("d", "")
    expect(tab.locator("#pieces > g")).to_have_count(2)
    expect(tab.locator("#targets .forfeit")).to_have_count(2)
    tab.click("#undo")
    assert (tab.moves(), tab.locator("#pieces > g").count()) == ([], 0)


def test_a_hint_that_is_asked_for_in_a_bots_turn_comes_after_it(visit):
    tab = visit(save_of())
    held = tab.hold("reply")
    tab.keys("Enter")
    tab.until(lambda: held)
    tab.keys("h")
    expect(tab.locator("#hint")).to_have_class("waiting")
    held[0].continue_()
    assert (len(tab.moves()), tab.stored()["game"]["hint"]) == (2, tab.ghost()[0])


def test_a_new_place_in_the_order_of_play_holds_for_an_open_table_and_for_restart(visit):
    tab = visit(save_of(), at="")
    tab.push("#places [value='1'][name=cover_2]")
    expect(tab.locator("#resume-ladder")).to_have_text("Play table 1")
    tab.keys("Enter")
    assert (tab.settled().screen(), tab.stored()["game"]["first"], len(tab.moves())) == ("game", 1, 1)
    tab.keys("Enter")
    tab.settled().push("#back")
    expect(tab.locator("#lobby")).to_be_visible()
    tab.push("#places [value='0'][name=cover_2]", "[data-table='1']", "#keep")
    assert len(tab.moves()) == 3
    tab.push("#open-menu", "#restart", "#lose")
    assert (tab.moves(), tab.stored()["game"]["first"]) == ([], 0)


def test_the_arrows_move_between_the_open_tables_and_free_play(visit):
    tab, reached = visit({**save_of(table=6), "game": None}, at=""), []
    for key in "Up", "Up", "Left", "Left", "Down", "Right", "Right", "Left":
        tab.keys(f"Arrow{key}")
        reached.append(tab.focused()[:8].removeprefix("Table ")[0])
    assert "".join(reached) == "221156n6"


def test_enter_alone_leads_from_the_lobby_through_a_win_to_the_next_table(visit):
    tab = visit(before_the_last_move(helped=True), at="")
    tab.keys("Enter")
    tab.keyboard.down("Enter")
    expect(tab.locator("#next")).to_be_focused()
    tab.keyboard.down("Enter")  # still held
    tab.keyboard.up("Enter")
    expect(tab.locator("#verdict")).to_contain_text("You win by")
    assert (tab.locator("#result .won").count(), tab.settled().focused()) == (1, "next")
    tab.keys("Enter")
    expect(tab.locator("#heading")).to_have_text("Table 2")
    assert tab.focused() == "board"


def test_back_leads_to_the_lobby_and_a_reload_stays_where_it_is(visit):
    tab = visit(sample(), at="")
    tab.push("[data-table='1']")
    tab.reload()
    assert tab.settled().screen() == "game"
    tab.push("#open-menu")
    tab.go_back()
    expect(tab.locator("[data-table='1']")).to_be_focused()
    tab.reload()
    assert tab.settled().screen() == "lobby"


def test_a_tie_has_no_winner(visit):
    tab = visit(ladder_save_at(1, lambda game: game.is_over and len(game.result().winners) == 2))
    assert tab.locator("#scores small").all_inner_texts() == ["tie", "tie"]
    assert (tab.inner_text("#verdict"), tab.locator("#result .won").count()) == ("You and Pip tie", 0)


def test_the_message_names_all_who_are_out_for_as_long_as_they_are(visit):
    save = ladder_save_at(2, lambda game: game.player == 0 and len(kit.status(game)["out"]) == 2)
    tab = visit(save)
    first, second = [color for color in game_of(save).rules.colors if not game_of(save).can_move(color)]
    expect(tab.locator("#message")).to_contain_text(f"Pip {first:d} and Pip {second:d} are out.")
    while len(kit.status(tab.game())["out"]) == 2:
        tab.keys("u")
    expect(tab.locator("#message")).not_to_contain_text("are out")
    expect(tab.locator("#toast")).to_be_hidden()
