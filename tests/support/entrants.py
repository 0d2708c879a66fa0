"""Bots for the arena's tests, most of them badly behaved."""

import os
import random
import signal
import time
from pathlib import Path

from polyblok import bots

OWN = __name__


class First:
    def choose(self, game):
        return game.legal_moves()[0]


class Careless:
    def choose(self, game):
        return random.choice(game.legal_moves())


class Derived(bots.Pip):
    def __init__(self, **options):
        super().__init__(**options)


class Declared(First, bots.Policy):
    pass


class Faulty(bots.Pip):
    """Misbehaves from a given ply on."""

    def __init__(self, fault, ply=4, seed=None):
        super().__init__(seed)
        self.fault, self.ply = fault, ply

    def choose(self, game):
        move = super().choose(game)
        if len(game.history) < self.ply:
            return move
        match self.fault:
            case "raises":
                raise KeyError("lost\nthe plot")
            case "exits":
                raise SystemExit(1)
            case "dies":
                os._exit(3)
            case "is_killed":
                os.kill(os.getpid(), signal.SIGKILL)
            case "repeats":
                return game.history[0][1]
            case "forgets":
                return None
            case "pushes":
                game.push(move)
            case "pops":
                game.pop()
            case "tidies":
                game.push(move)
                game.pop()
        return move

    def close(self):
        if self.fault == "dies_closing" and os.getpid() != int(os.environ["MATCH_PID"]):
            os._exit(3)


class Sleeper:
    """Says which process it is in, and never moves."""

    def choose(self, game):
        Path(f"{os.getpid()}.pid").touch()
        time.sleep(120)
