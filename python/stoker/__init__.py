"""Self-play search and fuzz harness for Hearthstone."""

import importlib
from typing import TYPE_CHECKING, Any

from stoker._native import Encoding, Game, __version__
from stoker.agents import Agent
from stoker.batch import Batch
from stoker.datasets import DATASET_VERSION, dataset
from stoker.errors import IllegalMove, InvalidInput, StokerError, StokerWarning
from stoker.improving import train, tune
from stoker.jobs import best, cards, decks, fuzz, gen, merge, play, review
from stoker.simulators import Simulator, stress
from stoker.view import View

__all__ = [
    "DATASET_VERSION",
    "Agent",
    "Batch",
    "Encoding",
    "Game",
    "GymEnv",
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
    "env",
    "fuzz",
    "gen",
    "merge",
    "play",
    "review",
    "stress",
    "train",
    "tune",
]

if TYPE_CHECKING:
    from stoker.aec import AecEnv as env
    from stoker.gym import GymEnv
    from stoker.sb3 import VecEnv as VecEnv
else:
    # Their libraries are slow to import, and the last needs PyTorch.
    _LAZY = {"env": ("aec", "AecEnv"), "GymEnv": ("gym", "GymEnv"), "VecEnv": ("sb3", "VecEnv")}

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module 'stoker' has no attribute {name!r}")
        module, member = _LAZY[name]
        return getattr(importlib.import_module(f"stoker.{module}"), member)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
