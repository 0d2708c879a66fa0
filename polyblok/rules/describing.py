"""Says what a rule set is. Every sentence comes from the fields, so it is true for any rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from polyblok._base.color import label
from polyblok._base.lattice import Lattice
from polyblok._base.wording import counted
from polyblok.rules.cards import Card
from polyblok.rules.options import SCORING_TERMS, Combine, Ending, Scoring

if TYPE_CHECKING:
    from polyblok.rules.ruleset import Rules

_MOST_CELLS_NAMED = 8
_ENDINGS = {
    Ending.FIRST_COLOR_OUT: "a color has placed every piece",
    Ending.FIRST_SIDE_OUT: "a side has placed every piece",
}


def sentences(rules: Rules) -> tuple[str, ...]:
    """Return the rules in the order in which a player needs them."""
    parts = _set_up, _players, _placing, _cards, _points, _ending
    return tuple(sentence[0].upper() + sentence[1:] + "." for part in parts for sentence in part(rules))


def summary(rules: Rules) -> str:
    """Return the players, the board and each option that is in use."""
    board = rules.board
    traits = [
        counted(len(rules.seats), "player"),
        f"{board.width} by {board.height}"
        if board.lattice is Lattice.SQUARES
        else counted(len(board.cells), "triangle"),
        board.holes and "holes",
        rules.deck and "cards",
        rules.teams and counted(len(rules.teams), "team"),
        len(rules.seats) + (rules.shared is not None) < len(rules.colors) and f"{len(rules.colors)} colors",
        rules.shared and f"{rules.shared} is shared",
        len(rules.pieces) < rules.pieces.piece_count and f"{counted(len(rules.pieces), 'kind')} of piece",
        rules.removed and "a handicap",
        not rules.flips and "no flipping",
        rules.obstacles and "obstacles",
        rules.scoring is Scoring.SQUARES and "no bonus",
        SCORING_TERMS[rules.scoring].counts_left and f"-1 per {_cell(rules)} in hand",
        rules.combine is Combine.WORST and "the worst color counts",
        rules.passing and "passing",
        rules.first_piece and ("a choice of first pieces" if rules._listed_first_pieces else "a set first piece"),
        rules.rounds and counted(rules.rounds, "round"),
        rules.komi and "komi",
        rules.ending in _ENDINGS and f"ends when {_ENDINGS[rules.ending]}",
    ]
    return ", ".join(trait for trait in traits if trait and isinstance(trait, str))


def listed(items: Iterable[object], last: str = "and") -> str:
    """Return "a, b and c"."""
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def _cell(rules: Rules) -> str:
    return "square" if rules.board.lattice is Lattice.SQUARES else "triangle"


def _set_up(rules: Rules) -> Iterator[str]:
    board, pieces = rules.board, rules.pieces
    holes = f", with {counted(len(board.holes), 'hole')}" if board.holes else ""
    if board.lattice is Lattice.SQUARES:
        yield f"the board is {board.width} by {board.height} squares{holes}"
    else:
        yield f"the board is a hexagon of {counted(len(board.cells), 'triangle')}{holes}"
    cells = counted(pieces.cell_count, _cell(rules))
    yield f"{'a set' if rules.removed else 'each color'} has {counted(pieces.piece_count, 'piece')}, of {cells} in all"
    for color, names in zip(rules.colors, rules.removed, strict=False):
        yield f"{color} has a set without {listed(names)}" if names else f"{color} has a whole set"
    if obstacles := rules.obstacles:
        count = pieces.piece_count if obstacles.count is None else obstacles.count
        count, how = (count, "scattered") if obstacles.layout is None else (len(obstacles.layout), "laid out")
        if count:
            yield f"{counted(count, 'green piece')} {'is' if count == 1 else 'are'} {how} first, to stand in the way"


def _players(rules: Rules) -> Iterator[str]:
    seats = list(map(label, rules.seats))
    if len(seats) == 1:
        yield f"one player plays alone, with {listed(rules.colors)}"
    elif all(len(colors) == 1 for colors in rules.seats):
        yield f"{len(seats)} players have one color each: {listed(seats)}"
    else:
        for seat, colors in enumerate(rules.seats, 1):
            yield f"player {seat} has {listed(colors)}"
    for team in rules.teams:
        if len(team) > 1:
            yield f"{listed(seats[seat] for seat in team)} are a team"
    if rules.shared is not None:
        yield f"the players take turns to play {rules.shared}, which scores for nobody"
    order = rules.colors[rules.first :] + rules.colors[: rules.first]
    if len(order) > 1:
        yield f"the colors take turns in the order {', '.join(map(str, order))}"


def _placing(rules: Rules) -> Iterator[str]:
    yield "a turn places one piece on free cells of the board"
    yield f"a piece may be turned {'and' if rules.flips else 'but not'} flipped"
    if not rules.free_start:
        starts = listed(f"{cell} for {color}" for color, cell in zip(rules.colors, rules.starts, strict=False))
        yield f"a color's first piece must cover its start cell: {starts}"
    elif set(rules.starts) == set(rules.board._border):
        yield "a color's first piece must cover a cell of the board's border"
    elif len(rules.starts) <= _MOST_CELLS_NAMED:
        yield f"a color's first piece must cover a free start cell: {listed(rules.starts, 'or')}"
    else:
        yield f"a color's first piece must cover any free one of the {len(rules.starts)} start cells"
    if rules._draws_first_piece:
        yield "one of the largest pieces is drawn for each game, and every color must open with it"
    elif rules._listed_first_pieces:
        yield f"each color must open with one of the pieces {listed(rules._listed_first_pieces, 'or')}"
    elif rules.first_piece:
        yield f"every color must open with the piece {rules.first_piece}"
    yield "each later piece must touch a piece of its own color at a corner, and must share no edge with that color"
    if rules.board.lattice is Lattice.TRIANGLES:
        yield "any contact at a point counts as a corner, also a tip against the side of a piece"
    if len(rules.colors) > 1 or rules.obstacles:
        yield "it may touch other colors in any way"
    if rules.passing:
        yield f"a color may pass{' after its first piece' * bool(rules.first_piece)}, and may move again later"
    else:
        yield "a color must place a piece if it can"
    if len(rules.colors) > 1:
        yield "a color that cannot place a piece is skipped"


def _cards(rules: Rules) -> Iterator[str]:
    if not (deck := rules.deck) or not deck.cards:
        return
    yield f"each color has a face-down pile of {counted(len(deck.cards), 'card')}"
    if any(len(colors) > 1 for colors in rules.seats):
        yield "a player with several colors shuffles their piles into one, and plays any card for any of them"
    hand = "a hidden hand of two" if len(deck.cards) > 1 else "a hidden card for each of its colors, up to two"
    yield f"the first round is played without cards, and each player draws {hand}"
    yield "in every later turn you must play a card if you hold one, then place a piece, and then draw a card"
    if rules.shared is not None and deck.shared_hand:
        yield f"{rules.shared} has a hand of its own, which only the player whose turn it is sees"
    elif rules.shared is not None:
        yield f"{rules.shared} has no hand: whoever plays it turns up its top card and must play that"
    for card in dict.fromkeys(deck.cards):
        yield f"{card.label} ({getattr(deck, card)} in a pile): {card.description.removesuffix('.')}"
    if helpers := [card.label for card in (Card.WILD, Card.EDGE_TO_EDGE) if getattr(deck, card)]:
        yield f"a color that can place a piece only with {listed(helpers, 'or')} must play such a card if it holds one"
    yield "a card that cannot be carried out is discarded without effect"


def _points(rules: Rules) -> Iterator[str]:
    terms, cell = SCORING_TERMS[rules.scoring], _cell(rules)
    if terms.counts_left:
        yield f"a color loses a point for each {cell} of the pieces that it has not placed"
    else:
        yield f"a color gets a point for each {cell} that it has placed"
    if terms.out_bonus:
        yield f"it gets {terms.out_bonus} points for placing every piece"
    if terms.single_bonus and any(piece.size == 1 for piece in rules.pieces):
        when = "it places every piece and the last" if terms.single_needs_out else "the last piece that it places"
        yield f"it gets {terms.single_bonus} more if {when} is the single {cell}"
    if any(len(side) > 1 for side in rules.sides):
        points = "the sum of its colors' points" if rules.combine is Combine.SUM else "the points of its worst color"
        yield f"a {'team' if rules.teams else 'player'} scores {points}"
    for colors, komi in zip(rules.seats, rules.komi, strict=False):
        if komi:
            yield f"{label(colors)} starts with {counted(komi, 'point')}"


def _ending(rules: Rules) -> Iterator[str]:
    yield "the game ends when no color can place a piece"
    if rules.ending is Ending.FIRST_COLOR_OUT:
        yield "it also ends as soon as a color has placed every piece"
    elif rules.ending is Ending.FIRST_SIDE_OUT:
        yield f"it also ends as soon as a {'team' if rules.teams else 'player'} has placed every piece of its colors"
    if rules.rounds is not None:
        yield f"it also ends after {counted(rules.rounds, 'round')}"
    elif rules.passing:
        yield "it also ends when every color that could move has passed in a row"
    if len(rules.seats) == 1:
        yield "the player wins only by placing every piece"
    else:
        yield "the highest score wins, and equal scores share the win"
