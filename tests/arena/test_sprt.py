import math
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import polyblok
from polyblok import arena
from tests.support import entrants
from tests.support.playing import untimed

MATCH = arena.Match(["pip", "random"], "duo", opening=2, games=60, sprt=(0, 100))


def test_the_verdict_depends_neither_on_the_workers_nor_on_the_order_of_a_file(tmp_path):
    expected, out = MATCH.run(), tmp_path / "match.jsonl"
    assert (expected.sprt.accepted, 2 * sum(expected.sprt.pairs)) == ("H1", len(expected.outcomes))
    assert MATCH.report(expected.outcomes[:-1]).sprt.accepted is None
    arena.Match(["pip", "random"], "duo", opening=2, games=len(expected.outcomes) + 20).run(out=out)
    lines = out.read_text().splitlines(keepends=True)
    out.write_text("".join(random.Random(0).sample(lines, len(lines) // 2)))
    with ThreadPoolExecutor(3) as executor:
        reports = MATCH.run(executor, out=out), MATCH.run(out=out)
    for report in reports:
        assert (report.sprt, untimed(report)) == (expected.sprt, untimed(expected))


def test_a_clean_sweep_has_the_likelihood_ratio_of_that_many_wins():
    test = arena.Match(["pip", f"{entrants.OWN}:Faulty:fault=raises"], "duo", sprt=(0, 100)).run().sprt
    assert (test.pairs, test.accepted) == ((0, 0, 0, 0, 12), "H1")
    assert test.llr == pytest.approx(12 * math.log(2 / (1 + 10**-0.25)))


def test_a_test_that_runs_out_of_games_has_no_verdict():
    report = arena.Match(["pip", "pip"], "duo", games=5, sprt=(0, 5)).run()
    assert (len(report.outcomes), sum(report.sprt.pairs), report.to_data()["sprt"]["accepted"]) == (5, 2, None)


def test_repeats_are_no_evidence_and_end_the_match():
    report = arena.Match([entrants.First] * 2, "duo", sprt=(0, 200)).run()
    assert (sum(report.sprt.pairs), report.sprt.accepted, len(report.outcomes)) == (1, None, 102)


@pytest.mark.parametrize("terms", [(5, 0), (0, 0), (0,), "0 5", (0, math.nan), (0, 5, 0, 0.05), (0, 5, 0.5, 0.5)])
def test_senseless_terms_are_refused(terms):
    with pytest.raises(polyblok.ArgumentError, match=r"(?i)sprt"):
        arena.Match(["pip", "pip"], sprt=terms)


def test_it_takes_two_bots():
    with pytest.raises(polyblok.ArgumentError, match="two bots, not 3"):
        arena.Match(["pip"] * 3, sprt=(0, 5))
