"""Matches between bots, with seats that rotate and results that say how sure they are.

>>> from polyblok import arena
>>> report = arena.Match(["pip", "random"], "duo", games=20).run()
>>> pip, random = report.standings
>>> pip.wins > random.wins
True
"""

from polyblok.arena.executors import cluster
from polyblok.arena.match import Match
from polyblok.arena.outcome import Forfeit, Outcome
from polyblok.arena.report import Report, Standing

__all__ = ["Forfeit", "Match", "Outcome", "Report", "Standing", "cluster"]
