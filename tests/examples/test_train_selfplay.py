import importlib.util
import re

import numpy as np
import pytest

import polyblok
from tests.support.playing import ROOT, run_python

EXAMPLE = ROOT / "examples" / "train_selfplay.py"


def test_a_little_self_play_already_beats_random():
    run = run_python(EXAMPLE, "--updates", 6, "--games", 30)
    before, after = map(int, re.findall(r"against random: won (\d+) of 30", run.stdout))
    assert before < 15 < 22 < after
    assert run.stdout.count("against pip") == 2


@pytest.mark.parametrize("name", ["window", "place", "value", "piece"])
def test_the_gradients_are_those_of_the_moves_log_probabilities(name, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # so that the example's own setting does not outlast the test
    spec = importlib.util.spec_from_file_location("train_selfplay", EXAMPLE)
    spec.loader.exec_module(example := importlib.util.module_from_spec(spec))
    rng, batch = np.random.default_rng(0), polyblok.batch.Batch("duo", 3, seed=0)
    for _ in range(6):
        batch.step(batch.random_actions())
    policy, planes, ids = example.Policy(rng), batch.observations(), batch.legal_ids()
    policy.weights = {key: rng.normal(0, 0.3, array.shape) for key, array in policy.weights.items()}
    actions, gradients = policy.sample(planes, ids, rng)

    def log_probabilities():
        logits = policy.forward(planes, ids)[0].astype(np.float64)
        return logits[ids == actions[:, None]] - np.log(np.exp(logits).sum(axis=1))

    before, nudge = log_probabilities(), rng.normal(0, 1e-4, policy.weights[name].shape)
    policy.weights[name] += nudge
    expected = (gradients[name] * nudge).reshape(3, -1).sum(axis=1)
    assert log_probabilities() - before == pytest.approx(expected, rel=0.05, abs=3e-6)
