"""The loop of the terminal game: the bots move, the person is asked, and the line typed is carried out."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

from polyblok import kit
from polyblok._base.actions import Lift, Phase, Resignation
from polyblok._base.errors import ArgumentError, InvalidMoveError, PolyblokError
from polyblok._base.printable import cause_of
from polyblok._core.move import Move
from polyblok.cli.terminal import saving, wording
from polyblok.cli.terminal.players import TerminalGame
from polyblok.cli.terminal.screen import Reply, Screen
from polyblok.game.find import read_query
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
        self.since = len(self.saved)  # the decisions up to the end of the person's last turn
        self.reply = Reply()  # to the line that is being carried out
        self.shown = Reply()  # to the line before
        self.choices: Sequence[Action] = ()  # what the numbers stand for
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
                self._show()
                self._run_line(self.ask(f"{self.play.game.turn or ''}> ").strip())
        except EOFError:
            self.screen.say("")
        except KeyboardInterrupt:
            self.screen.say("")
            raise
        finally:
            if self.file is not None and self.saved == self.play.game.history:
                self.screen.say(f"The game is saved in {self.file}.")

    def _show(self) -> None:
        game, reply = self.play.game, self.reply
        self.shown, self.reply = reply, Reply()
        if reply.notes == [wording.help_text(game.rules)]:
            self.screen.say(reply.notes[0])
            return
        if not self.play.waits_for_bot:
            if game.phase in (Phase.CARD, Phase.PICK, Phase.DECLARE):
                self.choices = game.legal_moves()
            reply.notes = [*(reply.notes or [wording.task(game)]), *wording.options(game)]
        self.screen.show(self.play, kit.events(game, self.since, self.play.seat), reply)

    def _note(self, words: str) -> None:
        self.reply.notes.append(words)

    def _run_line(self, line: str) -> None:
        word, *rest = line.split(maxsplit=1) or [""]
        commands: dict[str, Callable[[], None]] = {
            "": self._advance,
            "help": lambda: self._note(wording.help_text(self.play.game.rules)),
            "board": self._redraw,
            "hint": self._hint,
            "undo": self._undo,
            "resign": self._resign,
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
        except PolyblokError as error:
            self._note(str(error))
        if self.warned is warned:
            self.warned = None

    # The course of the game

    def _push(self, action: Action) -> None:
        game, seat = self.play.game, self.play.seat
        is_persons = game.player == seat
        game.push(action)
        for sentence in wording.transcript(self.play, kit.events(game, len(game.history) - 1, seat)):
            self.screen.say(sentence)
        if is_persons and game.card is None:
            self.since = len(game.history) - 1
        self._changed()

    def _changed(self) -> None:
        self.choices = ()
        if self.autosave is not None:
            self._try_to_write(self.autosave)

    def _advance(self) -> None:
        """Let the bots move until the person is to decide."""
        while self.play.waits_for_bot:
            try:
                action = self.play.choice()
            except PolyblokError as error:  # An engine or a user's bot has failed. The game can still be saved.
                self.reply.notes += str(error), "Press Enter to let it try again, or undo, save or quit."
                return
            self._push(action)

    # Decisions

    def _require_persons_turn(self) -> None:
        if self.play.waits_for_bot:
            raise ArgumentError("it is not your turn: press Enter to let the bot try again, or undo, save or quit")

    def _decide(self, line: str) -> None:
        number = line.removesuffix(")")
        if self.choices and number.isdecimal():
            if len(number) > 4 or not 1 <= int(number) <= len(self.choices):
                self.reply.marked, self.reply.offers = self.shown.marked, self.shown.offers
                raise ArgumentError(f"the last number in the list is {len(self.choices)}")
            self._play(self.choices[int(number) - 1])
            return
        game = self.play.game
        found, query = game.find(line), read_query(game, line)
        placements = [action for action in found if isinstance(action, Move)]
        if not found:
            self._refuse(line)
        elif placements and query is not None and not query.cells:
            self._show_corners(query.piece)
        elif len(found) == 1:
            self._play(found[0])
        elif placements and query is not None:
            self.choices = self.reply.offers = placements
            self.reply.marked = query.cells
            self._note(f"Type a number. @ marks {' and '.join(query.cells)}.")
        else:
            self._note(f"That may be {' or '.join(map(str, found))}.")

    def _refuse(self, line: str) -> None:
        game = self.play.game
        try:
            refusal = kit.explain_words(game, line, seat=self.play.seat)
        except InvalidMoveError:
            raise ArgumentError(f"{line!r:.60} is neither a move nor a command: type help to see them") from None
        assert refusal is not None
        self.reply.marked = refusal["cells"]
        self._note(refusal["message"])
        if (query := read_query(game, line)) and kit.corners(game, query.piece):
            self._show_corners(query.piece)

    def _show_corners(self, piece: str) -> None:
        self.choices, self.reply.marked = (), kit.corners(self.play.game, piece)
        self._note(wording.corners(piece, self.reply.marked))

    def _play(self, action: Action) -> None:
        self._push(action)
        self._advance()

    # Commands

    def _redraw(self) -> None:
        self.screen.drawn = None
        self._advance()

    def _hint(self) -> None:
        if self.play.game.is_over:
            raise ArgumentError("the game is over")
        self._require_persons_turn()
        action = self.play.choice()
        move = action.move if isinstance(action, Lift) else action
        if isinstance(move, Move):
            self.choices, self.reply.marked = [action], move.cells
        self._note(wording.hint(action))

    def _undo(self) -> None:
        action = self.play.undo()
        self._note(f"Took back {'your resignation' if isinstance(action, Resignation) else action}.")
        self.since = len(self.play.game.history)
        self._changed()

    def _resign(self) -> None:
        resignation = Resignation(self.play.seat)
        if refusal := self.play.game.explain(resignation):
            raise refusal.error()
        if self._confirmed("resign", "Type resign again to give up the game."):
            self._play(resignation)

    def _confirmed(self, command: str, warning: str) -> bool:
        if self.warned != command:
            self.warned = command
            self._note(warning)
            return False
        return True

    def _save(self, name: str) -> None:
        path = os.path.expanduser(name.strip("'\"")) or self.file
        if path is None:
            raise ArgumentError("give a file's name, as in: save game.json")
        replaces = path != self.file and os.path.isfile(path)
        if replaces and not self._confirmed(f"save {path}", f"{path} exists. Type the same again to replace it."):
            return
        if self._try_to_write(path):
            self.file = path
            self._note(f"Saved in {path}.")

    def _try_to_write(self, path: str) -> bool:
        try:
            self._write(path)
        except OSError as error:  # The game goes on, and the person can save it elsewhere.
            if (note := f"Not saved: {cause_of(error)}") not in self.reply.notes:
                self._note(note)
            return False
        return True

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
