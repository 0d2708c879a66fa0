"""Every backend gives the same moves in the same order, and the same games from a seed."""

import pytest

import polyblok
from tests.support.playing import run_python

FINGERPRINT = """
import hashlib, random, polyblok
from polyblok import bulk
from tests.support.random_rules import all_polyominoes

weights = bulk.Weights(dict.fromkeys(bulk.FEATURES, (0.3, -0.2)), candidates=9)
digest, rng = hashlib.sha256(), random.Random(1)
large = polyblok.Rules(board=polyblok.Board.rectangle(32), starts="a1 af1 a32 af32", pieces=all_polyominoes())
for rules in "classic", "junior", "trigon", "race_2", "obstacles_3", large:
    game = polyblok.Game(rules, seed=1)
    while not game.is_over:
        moves = game.legal_moves()
        digest.update(moves.ids.tobytes() + game.playouts(3, seed=len(moves)).tobytes() + b"%d" % game.key)
        if len(game.history) % 8 == 0:
            digest.update(polyblok.batch.observation(game).tobytes())
            digest.update(bulk.features(game, bulk.FEATURES).tobytes() + bulk.areas(game, bulk.AREAS).tobytes())
            digest.update(bulk.playouts(game, weights, 1, record=True).ids.tobytes() + b"%a" % bulk.solve(game, 2000))
        game.push(rng.choice(moves))
        digest.update(b"%d" % game.perft(2 if len(game.history) % 16 == 0 else 1))
game = polyblok.ShuffleGame(seed=1)
digest.update(game.playouts(50).tobytes() + b"%d" % game.perft(3))
print(polyblok.backend(), digest.hexdigest())
"""


def test_the_fastest_backend_is_the_default_and_portable_is_always_there():
    chosen = run_python("-c", "import polyblok; print(polyblok.backend())", POLYBLOK_BACKEND="")
    assert chosen.stdout.strip() == polyblok.backends()[0]
    assert polyblok.backends()[-1] == "portable"


def test_backends_and_processes_agree_on_order_keys_and_seeded_games():
    answers = [run_python("-c", FINGERPRINT, POLYBLOK_BACKEND=name).stdout.split() for name in polyblok.backends()]
    assert [name for name, _ in answers] == list(polyblok.backends())
    assert len({digest for _, digest in answers}) == 1


@pytest.mark.parametrize("name", [name for name in polyblok.backends() if name != polyblok.backend()])
def test_the_other_backends_match_the_reference_too(name):
    arguments = "-m", "pytest", "-q", "-p", "no:cacheprovider", "--noconftest", "tests/core/test_reference.py"
    outcome = run_python(*arguments, POLYBLOK_BACKEND=name, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    assert outcome.returncode == 0, outcome.stdout


def test_an_unknown_backend_is_an_error_and_not_a_silent_fallback():
    outcome = run_python("-m", "polyblok", "selfplay", POLYBLOK_BACKEND="warp9")
    assert outcome.returncode == 2
    [line] = outcome.stderr.splitlines()
    assert "warp9" in line
    assert "portable" in line
