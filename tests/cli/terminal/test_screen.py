"""What is left in a window when the terminal game waits for a line."""

import io
import re

import pytest
from rich.console import Console
from rich.text import Text

import polyblok
from polyblok import kit
from polyblok.cli.terminal.dialog import Dialog
from polyblok.cli.terminal.players import TerminalGame, seated
from polyblok.cli.terminal.screen import Screen
from tests.support.diagrams import play
from tests.support.playing import random_game


def windows(game, lines, color=False, width=80, height=24):
    """Type lines as the seat that decides. Before each and at the end, note what has not scrolled off."""
    console = Console(file=io.StringIO(), width=width, height=height, force_terminal=True, color_system="256")
    session, lines, shown = TerminalGame(game, seated(game.rules, game.player, ["pip"]), 1), iter(lines), []

    def ask(prompt):
        rows = console.file.getvalue().splitlines()[1 - height :]
        shown.append("\n".join(Text.from_ansi(row).plain for row in rows))
        assert max(map(len, shown[-1].splitlines())) < width
        console.file.write(f"{prompt}\n")
        if (line := next(lines, None)) is None:
            raise EOFError
        return line

    Dialog(session, Screen(console, color), ask, None, None).run()
    return shown


def assert_whole(window, game, pieces):
    assert re.search(rf"(?m)^{game.rules.board.height}[ *]", window), window
    assert re.search(r"(?m)^   a ?b ?c", window), window
    assert all(re.search(rf"[ (]{piece}\b", window) for piece in pieces), window
    assert all(re.search(rf"{side[-1]} +-?\d+", window) for side in game.rules.sides), window


@pytest.mark.parametrize(
    ("rules", "color"), [*((name, False) for name in polyblok.rules.PRESETS), ("shuffle_2", True), ("trigon", True)]
)
def test_the_board_the_whole_hand_and_the_scores_fit_80_by_24(rules, color):
    game = random_game(rules, 4)
    pieces = game.pieces_left(game.turn)
    for window in windows(game, ["I4 a1"], color):
        assert_whole(window, game, pieces)
        assert re.search(r"▀▀▀|# ?# ?#|■ ?■ ?■|\^ ?v ?\^|▲ ?▼ ?▲", "".join(row[40:] for row in window.splitlines()))


@pytest.mark.parametrize("color", [False, True])
@pytest.mark.parametrize("rules", ["shuffle", "shuffle_2", "shuffle_3"])
def test_the_cards_that_the_rivals_played_stay_in_view(rules, color):
    game = random_game(rules, 5, seed=1)
    while game.card is not None:
        game.push(game.legal_moves()[0])
    since, last, seat = len(game.history), game.pop(), game.player
    window = windows(game, [str(last)], color)[-1]
    played = [event["text"].split(maxsplit=1)[1] for event in kit.events(game, since, seat) if event["kind"] == "play"]
    assert played
    assert_whole(window, game, game.pieces_left(game.turn))
    assert all(word in window for words in played for word in words.split()), window


def test_a_long_list_of_placements_is_cut_and_says_so():
    [_, _, window] = windows(polyblok.new_game("trigon"), ["F r4", "99"], height=22)
    assert re.search(r"\d+ more: name another cell too", window)
    assert "\n18 " in f"\n{window}"


def test_a_narrow_board_marks_pieces_in_lower_case_and_empty_cells_with_a_star():
    game = play(polyblok.new_game("trigon"), "r15")
    _, corners, after = windows(game, ["1", "r4"])
    assert corners.count("*") == 5
    assert re.search(r"[.']r+[.']", after)


def test_a_large_window_has_the_wide_board_and_a_small_one_the_panel_above():
    assert "   a b c" in windows(polyblok.new_game("trigon"), [], width=140, height=40)[0]
    [window] = windows(polyblok.new_game("duo"), [], width=40, height=50)
    assert window.index("pieces left") < window.index("\n14 . .")
