import json
import pickle

import pytest

import polyblok
from polyblok import Board, Rules, RulesError, rules
from polyblok.batch import Batch
from tests.support.playing import DATA

DUO = rules.get("duo")


def test_a_start_cell_that_no_color_would_use_is_refused():
    data = {"board": rules.to_data(DUO)["board"], "starts": ["e10", "j5", "a1"], "colors": 2}
    for make in (
        lambda: Rules(board=Board.rectangle(14), starts="e10 j5 a1", colors=2),
        lambda: DUO.replace(starts="e10 j5 a1"),
        lambda: rules.from_data(data),
    ):
        with pytest.raises(RulesError, match="none of the 2 colors would start on a1: give 2 cells, or set free_start"):
            make()
    assert DUO.replace(starts="e10 j5 a1", free_start=True).starts_of("blue") == ("e10", "j5", "a1")


def test_what_was_stored_with_a_spare_start_cell_still_opens():
    stored = json.loads((DATA / "unused-start-1.json").read_text())
    game = polyblok.from_json(json.dumps(stored["game"]))
    batch = Batch(game.rules.replace(name="other"), 1)
    batch.unpack(bytes.fromhex(stored["row"]))
    others = polyblok.from_text(stored["text"]), pickle.loads(bytes.fromhex(stored["pickle"])), batch.game(0)
    assert [other.key for other in others] == [game.key] * 3
    assert game.to_text() == stored["text"]
