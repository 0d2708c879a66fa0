"""Matches and tournaments between bots, with rotating seats and confidence intervals.

>>> from polyblok import arena
>>> report = arena.Match(["pip", "random"], "duo", games=20).run()
>>> pip, random = report.standings
>>> pip.wins > random.wins
True
"""

from polyblok.arena.match import Match
from polyblok.arena.outcome import Forfeit, Outcome
from polyblok.arena.running.executors import cluster
from polyblok.arena.statistics.report import Report, Standing
from polyblok.arena.statistics.sprt import Sprt
from polyblok.arena.tournament import Tournament

__all__ = ["Forfeit", "Match", "Outcome", "Report", "Sprt", "Standing", "Tournament", "cluster"]
