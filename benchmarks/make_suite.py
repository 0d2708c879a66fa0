"""Write the suite of `polyblok check`: for each board, the hardest positions of many seeded games.

python benchmarks/make_suite.py > polyblok/cli/check/suite.json
"""

import json
from collections.abc import Callable, Iterator

import polyblok
from polyblok import Game, bots, bulk

BOARDS = "classic", "duo", "junior", "trigon", "trigon_3"
GAMES, ENDINGS = 5, 150  # of each style: those searched at every move, and at their end
LAST_PERFT = 200_000  # Depths are added until a count passes this.
MIN_DEPTH, MAX_DEPTH = 3, 8

# Colors that keep out of each other's way place all their pieces, and have the most moves.
_PEACEFUL = {"size": 3, "corners_gained": 0.7, "corners_lost": -0.3, "corners_taken": -1, "cells_closed": -0.3}
STYLES = [{}, {"size": 1, "corners_taken": 1}, {**_PEACEFUL, "single": -20}, {**_PEACEFUL, "single": (0, 9)}]


def counts(game: Game) -> list[int]:
    return [len(game.legal_moves(color)) for color in game.rules.colors]


def on_two_corners(game: Game) -> int:
    corners = set(polyblok.kit.corners(game))
    return sum(len(corners.intersection(move.cells)) > 1 for move in game.legal_moves())


def border_cells(game: Game) -> int:
    board, covered = game.rules.board, {cell for move in game.legal_moves() for cell in move.cells}
    most = max(len(board.edge_neighbors(cell)) for cell in covered)
    return sum(len(board.edge_neighbors(cell)) < most for cell in covered)


def ends_with(game: Game, *, out: bool, single: bool) -> bool:
    last = dict(game.placed)
    return any((not game.pieces_left(color), move.size == 1) == (out, single) for color, move in last.items())


# For each name, the position where this is highest.
RUNNING: dict[str, Callable[[Game], float]] = {
    "start": lambda game: not game.placed,
    "last to open": lambda game: len(game.placed) == len(game.rules.colors) - 1,
    "most moves": lambda game: len(game.legal_moves()),
    "most moves on two corners": on_two_corners,
    "most border cells in reach": border_cells,
    "a color is stuck": lambda game: (0 in counts(game)) * sum(counts(game)),
    "only one move": lambda game: (len(game.legal_moves()) == 1) * sum(counts(game)),
    "last piece": lambda game: (len(game.pieces_left(game.turn)) == 1) * sum(counts(game)),
}
ENDED: dict[str, Callable[[Game], float]] = {
    "out, one-cell piece last": lambda game: ends_with(game, out=True, single=True),
    "out, another piece last": lambda game: ends_with(game, out=True, single=False),
    "one-cell piece last, not out": lambda game: ends_with(game, out=False, single=True),
    "shared win": lambda game: len(game.result().winners) > 1,
}


def games(rules: str, count: int) -> Iterator[Game]:
    for style in STYLES:
        for ids in bulk.playouts(Game(rules), bulk.Weights(style), count, record=True).ids.tolist():
            game = Game(rules)
            while not game.is_over:
                game.push(ids[game.turn].pop(0))
            yield game


def one_sided_games(rules: str, count: int) -> Iterator[Game]:
    """On a small board a color goes out only if its rivals wall themselves in."""
    for seed in range(count):
        game, first, others = Game(rules), bots.Sage(seed, kept=2), bots.Builder(seed, kept=-4, taken=-4)
        while not game.is_over:
            move = (first if game.turn == 0 else others).choose(game)
            # In every other game, the one-cell piece goes down before the last.
            singles = game.legal_moves(piece="1") if seed % 2 and len(game.pieces_left(game.turn)) == 2 else []
            game.push(singles[0] if singles else move)
        yield game


def earlier(game: Game) -> Iterator[Game]:
    while game.history:
        game.pop()
        yield game.copy()


def entry(name: str, game: Game) -> dict[str, object]:
    perft = [game.perft(1)]
    while perft[-1] and len(perft) < (MAX_DEPTH if perft[-1] <= LAST_PERFT else MIN_DEPTH):
        perft.append(game.perft(len(perft) + 1))
    return {
        "name": name,
        "rules": game.rules.name,
        "position": game.to_text(),
        "turn": None if game.is_over else str(game.turn),
        "counts": counts(game),
        "points": [game.points(color) for color in game.rules.colors],
        "perft": perft,
        "moves": [[str(color), str(move)] for color, move in game.history],
    }


def entries(rules: str) -> Iterator[dict[str, object]]:
    running = [position for game in games(rules, GAMES) for position in earlier(game)]
    is_small = len(Game(rules).rules.colors) == 2
    ended = [*games(rules, ENDINGS), *one_sided_games(rules, 6 * GAMES * is_small)]
    taken: set[int] = set()
    for measures, positions in (RUNNING, running), (ENDED, ended):
        for name, measure in measures.items():
            hardest = max((game for game in positions if game.key not in taken), key=measure)
            if measure(hardest):
                taken.add(hardest.key)
                yield entry(name, hardest)


if __name__ == "__main__":
    lines = ",\n".join(json.dumps(each, separators=(",", ":")) for rules in BOARDS for each in entries(rules))
    print(f'{{"format":"polyblok-suite","version":1,"positions":[\n{lines}\n]}}')
