"""The loop of the terminal game: the bots move, the person is asked, and the line typed is carried out."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable

from polyblok import kit
from polyblok._base.cards import Card, Lift, Phase
from polyblok._base.color import Color
from polyblok._base.errors import ArgumentError, PolyblokError
from polyblok._base.passing import PASS
from polyblok._base.printable import describe, describe_file_error
from polyblok._core.move import Move
from polyblok.cli.terminal import queries, saving, wording
from polyblok.cli.terminal.players import TerminalGame
from polyblok.cli.terminal.queries import PlacementQuery
from polyblok.cli.terminal.screen import Screen
from polyblok.rules.actions import Action


class Dialog:
    """Reads commands until the person leaves.

    Args:
        play: The game and its players.
        screen: Where to print.
        ask: Shows a prompt and returns a line, like `input`.
        file: Where `save` writes if it is given no name.
        autosave: A file to write whenever the game changes.
    """

    def __init__(
        self, play: TerminalGame, screen: Screen, ask: Callable[[str], str], file: str | None, autosave: str | None
    ) -> None:
        self.play, self.screen, self.ask = play, screen, ask
        self.file, self.autosave = autosave or file, autosave
        self.saved = play.game.history  # as it was at the start or at the last save
        self.drawn: object = None  # the color on turn and the pieces when the board was last drawn
        self.new_cells: list[str] = []  # the cells that the bots have covered since then
        self.choices: list[Action] = []  # what the numbers stand for
        self.warned: str | None = None  # the command that goes ahead if it is typed again
        self.done = False

    def run(self) -> None:
        """Play until the person quits or the input ends."""
        if self.autosave is not None:
            self._write(self.autosave)
        self.screen.say(wording.welcome(self.play))
        try:
            self._advance()
            while not self.done:
                turn = self.play.game.turn
                self._run_line(self.ask(f"{'' if turn is None else turn}> ").strip())
        except EOFError:
            self.screen.say("")
        except KeyboardInterrupt:
            self.screen.say("")
            raise
        finally:
            if self.file is not None and self.saved == self.play.game.history:
                self.screen.say(f"The game is saved in {self.file}.")

    def _run_line(self, line: str) -> None:
        word, *rest = line.split(maxsplit=1) or [""]
        commands: dict[str, Callable[[], None]] = {
            "": self._advance if self.play.waits_for_bot else self._prompt,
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
                self._require_persons_turn()
                self._decide(line)
        except (PolyblokError, OSError) as error:
            self._report(error)
        if self.warned is warned:
            self.warned = None

    def _report(self, error: PolyblokError | OSError) -> None:
        if isinstance(error, OSError):
            self.screen.say(f"Not saved: {describe_file_error(error) or describe(error)}")
        else:
            self.screen.say(str(error))

    # The course of the game

    def _push(self, action: Action) -> None:
        game, description = self.play.game, wording.describe_action(self.play, action)
        game.push(action)
        self.screen.say(description)
        if game.skipped is not None and game.card is None:
            self.screen.say(f"{game.skipped} loses its turn")
        self._autosave()

    def _autosave(self) -> None:
        try:
            if self.autosave is not None:
                self._write(self.autosave)
        except OSError as error:  # The game goes on, and the person can save it elsewhere.
            self._report(error)

    def _advance(self) -> None:
        """Let the bots move, and then show the person what is due."""
        while self.play.waits_for_bot:
            try:
                action = self.play.choice()
            except PolyblokError as error:  # An engine or a user's bot has failed. The game can still be saved.
                self.choices = []
                self.screen.say(f"{error}\nPress Enter to let it try again, or undo, save or quit.")
                return
            self._push(action)
            self.new_cells += action.cells if isinstance(action, Move) else ()
        game = self.play.game
        if game.phase is Phase.LIFT:
            self._draw(cell for lift in game.legal_moves() if isinstance(lift, Lift) for cell in lift.move.cells)
        elif self.drawn != self._shown_state():
            self._draw(cell for cell in self.new_cells if game.color_at(cell) is not None)
        self._prompt()

    def _shown_state(self) -> object:
        """What the board and the hand look like depends on this."""
        return self.play.game.turn, self.play.game.placed, kit.hand(self.play.game)

    def _draw(self, marked: Iterable[str] = ()) -> None:
        self.screen.show(self.play, marked)
        self.drawn, self.new_cells = self._shown_state(), []

    def _redraw(self) -> None:
        self.drawn = None
        self._advance()

    def _prompt(self) -> None:
        game = self.play.game
        self.screen.say(wording.task(game))
        self.choices = []
        if game.phase in (Phase.CARD, Phase.PICK, Phase.DECLARE):
            self.choices = list(game.legal_moves())
            for number, action in enumerate(self.choices, 1):
                self.screen.say(f"  {number}) {wording.option(game, action)}")

    # Decisions

    def _require_persons_turn(self) -> None:
        if self.play.waits_for_bot:
            raise ArgumentError("it is not your turn: press Enter to let the bot try again, or undo, save or quit")

    def _decide(self, line: str) -> None:
        game, number = self.play.game, line.removesuffix(")")
        if self.choices and number.isdecimal():
            if len(number) > 4 or not 1 <= int(number) <= len(self.choices):
                raise ArgumentError(f"the last number in the list is {len(self.choices)}")
            self._play(self.choices[int(number) - 1])
        elif game.placing is not None and (query := queries.read_query(game, line)):
            self._resolve(query)
        else:
            self._play_text(line)

    def _play_text(self, line: str) -> None:
        game = self.play.game
        if game.phase is Phase.LIFT and re.split("[, ]", line)[0] in game.rules.board:
            line = f"lift {line}"
        try:
            refusal = game.explain(line)
        except PolyblokError:
            raise ArgumentError(f"{line!r:.60} is neither a move nor a command: type help to see them") from None
        if refusal is None:
            after = game.copy()
            after.push(line)
            self._play(after.pop())
            return
        if marked := [cell for cell in refusal.cells if cell in game.rules.board]:
            self._draw(marked)
        self.screen.say(refusal.message)

    def _resolve(self, query: PlacementQuery) -> None:
        game, color = self.play.game, self.play.game.placing
        assert color is not None
        if query.piece not in game.pieces_left(color):
            raise ArgumentError(f"{color} has no {query.piece} left")
        moves = queries.moves_for(game, query)
        self.choices = []
        if query.cells and len(moves) == 1:
            self._play(moves[0])
        elif query.cells and moves:
            self.choices = list(moves)
            self.screen.offer(game.rules, color, moves, query.cells)
            self.screen.say(f"Type a number. @ is {' and '.join(query.cells)}.")
        else:
            corners = kit.corners(game, query.piece)
            self._draw(corners)
            if query.cells:
                self.screen.say(queries.why_not(game, query))
            self.screen.say(f"{query.piece} fits {'at ' + ', '.join(corners) if corners else 'nowhere now'}.")

    def _play(self, action: Action) -> None:
        self._push(action)
        self._advance()

    # Commands

    def _hint(self) -> None:
        if self.play.game.is_over:
            raise ArgumentError("the game is over")
        self._require_persons_turn()
        action = self.play.choice()
        if isinstance(action, Card | Color):
            self.screen.say(f"Hint: {action}.")
            return
        if action is not PASS:
            self._draw((action.move if isinstance(action, Lift) else action).cells)
        self.choices = [action]
        piece = f"{action.piece} on " if isinstance(action, Move) else ""
        self.screen.say(f"Hint: {piece}{action}. Type 1 to play it.")

    def _undo(self) -> None:
        self.screen.say(f"Took back {self.play.undo()}.")
        self._autosave()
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
        saving.save(self.play, path)
        self.saved = self.play.game.history

    def _quit(self) -> None:
        game = self.play.game
        self.done = (
            game.is_over
            or self.saved == game.history
            or self._confirmed("quit", "The game is not saved. Type save FILE, or quit again to leave it.")
        )
