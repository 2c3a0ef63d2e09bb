"""Self-play search and fuzz harness for Hearthstone."""

from stoker._native import Game, __version__
from stoker.agents import Agent
from stoker.datasets import DATASET_VERSION, dataset
from stoker.errors import IllegalMove, InvalidInput, StokerError, StokerWarning
from stoker.jobs import best, cards, decks, fuzz, gen, merge, play
from stoker.simulators import Simulator, stress
from stoker.view import View

__all__ = [
    "DATASET_VERSION",
    "Agent",
    "Game",
    "IllegalMove",
    "InvalidInput",
    "Simulator",
    "StokerError",
    "StokerWarning",
    "View",
    "__version__",
    "best",
    "cards",
    "dataset",
    "decks",
    "fuzz",
    "gen",
    "merge",
    "play",
    "stress",
]
