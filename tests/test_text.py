import pytest

import polyblok
from polyblok import text


@pytest.mark.parametrize("name", text.__all__)
def test_the_name_of_some_rules_is_refused_in_place_of_a_game(name):
    with pytest.raises(polyblok.ArgumentError, match="expected a game, not 'duo'"):
        getattr(text, name)("duo")
