import pytest

from polyblok import Card, new_game, rules


@pytest.mark.parametrize(
    ("name", "said", "unsaid"),
    [
        ("duo", "start cell: e10 for blue and j5 for yellow.", "card"),
        ("duo:first=yellow", "in the order yellow, blue.", "starts with"),
        ("duo:komi=[0,1]", "Yellow starts with 1 point.", "Blue starts"),
        ("duo:pieces=[2,I3]", "2 pieces, of 5 squares", "single square"),
        ("duo:removed.blue=[X,F]", "Blue has a set without F and X. Yellow has a whole set.", "Each color has 21"),
        ("duo:flips=false", "turned but not flipped", "and flipped"),
        ("duo:first_piece=[1,2]", "one of the pieces 1 or 2.", "drawn"),
        ("duo:colors=1", "wins only by placing every piece", "take turns"),
        ("junior", "24 pieces, of 88 squares", "for placing every piece"),
        ("classic_2", "Player 2 has yellow and green.", "team"),
        ("classic_3", "take turns to play green", "sum"),
        ("classic_teams", "Blue and red are a team.", "worst"),
        ("trigon", "a free start cell: r15, r4, j12, j7, z12 or z7.", "square"),
        ("race", "as soon as a color has placed every piece", "must place a piece if it can"),
        ("obstacles_3", "21 green pieces are scattered", "laid out"),
        ("software_challenge", "after 24 rounds", "passed in a row"),
        ("shuffle_2", "the points of its worst color", "gets a point"),
        ("shuffle:deck.warp=0", "Skip (1 in a pile): The next color loses its turn.", "Warp"),
        ("shuffle:scoring=mattel_shuffle", "5 more if the last piece that it places is", "every piece and"),
        ("shuffle_3:deck.shared_hand=true", "Green has a hand of its own", "no hand"),
    ],
)
def test_the_sentences_follow_the_fields(name, said, unsaid):
    text = " ".join(rules.get(name).describe())
    assert said in text
    assert unsaid not in text


def test_no_two_presets_have_the_same_sentences_or_summary():
    assert len({each.describe() for each in rules.PRESETS.values()}) == len(rules.PRESETS)
    assert len({each.summary for each in rules.PRESETS.values()}) == len(rules.PRESETS)


def test_a_pile_of_one_card_gives_no_hand_of_two():
    one_card = rules.get("duo").replace(deck=rules.Deck(**{card: int(card is Card.WILD) for card in Card}))
    game = new_game(one_card, seed=1)
    for move in "e10", "j5":
        game.push(move)
    assert game.view(0).hand_sizes == (1, 1)
    assert "each player draws a hidden card for each of its colors" in " ".join(one_card.describe())
