"""One player's game against bots, rebuilt from a save for the length of one request."""

import threading
from collections.abc import Sequence
from typing import Any

from saves import FreeSave, SavedGame

from polyblok import Action, ArgumentError, BaseGame, FormatError, Move, PolyblokError, Rules, bots, kit, sgf

ADVISER = "sage"
RESIGN = "resign"  # the player's resignation, among a save's moves
LOGGED_DECISIONS = 16
LEVELS = {f"champion:level={level}": level for level in range(1, 10)}
FIRST_SLOW_LEVEL = 7


def is_slow(bot: str | None) -> bool:
    """Tell whether a bot may think for several seconds."""
    return LEVELS.get(bot, 0) >= FIRST_SLOW_LEVEL


def has_record(rules: Rules) -> bool:
    try:
        sgf.Record(rules)
    except FormatError:
        return False
    return True


def players(seated: Sequence[str | None]) -> list[dict[str, Any]]:
    """Give each seat a face, a name with a number where several bots are alike, and a level. None is the player."""
    kinds = [bot.partition(":")[0] if bot else "you" for bot in seated]
    return [
        {
            "face": kind,
            "name": kind.title() + (f" {kinds[: seat + 1].count(kind)}" if kinds.count(kind) > 1 else ""),
            "level": LEVELS.get(bot),
            "is_slow": is_slow(bot),
        }
        for seat, (bot, kind) in enumerate(zip(seated, kinds, strict=True))
    ]


class Sitting:
    """Replays a save's moves, checking each, and makes more."""

    def __init__(self, game: BaseGame, seat: int, opponents: Sequence[str], saved: SavedGame | FreeSave) -> None:
        self.game, self.seat, self.seed = game, seat, saved.seed
        self.seated: list[str | None] = [*opponents[:seat], None, *opponents[seat:]]
        self.moves: list[str] = []
        self.own_moves: list[int] = []  # the player's, as indices into `moves`
        for number, move in enumerate(saved.moves, 1):
            try:
                if move == RESIGN:
                    self.resign()
                else:
                    self._push(move)
            except PolyblokError as error:
                raise FormatError(f"move {number} of the saved game is refused: {error}") from error
        self.helped = saved.helped  # by an undo or a hint
        self.hint = saved.hint  # for the decision that is due

    def store(self, saved: SavedGame | FreeSave) -> None:
        saved.moves, saved.helped, saved.hint = self.moves, self.helped, self.hint

    def play(self, move: str) -> None:
        self.require_players_turn()
        self._push(move)

    def resign(self) -> None:
        self.game.resign(self.seat)
        self.own_moves.append(len(self.moves))
        self.moves.append(RESIGN)
        self.hint = None

    def undo(self) -> None:
        """Take back the player's last decision, and the replies to it."""
        if not self.own_moves:
            raise ArgumentError("you have no move to take back")
        last = self.own_moves.pop()
        while len(self.moves) > last:
            self.game.pop()
            self.moves.pop()
        self.helped, self.hint = True, None

    def reply(self, bot: str, stop: threading.Event) -> None:
        """Let the `bot_to_move` make one decision."""
        self._push(str(self._choice(bot, stop)))

    def take_hint(self, stop: threading.Event) -> None:
        self.helped, self.hint = True, str(self._choice(ADVISER, stop))

    def describe_hint(self) -> kit.Placement | dict[str, str] | None:
        """A placement, or else a card, a color or a piece to lift. Its text is under "move"."""
        if self.hint is None or self.game.player != self.seat:
            return None
        move = next((move for move in self.game.legal_moves() if str(move) == self.hint), None)
        if move is None:
            return None
        if not isinstance(move, Move):
            return {"move": str(move)}
        by_cell = kit.placements(self.game)[move.piece][move.orientation]
        cell = next(cell for cell in by_cell if by_cell[cell] == str(move))
        return kit.placement(self.game, move.piece, move.orientation, cell)

    def bot_to_move(self) -> str:
        bot = None if self.game.player is None else self.seated[self.game.player]
        if bot is None:
            raise ArgumentError("no opponent is to move")
        return bot

    def require_players_turn(self) -> None:
        if self.game.player != self.seat:
            raise ArgumentError("the game is over" if self.game.is_over else "it is not your turn")

    def view(self) -> dict[str, Any]:
        """Everything that the page shows."""
        return {
            **kit.snapshot(self.game, self.seat),
            "events": kit.events(self.game, max(0, len(self.moves) - LOGGED_DECISIONS), self.seat),
            "step": len(self.moves),
            "players": players(self.seated),
            "can_undo": bool(self.own_moves),
            "helped": self.helped,
            "tally": kit.tally(self.game) if self.game.is_over else None,
            "has_record": has_record(self.game.rules),
            "hides_cards": self.hides_cards,
        }

    @property
    def hides_cards(self) -> bool:
        return self.game.has_hidden_cards and not self.game.is_over

    def to_json(self) -> str:
        """A game's JSON holds every card. So while some are hidden, this is the position with those dealt afresh."""
        return (self.game.redeal(self.seat) if self.hides_cards else self.game).to_json() + "\n"

    def to_record(self) -> str:
        names = [player["name"] for player in players(self.seated)]
        return sgf.dumps(sgf.Record.from_game(self.game, players=names))

    def _push(self, move: str) -> None:
        if self.game.player == self.seat:
            self.own_moves.append(len(self.moves))
        self.game.push(move)
        self.moves.append(str(self.game.history[-1][1]))
        self.hint = None

    def _choice(self, bot: str, stop: threading.Event) -> Action:
        # Seeded by the game and the move's number, so that a reload brings no other reply.
        return bots.decide(bots.create(bot, seed=self.seed * 100 + len(self.moves)), self.game, stop=stop)
