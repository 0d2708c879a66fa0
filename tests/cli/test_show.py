"""Results, position texts, reviews and pictures. test_show_and_selfplay.py has the formats."""

import json

import pytest

import polyblok
from polyblok import bulk, sgf
from polyblok.cli import main
from tests.support.playing import DATA, random_game

DUO = DATA / "reference" / "records" / "duo.blksgf"


@pytest.fixture
def show(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def show(*arguments, text=None, status=0):
        if text is not None:
            (tmp_path / "game").write_text(text, "utf-8")
        assert main(["show", *["game"] * (text is not None), *map(str, arguments)]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in arguments else out

    return show


def test_a_resignation_is_told_at_the_end_of_the_game_only(show):
    path = DATA / "records" / "duo-resigned.blksgf"
    assert "yellow wins" in show(path)
    report = show(path, "--json")
    assert (report["winners"], report["reason"], report["resigned"], report["turn"]) == ([1], "resignation", [0], None)
    assert show(path, "--move", 0).endswith("blue to move\n")


@pytest.mark.parametrize(
    ("moves", "result", "cause"), [(3, "W+Time", "timeout"), (3, "W+F", "forfeit"), (99, "W+R", "resignation")]
)
def test_a_result_that_the_board_does_not_show_is_told(show, moves, result, cause):
    text = sgf.dumps(sgf.Record.from_game(random_game("duo", moves), result=result))
    assert show(text=text).endswith(f"By the record, yellow won by {cause}.\n")
    report = show("--json", text=text)
    assert (report["winners"], report["reason"], report["resigned"]) == ([1], cause, [])


def test_a_rule_sets_name_with_a_joined_emoji_is_shown_from_either_format(show):
    name = "Family \U0001f468\u200d\U0001f469\u200d\U0001f467"
    game = polyblok.Game(polyblok.rules.get("duo").replace(name=name))
    assert show(text=game.to_json()).startswith(f"{name}, after")
    assert f"\nrules: {name}\n" in show(text=sgf.dumps(game))


@pytest.mark.parametrize("rules", ["trigon_2", "shuffle", "software_challenge"])
def test_a_position_text_is_taken_as_it_is_or_from_a_file(show, rules):
    first, second = (random_game(rules, moves).to_text() for moves in (4, 2))
    assert show(first, "--json")["position"] == first
    assert show("--game", 2, "--json", text=f"\ufeff# mine\n{first} # one\r\n\r\n{second}\r\n")["position"] == second
    assert show("--game", 2, "--json", text=f"{second} {first[:20]}\n{first[20:]}\n")["position"] == first
    assert "position text" in show(first[:-1], status=2)


def test_the_losses_of_a_solved_endgame_are_exact(show):
    game = sgf.load(DUO).game(21)
    before = bulk.solve(game)
    endgame = polyblok.from_text(game.to_text())
    endgame.push(played := sgf.load(DUO).game().history[21][1])
    (row,) = show("--review", "--json", text=endgame.to_json())["review"]
    lead_after = -bulk.solve(endgame).lead
    assert (row["move"], row["color"], row["played"], row["exact"]) == (1, "yellow", str(played), True)
    assert row["loss"] == before.lead - lead_after > 0


def test_a_review_has_every_move_up_to_the_position_shown(show):
    text = "(;GM[Blokus Duo];B[e10];B[f11,f12];AW[j5];W[k6,k7];W[i4,i3,i2])"
    report = show("--review", "--level", 2, "--move", 3, "--json", text=text)
    rows = [(row["move"], row["color"], row["played"]) for row in report["review"]]
    assert rows == [(1, "blue", "e10"), (2, "blue", "f11,f12"), (3, "yellow", "k6,k7")]
    assert all(row["loss"] >= 0 for row in report["review"])
    assert "analysis" not in report
    *_, last, _, blue, yellow = show("--review", "--level", 2, "--move", 3, text=text).splitlines()
    assert last.split()[:4] == ["3", "yellow", "k6,k7", f"{report['review'][2]['loss']:.1f}"]
    assert (blue.split()[:2], yellow.split()[:2]) == (["blue", "lost"], ["yellow", "lost"])
    assert show("--review", "--move", 0, text=text).endswith("There is no move to review.\n")


def test_a_review_takes_cards_and_skips_a_resignation(show):
    game = random_game("shuffle_2", 8)
    game.resign(0)
    rows = show("--review", "--level", 1, "--json", text=game.to_json())["review"]
    assert [row["played"] for row in rows] == [str(action) for _, action in game.history[:-1]]


def test_a_reviewed_record_keeps_all_that_it_had(show, tmp_path):
    damaged, other = "(;GM[Blokus Duo]CA[KOI8-R]PB[Яна];B[a1])\n", "(;GM[Blokus Duo]PB[Иван] ;B[e10])\n"
    game = "(;GM[Blokus Duo]PB[Аня]XY[own](;B[e10]C[Да];W[j5];B[f11,f12]TE[1])(;B[e10,e11]C[Or]))\nThe end\n"
    (tmp_path / "club").write_bytes((damaged + game + other).encode("koi8-r"))
    rows = show("club", "--game", 2, "--move", 2, "--review", "--level", 2, "--out", "new.blksgf", "--json")["review"]
    record = sgf.load(tmp_path / "new.blksgf")
    root, first, second, third = record.main_line()
    assert (record.players[0], root.properties["XY"]) == ("Аня", ["own"])
    assert [first.mark, second.mark, third.mark] == [rows[0]["mark"], rows[1]["mark"], "good"]
    assert first.comment.startswith("Да\nReview: ")
    assert [str(node.move) for node in root.children] == ["e10", "e10,e11", rows[0]["best"]]
    assert (root.children[1].comment, third.comment) == ("Or", "")


def test_a_saved_game_is_reviewed_into_a_record(show, tmp_path):
    game = random_game("duo", 2)
    game.resign(0)
    assert "yellow lost" in show("--review", "--level", 1, "--out", "new.blksgf", text=game.to_json())
    assert polyblok.load(tmp_path / "new.blksgf").history == game.history


@pytest.mark.parametrize(
    ("rules", "arguments", "cause"),
    [
        ("duo", "--review --out old.blksgf", "old.blksgf exists"),
        ("duo", "--review --out new.json", "must end in .blksgf"),
        ("duo", "--review --out missing/new.blksgf", "missing"),
        ("duo", "--out new.blksgf", "--out has no effect without --review"),
        ("shuffle", "--review --out new.blksgf", "the rules 'shuffle' have none"),
    ],
)
def test_a_record_that_cannot_be_written_is_refused_and_no_file_changes(show, tmp_path, rules, arguments, cause):
    (tmp_path / "old.blksgf").write_text("mine")
    assert cause in show(*arguments.split(), text=random_game(rules, 2).to_json(), status=2)
    assert {path.name for path in tmp_path.iterdir()} == {"game", "old.blksgf"}
    assert (tmp_path / "old.blksgf").read_text() == "mine"


@pytest.mark.parametrize("games", [1, 2])
def test_a_match_file_is_called_by_its_name(show, games):
    polyblok.arena.Match(["pip", "random"], "duo", games=games).run(out="match.jsonl")
    assert "match.jsonl: this is a match file" in show("match.jsonl", status=2)
    with pytest.raises(polyblok.FormatError, match=r"a match file.* --records FOLDER"):
        polyblok.load("match.jsonl")


@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG"), ("a.gif", b"GIF8")])
def test_a_pictures_name_tells_its_format(show, name, start, tmp_path):
    if name != "a.svg":
        pytest.importorskip("PIL")
    assert "yellow to move" in show(DUO, "--move", 1, "--picture", name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_picture_of_an_analysis_has_its_values(show, tmp_path):
    best, *_ = show(DUO, "--move", 4, "--level", 2, "--picture", "a.svg", "--json")["analysis"]
    assert f">{best['value']:+z.1f}<" in (tmp_path / "a.svg").read_text()
    assert "missing" in show(DUO, "--picture", "missing/a.svg", status=2)
