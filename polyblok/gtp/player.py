"""Who chooses an engine's moves: the book, and then the bot."""

from __future__ import annotations

import functools
import random
from collections.abc import Callable
from typing import TypeAlias

from polyblok import bots
from polyblok._base.cells import Cell
from polyblok._base.color import Color
from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok._base.printable import cause_of
from polyblok._core.move import Move
from polyblok.batch.symmetry import motions
from polyblok.bots.policy import Policy, decide
from polyblok.game.plain import Game
from polyblok.sgf import Record


class Book:
    """Records whose moves are marked good where they should be played.

    Pentobi's books leave out what follows by turning or flipping the board, so every image is looked up.
    """

    def __init__(self, records: list[Record]) -> None:
        self._rules = rules = records[0].rules
        if any((each.rules.board, each.rules.pieces) != (rules.board, rules.pieces) for each in records):
            raise FormatError("the games of a book must have the same board and pieces")
        self._images = [image for _, image in motions(rules.board)]
        self._good: dict[tuple[Color | None, frozenset[tuple[Cell, Color]]], list[Move]] = {}
        for node in (node for record in records for node in record.walk()):
            if node.parent and node.move and node.mark in ("good", "very good"):
                owners = _owners(node.parent.game(), self._images[0])
                self._good.setdefault((node.color, owners), []).append(node.move)

    def moves(self, game: Game) -> list[Move]:
        """Return the legal moves that the book has for the color to move."""
        if (game.rules.board, game.rules.pieces) != (self._rules.board, self._rules.pieces):
            return []
        found: list[Move] = []
        for image in self._images:
            source = {other: cell for cell, other in image.items()}
            good = self._good.get((game.turn, _owners(game, image)), [])
            found += [game.rules.move([source[cell] for cell in move.cells]) for move in good]
        return list(filter(game.is_legal, dict.fromkeys(found)))


def _owners(game: Game, image: dict[Cell, Cell]) -> frozenset[tuple[Cell, Color]]:
    return frozenset((image[cell], color) for color, move in game.placed for cell in move.cells)


BotLike: TypeAlias = str | Callable[[int], Policy]

DEFAULT_LEVEL = 4


class Player:
    """A bot's policy, and Champion's opinion of the position in which it last chose.

    Args:
        bot: None is Champion, at `DEFAULT_LEVEL` or for as long as a clock allows.
        seed: The first policy's.

    Attributes:
        candidates: Returns the moves of the position of the last choice, as Champion's search found them. If there
            was no such search, the first call makes one.
    """

    def __init__(self, bot: BotLike | None, seed: int) -> None:
        if not (bot is None or isinstance(bot, str) or callable(bot)):
            raise ArgumentError(f"expected a bot's name, or a function that makes a bot from a seed, not {brief(bot)}")
        self._bot = bot
        self._policy, self._rng = self._new_policy(seed), random.Random(seed)
        self._by_budget: dict[int, bots.Champion] = {}  # the last that stood in for the policy, which keeps its tree
        self.candidates: Callable[[], list[bots.Candidate]] = list

    def restart(self, seed: int) -> None:
        policy = self._new_policy(seed)
        self.close()
        self._policy, self._rng, self._by_budget = policy, random.Random(seed), {}

    def close(self) -> None:
        getattr(self._policy, "close", lambda: None)()

    def choose(self, game: Game, seconds: float | None, book: Book | None, simulations: int) -> Move:
        """Return a legal move. Champion takes `simulations`, unless they are 0, in place of its own budget."""
        policy = self._policy
        if isinstance(policy, bots.Champion) and (simulations or (self._bot is None and seconds is not None)):
            if simulations not in self._by_budget:
                self._by_budget = {
                    simulations: bots.Champion(self._rng.getrandbits(64), simulations=simulations or None)
                }
            policy = self._by_budget[simulations]
        found: list[bots.Candidate] = []
        if isinstance(policy, bots.Champion):
            policy._report = found.extend
        known = book.moves(game) if book else []
        move = self._rng.choice(known) if known else game.rules.move(decide(policy, game, seconds))
        found.sort(key=lambda each: each.move != move)
        self.candidates = functools.cache(
            lambda: found or bots.analyze(game, len(game.legal_moves()), level=DEFAULT_LEVEL)
        )
        return move

    def forget(self) -> None:
        self.candidates = list

    def _new_policy(self, seed: int) -> bots.Policy:
        bot = f"champion:level={DEFAULT_LEVEL}" if self._bot is None else self._bot
        try:
            return bots.create(bot, seed) if isinstance(bot, str) else bot(seed)
        except Exception as error:
            raise ArgumentError(f"cannot start the bot: {cause_of(error)}") from error
