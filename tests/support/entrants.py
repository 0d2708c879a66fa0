"""Bots for the arena's tests, most of them badly behaved."""

import ctypes
import os
import random
import re
import signal
import threading
import time
from pathlib import Path

import polyblok
from polyblok import bots

OWN = __name__


def hold_gil():
    """Never return, and let no other thread run. On POSIX it takes no CPU time."""
    ctypes.PyDLL(None).sleep(120) if os.name == "posix" else re.match("(a|aa)*b", "a" * 99)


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
            case "interrupts":
                raise KeyboardInterrupt
            case "sleeps":
                time.sleep(60)
            case "spins":
                while True:
                    pass
            case "holds_gil":
                hold_gil()
            case "resigns":
                return polyblok.Resignation(1 - game.player)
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
        if self.fault == "dies_closing":
            os._exit(3)


class Unruly(First):
    """Misbehaves as it starts."""

    def __init__(self, fault):
        match fault:
            case "thread":
                threading.Thread(target=time.sleep, args=[120]).start()
            case "writes":
                os.write(1, b"loading\n")
            case "moves":
                os.chdir("elsewhere")
            case "slow":
                time.sleep(0.7)
            case "exits":
                os._exit(0)
            case "crashes":
                os.abort()


class Stuck:
    """Says which process it is in, and never moves or answers a signal."""

    def choose(self, game):
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        Path(f"{os.getpid()}.pid").touch()
        hold_gil()
