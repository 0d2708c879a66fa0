"""The loop of the terminal game: the bots move, the person is asked, and the line typed is carried out."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from typing import Any

from polyblok import PASS, ArgumentError, Card, Color, Lift, Move, Phase, PolyblokError, ShuffleGame, kit
from polyblok.cli.terminal import saving, typed, wording
from polyblok.cli.terminal.screen import Screen
from polyblok.cli.terminal.table import Table
from polyblok.cli.terminal.typed import Wish


class Dialog:
    """One sitting at a table.

    Args:
        table: The game and its players.
        screen: Where to print.
        ask: Shows a prompt and returns a line, like `input`.
        file: Where `save` writes if it is given no name.
        autosave: A file to write whenever the game changes.
    """

    def __init__(
        self, table: Table, screen: Screen, ask: Callable[[str], str], file: str | None, autosave: str | None
    ) -> None:
        self.table, self.screen, self.ask = table, screen, ask
        self.file, self.autosave = autosave or file, autosave
        self.saved = table.game.history  # as it was at the start or at the last save
        self.drawn: object = None  # the color on turn and the pieces when the board was last drawn
        self.news: list[str] = []  # the cells that the bots have covered since then
        self.choices: list[Any] = []  # what the numbers stand for
        self.warned: str | None = None  # the command that goes ahead if it is typed again
        self.done = False

    def run(self) -> None:
        """Play until the person quits or the input ends."""
        if self.autosave is not None:
            self._write(self.autosave)
        self.screen.say(wording.welcome(self.table))
        try:
            self._go_on()
            while not self.done:
                turn = self.table.game.turn
                self._obey(self.ask(f"{'' if turn is None else turn}> ").strip())
        except EOFError:
            self.screen.say("")
        except KeyboardInterrupt:
            self.screen.say("")
            raise
        finally:
            if self.file is not None and self.saved == self.table.game.history:
                self.screen.say(f"The game is saved in {self.file}.")

    def _obey(self, line: str) -> None:
        word, *rest = line.split(maxsplit=1) or [""]
        commands: dict[str, Callable[[], None]] = {
            "": self._remind,
            "help": lambda: self.screen.say(wording.HELP),
            "board": self._redraw,
            "hint": self._hint,
            "undo": self._undo,
            "quit": self._quit,
        }
        word = {"?": "help", "q": "quit", "exit": "quit"}.get(word.lower(), word.lower())
        warned = self.warned
        try:
            if word == "save":
                self._save("".join(rest))
            elif word in commands and not rest:
                commands[word]()
            else:
                self._decide(line)
        except (PolyblokError, OSError) as error:
            self._complain(error)
        if self.warned is warned:
            self.warned = None

    def _complain(self, error: PolyblokError | OSError) -> None:
        self.screen.say(f"Not saved: {error.filename}: {error.strerror}" if isinstance(error, OSError) else str(error))

    # The course of the game

    def _push(self, action: Any) -> None:
        game, deed = self.table.game, wording.deed(self.table, action)
        game.push(action)
        self.screen.say(deed)
        if isinstance(game, ShuffleGame) and game.skipped is not None and game.card is None:
            self.screen.say(f"{game.skipped} loses its turn")
        self._keep()

    def _keep(self) -> None:
        try:
            if self.autosave is not None:
                self._write(self.autosave)
        except OSError as error:  # The game goes on, and the person can save it elsewhere.
            self._complain(error)

    def _go_on(self) -> None:
        """Let the bots move, and then show the person what is due."""
        while self.table.waits_for_bot:
            action = self.table.choice()
            self._push(action)
            self.news += action.cells if isinstance(action, Move) else ()
        game = self.table.game
        if isinstance(game, ShuffleGame) and game.phase is Phase.LIFT:
            self._draw(cell for lift in game.legal_moves() for cell in lift.move.cells)
        elif self.drawn != self._sight():
            self._draw(cell for cell in self.news if game.color_at(cell) is not None)
        self._remind()

    def _sight(self) -> object:
        """What the board and the hand look like depends on this."""
        return self.table.game.turn, self.table.game.placed, kit.hand(self.table.game)

    def _draw(self, marked: Iterable[str] = ()) -> None:
        self.screen.show(self.table, marked)
        self.drawn, self.news = self._sight(), []

    def _redraw(self) -> None:
        self.drawn = None
        self._go_on()

    def _remind(self) -> None:
        game = self.table.game
        self.screen.say(wording.task(game))
        self.choices = []
        if isinstance(game, ShuffleGame) and game.phase in (Phase.CARD, Phase.PICK, Phase.DECLARE):
            self.choices = list(game.legal_moves())
            for number, action in enumerate(self.choices, 1):
                self.screen.say(f"  {number}) {wording.option(game, action)}")

    # Decisions

    def _decide(self, line: str) -> None:
        game, number = self.table.game, line.removesuffix(")")
        if self.choices and number.isdecimal():
            if len(number) > 4 or not 1 <= int(number) <= len(self.choices):
                raise ArgumentError(f"the last number in the list is {len(self.choices)}")
            self._take(self.choices[int(number) - 1])
        elif kit.status(game)["placing"] and (wish := typed.read_wish(game, line)):
            self._grant(wish)
        else:
            self._try(line)

    def _try(self, line: str) -> None:
        game = self.table.game
        if isinstance(game, ShuffleGame) and game.phase is Phase.LIFT and re.split("[, ]", line)[0] in game.rules.board:
            line = f"lift {line}"
        try:
            refusal = game.explain(line)
        except PolyblokError:
            raise ArgumentError(f"{line!r:.60} is neither a move nor a command: type help to see them") from None
        if refusal is None:
            after = game.copy()
            after.push(line)
            self._take(after.pop())
            return
        if marked := [cell for cell in refusal.cells if cell in game.rules.board]:
            self._draw(marked)
        self.screen.say(refusal.message)

    def _grant(self, wish: Wish) -> None:
        game = self.table.game
        color = Color[kit.status(game)["placing"].upper()]
        if wish.piece not in game.pieces_left(color):
            raise ArgumentError(f"{color} has no {wish.piece} left")
        moves = typed.moves_for(game, wish)
        self.choices = []
        if wish.cells and len(moves) == 1:
            self._take(moves[0])
        elif wish.cells and moves:
            self.choices = moves
            self.screen.offer(game.rules, color, moves, wish.cells)
            self.screen.say(f"Type a number. @ is {' and '.join(wish.cells)}.")
        else:
            corners = kit.corners(game, wish.piece)
            self._draw(corners)
            if wish.cells:
                self.screen.say(typed.why_not(game, wish))
            self.screen.say(f"{wish.piece} fits {'at ' + ', '.join(corners) if corners else 'nowhere now'}.")

    def _take(self, action: Any) -> None:
        self._push(action)
        self._go_on()

    # Commands

    def _hint(self) -> None:
        if self.table.game.is_over:
            raise ArgumentError("the game is over")
        action = self.table.choice()
        if isinstance(action, Card | Color):
            self.screen.say(f"Hint: {action}.")
            return
        if action is not PASS:
            self._draw((action.move if isinstance(action, Lift) else action).cells)
        self.choices = [action]
        piece = f"{action.piece} on " if isinstance(action, Move) else ""
        self.screen.say(f"Hint: {piece}{action}. Type 1 to play it.")

    def _undo(self) -> None:
        self.screen.say(f"Took back {self.table.undo()}.")
        self._keep()
        self._redraw()

    def _confirmed(self, command: str, warning: str) -> bool:
        if self.warned != command:
            self.warned = command
            self.screen.say(warning)
            return False
        return True

    def _save(self, name: str) -> None:
        path = os.path.expanduser(name.strip("'\"")) or self.file
        if path is None:
            raise ArgumentError("give a file's name, as in: save game.json")
        replaces = path != self.file and os.path.isfile(path)
        if not replaces or self._confirmed(f"save {path}", f"{path} exists. Type the same again to replace it."):
            self._write(path)
            self.file = path
            self.screen.say(f"Saved in {path}.")

    def _write(self, path: str) -> None:
        saving.save(self.table, path)
        self.saved = self.table.game.history

    def _quit(self) -> None:
        game = self.table.game
        self.done = (
            game.is_over
            or self.saved == game.history
            or self._confirmed("quit", "The game is not saved. Type save FILE, or quit again to leave it.")
        )
