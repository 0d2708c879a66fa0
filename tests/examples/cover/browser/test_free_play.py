import pytest
from playwright.sync_api import expect

import polyblok
from polyblok import Lift, bots
from tests.support.cover_saves import free_save, free_save_at, game_of
from tests.support.cover_tab import FREE, UPRIGHT, slot


def deciding(phase, card=None):
    return lambda game: game.player == 0 and game.phase == phase and card in (None, game.card)


def play_to_the_end(tab, by_mouse):
    """Make random decisions with the mouse where `by_mouse(game)` holds, and lay the shown piece with Enter elsewhere.

    Returns the phases in which the player decided.
    """
    bot, phases = bots.create("random", seed=0), set()
    while not (game := tab.game()).is_over:
        phases.add(game.phase)
        if by_mouse(game):
            action = bot.choose(game)
            tab.play(action)
        else:
            action = tab.ghost()[0]
            tab.keys("Enter")
        assert tab.moves()[len(game.history)] == str(action)
    assert tab.locator("#scores b").all_inner_texts() == list(map(str, game.scores()))
    drawn = tab.eval_on_selector_all("#pieces > g", "pieces => pieces.map(piece => piece.dataset.placed)")
    assert sorted(drawn) == sorted(f"{color} {move}" for color, move in game.placed)
    expect(tab.locator("#again")).to_be_focused()
    return phases


def test_the_form_offers_every_preset_opponent_and_seat(visit):
    tab = visit()
    tab.click("#new-free")
    assert tab.eval_on_selector_all("#rules option", "all => all.map(each => each.value)") == [*polyblok.rules.PRESETS]
    tab.select_option("#rules", "classic_teams")
    tab.locator("#seats .option").nth(2).click()
    expect(tab.locator("#seats li").first).to_contain_text("Partner")
    tab.locator("#seats select").nth(1).select_option(label="Champion, level 1")
    tab.click("#start")
    expect(tab.locator("#message")).to_contain_text("Your move")
    save = tab.stored(FREE)
    assert (save["seat"], save["opponents"]) == (2, ["builder", "champion:level=1", "builder"])
    assert tab.locator("#scores .name").all_inner_texts() == ["Builder 1", "Champion", "You", "Builder 2"]
    assert (len(save["moves"]), tab.locator("#tray .red").count()) == (2, 21)
    tab.go_back()
    expect(tab.locator("#resume-free")).to_have_text("Continue Classic teams")


def test_shuffle_is_played_to_the_end(visit):
    phases = play_to_the_end(visit(free_save("shuffle", seed=3)), by_mouse=lambda game: game.placing is None)
    assert phases == set(polyblok.Phase)


def test_trigon_is_played_to_the_end(visit):
    phases = play_to_the_end(visit(free_save("trigon_3", seat=1)), by_mouse=lambda game: len(game.history) < 6)
    assert phases == {"place"}


def test_on_triangles_each_arrow_moves_the_piece_its_way(visit):
    tab = visit(free_save("trigon"))
    for piece in "1", "F":
        tab.push(slot(piece))
        tab.mouse.move(*tab.at("r9"))
        start = tab.middle("#ghost")
        for key, axis, sign in ("Right", 0, 1), ("Up", 1, -1), ("Left", 0, -1), ("Down", 1, 1):
            for _ in range(2):
                before = tab.middle("#ghost")
                tab.keys(f"Arrow{key}")
                assert (tab.middle("#ghost")[axis] - before[axis]) * sign > 5, (piece, key)
        assert tab.middle("#ghost") == pytest.approx(start)


def test_a_finger_lays_triangles_and_lifts_a_piece(visit):
    tab = visit(free_save("trigon"), UPRIGHT)
    tab.touch(tab.at("r15"))
    shown, kind = tab.ghost()
    tab.touch(tab.at("r15"))
    assert (kind, tab.moves()[0]) == ("legal", shown)

    game = tab.open(free_save_at("shuffle", deciding("lift", "recycle")), size=UPRIGHT).game()
    lift = game.legal_moves()[0]
    tab.touch(tab.at(lift.move.cells[0]))
    assert (tab.locator(".picked").count(), len(tab.moves())) == (1, len(game.history))
    tab.touch(tab.at(lift.move.cells[-1]))
    assert tab.moves()[len(game.history)] == str(lift)


@pytest.mark.parametrize(("rules", "colors"), [("classic_2", "blue red blue"), ("classic_3", "blue green blue")])
def test_the_tray_holds_the_color_that_is_due(visit, rules, colors):
    tab = visit(free_save(rules))
    for color in colors.split():
        assert tab.locator(f"#tray .{color}").count() >= 20
        number = len(tab.moves())
        tab.keys("Enter")
        assert str(tab.game().history[number][0]) == color


def test_the_player_passes_resigns_and_takes_that_back(visit):
    tab = visit(free_save("race_2"))
    tab.keys("p")
    assert (tab.moves()[0], len(tab.moves())) == ("pass", 2)
    tab.click("#open-menu")
    tab.click("#resign")
    expect(tab.locator("#verdict")).to_have_text("Pip wins")
    assert tab.locator("#scores small").all_inner_texts() == ["resigned", "winner"]
    tab.keys("u")
    assert (len(tab.moves()), tab.focused()) == (2, "board")


def test_the_hand_the_discards_and_the_direction_are_shown_and_keys_play_a_card(visit):
    save = free_save_at(
        "shuffle", lambda game: deciding("card")(game) and game.direction < 0 and len(game.legal_moves()) == 2
    )
    tab, view = visit(save), game_of(save).view(0)
    assert tab.locator("#cards b").all_inner_texts() == [card.label for card in view.hand]
    assert tab.locator("#cards span").all_inner_texts()[0] in (view.hand[0].description, "No effect now.")
    expect(tab.locator("#direction")).to_have_text("←←←")
    tab.get_by_role("button", name="Discards").click()
    assert tab.locator("#holders span").all_inner_texts() == [card.label for pile in view.discards for card in pile]
    tab.keys("Escape")
    expect(tab.locator("#cards button").first).to_be_focused()
    tab.keys("ArrowRight Enter")
    assert tab.moves()[len(save["moves"])] == view.hand[1]


def test_a_rivals_card_and_lifted_piece_are_shown_one_at_a_time(visit):
    save = free_save_at("shuffle", lambda game: game.player == 1 and game.phase == "lift" and game.card == "warp")
    tab, made = visit(save, at=""), len(save["moves"])
    tab.evaluate("clock.skipsPauses = false")
    with tab.expect_response("**/reply"):
        tab.click("#resume-free")
    expect(tab.locator("#spotlight")).to_contain_text("Warp")
    expect(tab.locator("#message")).to_have_text("Yellow plays Warp.")
    tab.advance(1)
    assert len(tab.stored()["moves"]) == made
    tab.advance(0.5)
    expect(tab.locator("#lifted path")).to_have_count(1)
    lift = game_of(tab.stored()).history[-1][1]
    assert (type(lift), len(tab.stored()["moves"])) == (Lift, made + 1)
    expect(tab.locator("#message")).to_have_text(f"Yellow lifts {lift.color}'s {lift.move.piece}.")
    tab.advance(1.5)
    expect(tab.locator("#message")).to_have_text(f"Yellow moves {lift.color}'s {lift.move.piece}.")
