import pickle

import pytest

import polyblok
from polyblok import ArgumentError, FormatError, contest, sgf
from tests.support.gtp_replies import replies
from tests.support.playing import DATA, random_game

TWO_GAMES = DATA / "formats" / "written-0.1.blksgf"


@pytest.mark.parametrize(("rules", "name"), [("duo", "a.blksgf"), ("trigon", "a.SGF"), ("shuffle", "a.json")])
def test_a_game_comes_back_from_the_format_that_its_name_asks_for(tmp_path, rules, name):
    game = random_game(rules, 9)
    game.resign(0)
    polyblok.save(game, path := tmp_path / name)
    assert path.read_text()[0] == "({"[name.endswith("json")]
    assert polyblok.load(path).to_json() == polyblok.loads(path.read_bytes()).to_json() == game.to_json()


@pytest.mark.parametrize("write", [polyblok.Game.to_json, polyblok.Game.to_text, sgf.dumps, contest.dumps])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_contents_tell_the_format(write, encoding):
    game = random_game("duo", 9)
    assert polyblok.loads(write(game).replace("\n", "\r\n").encode(encoding)).key == game.key


def test_a_seed_deals_the_cards_of_a_position_text():
    text = random_game("shuffle", 9).to_text()
    assert polyblok.loads(text, seed=1).key == polyblok.from_text(text, seed=1).key != polyblok.loads(text, seed=2).key


def test_one_of_several_games_must_be_asked_for_by_number():
    with pytest.raises(FormatError, match=r"written-0\.1\.blksgf: it holds 2 games: give the number"):
        polyblok.load(TWO_GAMES)
    with pytest.raises(FormatError, match="it holds 2 games"):
        polyblok.loads(f"{polyblok.Game('duo').to_text()}\n" * 2)
    assert len(polyblok.load(TWO_GAMES, 2).history) == 27
    for number in 0, 3, "1":
        with pytest.raises(ArgumentError, match=r"number must be|no game 3: the file has 2"):
            polyblok.load(TWO_GAMES, number)


def test_gtp_saves_over_a_file_without_losing_its_other_games(tmp_path):
    (path := tmp_path / "games.blksgf").write_bytes(TWO_GAMES.read_bytes())
    replies(f'loadsgf "{path}"', f'savesgf "{path}"')
    assert path.read_bytes() == TWO_GAMES.read_bytes()


@pytest.mark.parametrize("data", ["", "notes", pickle.dumps(polyblok.Game("duo")), b"\0" * 99], ids=range(4))
def test_what_is_no_game_is_refused(data):
    with pytest.raises(FormatError):
        polyblok.loads(data)


@pytest.mark.parametrize(
    ("game", "name", "cause"),
    [
        (polyblok.Game(), "a.png", "has no known suffix"),
        (polyblok.ShuffleGame(), "a.blksgf", "JSON"),
        ("", "a.json", "game"),
    ],
)
def test_a_save_that_is_refused_leaves_the_file(tmp_path, game, name, cause):
    (path := tmp_path / name).write_text("mine")
    with pytest.raises(polyblok.PolyblokError, match=cause):
        polyblok.save(game, path)
    assert path.read_text() == "mine"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_file_that_is_cut_off_within_a_character_keeps_its_earlier_games(encoding):
    game = random_game("duo", 4)
    for text in sgf.dumps(game), game.to_text() + "\n":
        data = f"\ufeff{text}{text}".encode(encoding)[:-9]
        assert polyblok.loads(data, 1).key == game.key
        with pytest.raises(FormatError):
            polyblok.loads(data, 2)
    with pytest.raises(FormatError, match=f"it is not {encoding} text"):
        polyblok.loads(f"\ufeff{game.to_json()}".encode(encoding)[:-9])
