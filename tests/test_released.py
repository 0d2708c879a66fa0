"""What a release computed from a seed stays the same, and what it pickled opens. Never write these samples anew."""

import json
import pickle

import pytest

import polyblok
from tests.support import seeded
from tests.support.picklable import VERSION_1, VERSION_2, played, resigned_game
from tests.support.playing import DATA

DIGESTS = json.loads((DATA / "seeded.json").read_text("utf-8"))


@pytest.mark.parametrize("name", DIGESTS)
def test_keys_and_all_that_follows_from_a_seed_are_as_released(name):
    assert seeded.digests(name) == DIGESTS[name]


@pytest.mark.parametrize(("version", "name"), [*((1, name) for name in VERSION_1), *((2, name) for name in VERSION_2)])
def test_a_released_pickle_opens_whole_and_can_be_pickled_again(version, name):
    if name.endswith("environment"):
        pytest.importorskip("pettingzoo")
    make, observe = (VERSION_1 if version == 1 else VERSION_2)[name]
    data, expected = (DATA / f"pickles-{version}" / f"{name}.pickle").read_bytes(), observe(make())
    assert observe(pickle.loads(data)) == expected
    assert observe(pickle.loads(pickle.dumps(pickle.loads(data)))) == expected


def test_a_saved_game_with_a_resignation_and_the_later_options_opens_whole():
    assert played(polyblok.from_json((DATA / "game-1-options.json").read_bytes())) == played(resigned_game())
