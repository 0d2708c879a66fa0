"""A game at one table of the ladder, rebuilt from a save for the length of one request."""

from typing import Any

from saves import Save

from polyblok import ArgumentError, Color, FormatError, Move, PolyblokError, bots, kit, ladder

PLAYER = Color.BLUE
ADVISER = "sage"


def opponents(table: ladder.Table) -> list[dict[str, str]]:
    """Name the bots at a table, with a number where several are alike."""
    kinds = [opponent.partition(":")[0] for opponent in table.opponents]
    return [
        {
            "face": kind,
            "name": kind.title() + (f" {kinds[:seat].count(kind)}" if kinds.count(kind) > 1 else ""),
            "color": str(table.rules.seats[seat][0]),
        }
        for seat, kind in enumerate(kinds, 1)
    ]


class Sitting:
    """Replays a save, checking every move, and changes it."""

    def __init__(self, save: Save) -> None:
        if save.game is None:
            raise ArgumentError("no game is running: start one first")
        self.saved, self.table = save.game, ladder.table(save.game.table)
        self.progress = ladder.Progress.from_data(save.progress)
        if not self.progress.is_open(self.table.number):
            raise ArgumentError(f"table {self.table.number} is closed until the one before it is won")
        self.game = self.table.new_game(self.saved.first)
        for number, move in enumerate(self.saved.moves, 1):
            try:
                self.game.push(move)
            except PolyblokError as error:
                raise FormatError(f"move {number} of the saved game is refused: {error}") from error

    def play(self, move: str) -> None:
        self._require_players_turn()
        self.game.push(move)

    def reply(self) -> None:
        """Let the bot whose turn it is make one move."""
        if self.game.turn in (PLAYER, None):
            raise ArgumentError("no opponent is to move")
        self.game.push(self._choice(self.table.opponents[self.game.player - 1]))

    def undo(self) -> None:
        """Take back the player's last move, and the replies to it."""
        if not self._has_moved():
            raise ArgumentError("you have no move to take back")
        self.game.pop()
        while self.game.turn is not PLAYER:
            self.game.pop()
        self.saved.helped = True

    def hint(self) -> kit.Placement:
        self._require_players_turn()
        move = self._choice(ADVISER)
        self.saved.helped = True
        by_cell = kit.placements(self.game)[move.piece][move.orientation]
        cell = next(cell for cell in by_cell if by_cell[cell] == str(move))
        return kit.placement(self.game, move.piece, move.orientation, cell)

    def store(self, save: Save) -> None:
        self.saved.moves = [str(move) for _, move in self.game.history]
        save.game = self.saved
        save.progress = self.progress.after(self.table.number, self.game, helped=self.saved.helped).to_data()

    def view(self) -> dict[str, Any]:
        """Everything that the page shows."""
        game, to_move = self.game, self.game.turn is PLAYER
        hand = kit.hand(game, PLAYER)
        return {
            **kit.status(game),
            "pieces": kit.pieces(game),
            "hand": hand,
            "placements": kit.placements(game) if to_move else {},
            "corners": {entry["piece"]: kit.corners(game, entry["piece"]) for entry in hand if to_move},
            "lead": self.table.lead(game),
            "stars": self.table.stars(game, helped=self.saved.helped),
            "can_undo": self._has_moved(),
        }

    def _choice(self, bot: str) -> Move:
        # Seeded by the game and the move's number, so that a reload brings no other reply.
        return bots.create(bot, seed=self.saved.seed * 100 + len(self.game.history)).choose(self.game)

    def _has_moved(self) -> bool:
        return any(color is PLAYER for color, _ in self.game.history)

    def _require_players_turn(self) -> None:
        if self.game.turn is not PLAYER:
            raise ArgumentError("the game is over" if self.game.is_over else "it is not your turn")
