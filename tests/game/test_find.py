import pytest

import polyblok
from polyblok import kit
from tests.support.diagrams import TWO_EACH, play, position
from tests.support.playing import after, random_game


def found(game, words):
    return list(map(str, game.find(words)))


@pytest.mark.parametrize("rules", polyblok.rules.PRESETS)
def test_every_action_is_found_by_its_text_and_every_placement_by_its_piece_and_a_cell(rules):
    game = random_game(rules, 24)
    saved = game.history
    while game.history:
        action = game.pop()
        assert game.find(str(action)) == [action]
        if isinstance(action, polyblok.Move):
            cell = action.cells[-1]
            assert game.find(f"{action.piece} {cell}") == sorted(game.legal_moves(piece=action.piece, covering=cell))
    assert len(saved) == 24


@pytest.mark.parametrize("words", ["2 e10 e11", " i2  E11,e10 ", "2, e10, e11", "2 on e10,e11", "E11 e10"])
def test_a_placement_may_be_typed_in_several_ways(words):
    assert found(polyblok.Game("duo"), words) == ["e10,e11"]


def test_a_piece_alone_means_all_its_placements():
    game = polyblok.Game("duo")
    assert game.find("x") == sorted(game.legal_moves(piece="X"))


@pytest.mark.parametrize(
    "words", ["", " ", ",", "hello", "F there", "F a1", "F z99", "a1", "pass", "wild", "lift", "\0"]
)
@pytest.mark.parametrize("rules", ["duo", "shuffle"])
def test_words_that_mean_nothing_legal_find_nothing(rules, words):
    assert polyblok.new_game(rules).find(words) == []


def test_only_text_is_read():
    with pytest.raises(polyblok.ArgumentError, match="expected words"):
        polyblok.Game().find(5)


def test_passing_is_found_where_it_is_legal_and_nothing_at_the_end():
    assert polyblok.Game("race").find(" Pass") == [polyblok.PASS]
    assert random_game("race").find("pass") == random_game("duo").find("1") == []


def test_cards_and_colors_are_found_by_the_start_of_their_names():
    game = position("shuffle", TWO_EACH, hands={0: ["wild", "warp"]})
    assert [found(game, words) for words in ("w", "WI", "skip", "F")] == [["wild", "warp"], ["wild"], [], []]
    assert found(position("shuffle", TWO_EACH, hands={0: ["edge_to_edge"]}), "edge to") == ["edge_to_edge"]
    assert found(play(game, "wild"), "y") == ["yellow"]


def test_warps_piece_is_found_by_a_cell_or_its_name_and_so_is_its_new_place():
    game = play(position("shuffle", TWO_EACH, hands={0: ["warp"]}), "warp")
    assert found(game, "f6") == found(game, "lift e6") == found(game, "2 f6") == ["lift e6,f6"]
    assert (len(game.find("2")), found(game, "b6"), found(game, "d4")) == (3, [], [])
    assert found(play(game, "lift f6"), "f5") == found(game, "2") == ["f5,f6"]


def test_a_cell_that_is_also_a_pieces_name_is_a_cell_under_warp():
    placed = {"blue": ["a20"], "yellow": ["h2", "i3,i4"]}
    game = play(polyblok.ShuffleGame.from_position("shuffle", placed, hands={0: ["warp"]}), "warp")
    assert (found(game, "i3"), found(game, "I3")) == (["lift i3,i4"], [])
    assert found(play(game, "lift i3"), "i3") == ["i3,j3"]


@pytest.mark.parametrize(
    ("words", "reason", "message"),
    [
        ("F a1", "no_corner", "F cannot cover a1: the piece must touch blue at a corner"),
        ("2 f11 a1", "no_placement", "2 cannot cover f11 and a1"),
        ("1", "piece_used", "blue has no 1 left"),
        ("F z1", "off_board", "z1 is off the board"),
        ("e11 e12", "own_edge", "blue cannot place 2 on e11,e12: e11 shares an edge with blue's e10"),
    ],
)
def test_the_kit_says_why_words_find_nothing(words, reason, message):
    refusal = kit.explain_words(after("duo", "e10", "j5"), words)
    assert (refusal["reason"], refusal["message"]) == (reason, message)


def test_the_kit_explains_words_in_every_phase():
    game = position("shuffle", TWO_EACH, hands={0: ["warp"]})
    assert (kit.explain_words(game, "wa", seat=0), kit.explain_words(game, "F c4")["reason"]) == (None, "wrong_phase")
    assert kit.explain_words(play(game, "warp"), "b6")["message"].endswith("it is blue's, not an opponent's")
    assert kit.explain_words(game, "F")["message"] == "no such F can be lifted"
    assert kit.explain_words(play(game, "lift f6"), "V3 d4")["reason"] == "wrong_piece"
    assert kit.explain_words(random_game("duo"), "F e10")["reason"] == "game_over"
    with pytest.raises(polyblok.InvalidMoveError, match="'there' is not a cell"):
        kit.explain_words(game, "F there")


@pytest.mark.parametrize("rules", ["classic", "shuffle"])
def test_push_points_to_find_for_words_that_begin_with_a_piece(rules):
    game = polyblok.new_game(rules)
    for words in "F a20", "f a20", "L4 a20", "F on a20", "F":
        with pytest.raises(polyblok.PolyblokError, match=rf"call find\('{words}'\)"):
            game.push(words)
        assert game.find(words)
    for words in "l4 a20", "L4,a20", "what a20":
        with pytest.raises(polyblok.PolyblokError) as refusal:
            game.push(words)
        assert "find" not in str(refusal.value)


@pytest.mark.parametrize("rules", ["classic", "shuffle"])
def test_explain_points_to_find_too(rules):
    game = polyblok.new_game(rules)
    with pytest.raises(polyblok.InvalidMoveError, match=r"call find\('X e10'\)"):
        game.explain("X e10")
    assert not game.is_legal("X e10")
