"""A bot of one's own, and a match to see how good it is: python examples/own_bot.py

Any object with a `choose(game)` method is a bot. From this folder, the command line takes it too:

    polyblok match own_bot:Crowder pip --rules duo
"""

import random

from polyblok import Game, Move, arena


class Crowder:
    """Plays one of its largest pieces, where that leaves it the most moves and the others the fewest."""

    def __init__(self, seed: int | None = None, ideas: int = 60) -> None:
        self.rng = random.Random(seed)
        self.ideas = ideas

    def choose(self, game: Game) -> Move:
        moves = list(game.legal_moves())
        self.rng.shuffle(moves)
        moves.sort(key=lambda move: move.size, reverse=True)
        trial = game.copy()
        return max(moves[: self.ideas], key=lambda move: (move.size, self.room_after(trial, move)))

    @staticmethod
    def room_after(game: Game, move: Move) -> int:
        me = game.turn
        game.push(move)
        # Counting moves is cheap: a MoveList knows its length without making a single Move.
        room = sum(len(game.legal_moves(color)) * (1 if color is me else -1) for color in game.rules.colors)
        game.pop()
        return room


if __name__ == "__main__":
    report = arena.Match([Crowder, "pip"], "duo", games=40, seed=0).run()
    for name, standing in zip(["Crowder", "Pip"], report.standings, strict=True):
        low, high = standing.win_interval
        print(f"{name}: {standing.wins} wins of 40 (95% interval {low:.0%} to {high:.0%})")
