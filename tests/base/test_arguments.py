import numpy as np
import pytest

import polyblok
from polyblok._base.arguments import as_integer


@pytest.mark.parametrize("value", [True, np.True_, np.False_, np.array(True), 1.0, "1"], ids=repr)
def test_a_truth_value_is_no_integer(value):
    assert as_integer(value) is None


@pytest.mark.parametrize("rules", ["duo", "shuffle"])
def test_a_numpy_truth_value_is_no_move(rules):
    with pytest.raises(polyblok.InvalidMoveError):
        polyblok.new_game(rules).push(np.True_)
