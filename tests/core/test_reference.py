"""The core against figures from Pentobi, an independent engine. test_backends.py repeats this on each backend."""

import json
import zlib

import pytest

import polyblok
from tests.support.playing import DATA, after


def rows(name):
    return [json.loads(line) for line in (DATA / "reference" / name).read_text().splitlines()]


@pytest.mark.parametrize("record", rows("games.jsonl"), ids=lambda record: record["variant"])
def test_every_ply_and_final_score_of_a_reference_game(record):
    game = polyblok.Game(record["variant"])
    for color, move, count, digest in record["plies"]:
        moves = game.legal_moves()
        assert (game.turn, len(moves)) == (color, count)
        assert sum(zlib.crc32(str(each).encode()) for each in moves) % 2**32 == digest
        game.push(move)
    assert list(game.result().points) == record["points"]


@pytest.mark.parametrize("row", rows("perft.jsonl"), ids=lambda row: f"{row['variant']}-{row['count']}")
def test_reference_perft(row):
    game = after(row["variant"], *row["moves"])
    assert game.perft(row["depth"]) == row["count"]
    assert game.perft(row["depth"], threads=2) == row["count"]


def test_polyiamonds_have_their_published_names():
    rules = polyblok.rules.get("trigon")
    placements = json.loads((DATA / "reference" / "trigon-pieces.json").read_text())
    assert sorted(placements) == sorted(rules.pieces.names)
    assert [rules.move(text).piece for text in placements.values()] == list(placements)
