"""These need pentobi-gtp, and one also twogtp, on the PATH."""

import shutil
import subprocess
import sys

import pytest

import polyblok
from polyblok import arena, gtp, sgf
from polyblok.gtp import layouts
from polyblok.sgf.variants import VARIANTS
from tests.support.playing import ROOT, random_game

pytestmark = pytest.mark.skipif(not shutil.which("pentobi-gtp"), reason="pentobi-gtp is not on the PATH")
PENTOBI = "pentobi-gtp --nobook --level 1"


@pytest.fixture(scope="module")
def pentobi():
    with gtp.Engine(PENTOBI, seed=1) as engine:
        yield engine


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.rules.name)
def test_pentobi_loads_what_we_write_with_the_same_score(pentobi, variant, tmp_path):
    game = random_game(variant.rules)
    record = sgf.Record.from_game(game, players=["李 ]\\"] * len(variant.players))
    record.root.add(game.root().legal_moves()[0], comment="a variation]")
    set_up = polyblok.Game.from_position(game.rules, game.placed[:20], game.placed[20][0])
    for _, move in game.history[20:]:
        set_up.push(move)
    for written in record, set_up:
        sgf.save(written, path := tmp_path / "game.blksgf")
        pentobi.send(f'loadsgf "{path}"')
        assert pentobi.send("final_score") == variant.score(game)


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.rules.name)
def test_pentobis_layout_is_drawn_as_pentobi_draws_it(pentobi, variant):
    game = polyblok.Game(variant.rules)
    pentobi.send(f"set_game {variant.title}")
    for color, move in random_game(variant.rules).history:
        game.push(move)
        pentobi.send(f"play {variant.colors[color]} {move}")
        theirs = pentobi.send("showboard").splitlines()
        assert list(map(str.rstrip, layouts.pentobi(game, variant.title, False))) == list(map(str.rstrip, theirs))


def test_pentobi_loads_free_starts_and_set_ups_in_mid_game(pentobi, tmp_path):
    record = sgf.Record(polyblok.rules.get("duo").replace(free_start=True))
    record.root.add("j5,j6").add("e10").add_setup({"yellow": ["j5,j6", "a1"]})
    sgf.save(record, path := tmp_path / "game.blksgf")
    pentobi.send(f'loadsgf "{path}"')
    assert pentobi.send("final_score") == "W+3"


def test_pentobi_keeps_in_step_from_a_set_up_and_after_undos(pentobi):
    game = polyblok.Game.from_position("duo", {"blue": ["a1"], "yellow": ["n14,n13"]}, "yellow")
    for turn in range(12):
        game.push(pentobi.choose(game))
        if turn % 5 == 3:
            game.pop()
            game.pop()
    assert set(pentobi.send("all_legal b").split()) == set(map(str, game.legal_moves("blue")))


def test_pentobi_plays_a_match():
    pentobi, random = arena.Match([f"gtp:{PENTOBI}", "random"], "duo", games=2).run().standings
    assert (pentobi.wins, random.wins) == (2, 0)


@pytest.mark.skipif(not shutil.which("twogtp"), reason="twogtp is not on the PATH")
def test_twogtp_runs_a_match_with_our_engine(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    engines = "--black", f"{sys.executable} -m polyblok gtp --bot pip", "--white", f"{PENTOBI} --quiet --noresign"
    command = "twogtp", "--game", "duo", "--nugames", "2", "--file", "match", "--quiet", *engines
    subprocess.run(command, cwd=tmp_path, check=True, timeout=300)
    assert [record.game().is_over for record in sgf.load_all(tmp_path / "match.blksgf")] == [True, True]
