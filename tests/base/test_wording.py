import json

import polyblok
from polyblok import arena, sgf
from polyblok._base.wording import counted
from polyblok.batch import Batch
from polyblok.cli import main


def test_only_one_is_singular():
    assert [counted(number, "point") for number in (0, 1, -1, 2)] == ["0 points", "1 point", "-1 point", "2 points"]
    assert counted(1200, "move", ",") == "1,200 moves"


def test_one_of_a_thing_is_named_in_the_singular(capsys, tmp_path, monkeypatch):
    assert repr(sgf.loads("(;GM[Blokus Duo];B[e10])")) == "<Record duo, 1 move>"
    assert repr(Batch("duo", 1)) == "<Batch of 1 game of duo>"
    for kind in arena.Match, arena.Tournament:
        assert ", 1 game of duo" in repr(kind(["pip", "random"], "duo", games=1))
    assert "1 kind of piece" in polyblok.rules.get("duo").replace(pieces=[polyblok.Piece("1", "#", 2)]).summary
    monkeypatch.chdir(tmp_path)
    alone = polyblok.Rules(board=polyblok.Board.rectangle(1), starts="a1", pieces=[polyblok.Piece("1", "#")])
    (tmp_path / "rules.json").write_text(json.dumps(polyblok.rules.to_data(alone)))
    assert main(["selfplay", "--rules", "rules.json", "--bot", "pip"]) == 0
    assert ": 1 move by pip" in capsys.readouterr().out
