"""Opponents, from random play to a tree search. A hint is a bot's choice.

>>> import polyblok
>>> game = polyblok.Game("duo")
>>> game.push(polyblok.bots.create("pip", seed=0).choose(game))
"""

from polyblok.bots.builder import Builder
from polyblok.bots.catalog import NAMES, create
from polyblok.bots.champion import Champion, analysis, analyze
from polyblok.bots.champion.candidates import Candidate
from polyblok.bots.policy import Bot, Policy, decide
from polyblok.bots.reviewing import ReviewedMove, review
from polyblok.bots.sage import Master, Sage
from polyblok.bots.simple import Pip, Random

__all__ = [
    "NAMES",
    "Bot",
    "Builder",
    "Candidate",
    "Champion",
    "Master",
    "Pip",
    "Policy",
    "Random",
    "ReviewedMove",
    "Sage",
    "analysis",
    "analyze",
    "create",
    "decide",
    "review",
]
