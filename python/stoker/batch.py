"""Thousands of games in one call."""

from __future__ import annotations

import operator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stoker._native import Encoding, Game, Games
from stoker._types import Changes, Range, Sources
from stoker.errors import InvalidInput

Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]


class Batch:
    """Games that each make one move a call, on all cores. A finished game gives way to a new one.

    The caller moves for both players, with the first deck as player 1. With an `opponent`, such as
    `"greedy"`, it plays the first deck alone and goes first in every other game. `seat` fixes the
    first deck's seat. Of more than two `decks` each game draws two, or one if `mirror`. The other
    keywords are those of `Game`.

    The observations and masks that calls return are read-only views of the batch's own arrays, which
    the next call overwrites. The games do not depend on the number of `threads`.
    """

    encoding: Encoding
    """What the action ids and the numbers of an observation mean."""
    player: NDArray[np.int8]
    """For whom each row of the latest observations and masks is: 1 or 2."""
    truncated: Flags
    """The games that the latest step ended without a result."""
    last_observations: Floats
    """Where the latest step gave `done`: what the player who acted saw at the game's end."""

    def __init__(
        self,
        games: int,
        decks: Sources | None = None,
        *,
        seed: int | None = None,
        threads: int | None = None,
        opponent: str | None = None,
        seat: int | None = None,
        rules: str | None = None,
        format: str | None = None,
        packs: Sources | None = None,
        changes: Changes | None = None,
        attack: Range | None = None,
        health: Range | None = None,
        mulligan: bool = True,
        mirror: bool = False,
    ) -> None:
        self._games = Games({name: value for name, value in locals().items() if name != "self"})
        self.encoding = self._games.encoding
        rows = len(self._games)
        self.player = np.ones(rows, np.int8)
        self.truncated = np.zeros(rows, np.bool_)
        self.last_observations = np.zeros((rows, self.encoding.observation_size), np.float32)
        self._observations = np.zeros(self.last_observations.shape, np.float32)
        self._masks = np.zeros((rows, self.encoding.action_count), np.bool_)
        # A step clears only what the last one wrote, so nobody else may write there.
        self._shown = self._observations.view(), self._masks.view()
        for array in self._shown:
            array.flags.writeable = False
        self._arrays_are_current = False

    def __len__(self) -> int:
        return len(self._games)

    def __repr__(self) -> str:
        return f"<stoker.Batch of {len(self)} games>"

    def reset(
        self, *, seed: int | None = None, out: tuple[Floats, Flags] | None = None
    ) -> tuple[Floats, Flags]:
        """Deals new games, the first ones of `seed` if it is given: `observations, masks`.

        `out` is as for `step`.
        """
        arrays = self._arrays(out)
        _, _, self.truncated, self.player = self._games.reset(seed, arrays)
        return self._written(out)

    def step(
        self, actions: ArrayLike, *, out: tuple[Floats, Flags] | None = None
    ) -> tuple[Floats, Flags, Floats, Flags]:
        """Takes an action in each game: `observations, masks, rewards, done`.

        A reward is for the player who acted: 1 for a win, -1 for a loss, and otherwise 0. Where
        `done` holds, the observation and mask are those of the next game. They are written into
        `out`, a pair of arrays, if that is given.

        Raises `IllegalMove`, and leaves every game as it was, if any action is not legal.
        """
        ids = np.asarray(actions)
        if ids.shape != self.player.shape:
            raise InvalidInput(f"actions must have the shape ({len(self)},), not {ids.shape}")
        if ids.dtype.kind not in "iu":
            raise TypeError(f"actions are integers, not {ids.dtype}")
        ids, arrays = np.require(ids, np.int64, ["C", "A"]), self._arrays(out)
        rewards, done, self.truncated, self.player = self._games.step(ids, arrays)
        return *self._written(out), rewards, done

    def choose(self, agent: str = "random") -> NDArray[np.int64]:
        """The action that a built-in agent would take in each game. It changes nothing."""
        return self._games.choose(agent)

    def game(self, row: int, *, seed: int = 0) -> Game:
        """A `Game` that starts from a row's position, and rolls by its own `seed`."""
        if not -len(self) <= operator.index(row) < len(self):
            raise IndexError(f"there is no game {row} in a batch of {len(self)}")
        return self._games.game(row % len(self), seed)

    def _arrays(self, out: tuple[Floats, Flags] | None) -> tuple[Floats, Flags, Floats, bool]:
        # Until a call succeeds, since an interrupted one may have written anywhere.
        were_current, self._arrays_are_current = self._arrays_are_current, False
        if out is None:
            return self._observations, self._masks, self.last_observations, were_current
        if not isinstance(out, tuple | list) or len(out) != 2:
            raise TypeError("out is a pair of arrays: the observations and the masks")
        _check_out("observations", out[0], self._observations)
        _check_out("masks", out[1], self._masks)
        return out[0], out[1], self.last_observations, False

    def _written(self, out: tuple[Floats, Flags] | None) -> tuple[Floats, Flags]:
        self._arrays_are_current = out is None
        return self._shown if out is None else (out[0], out[1])


def _check_out(name: str, given: Any, own: NDArray[Any]) -> None:
    if not (
        isinstance(given, np.ndarray)
        and (given.shape, given.dtype) == (own.shape, own.dtype)
        and given.flags.carray
    ):
        raise InvalidInput(
            f"out needs the {name} as a writable, C-contiguous {own.dtype} array of shape {own.shape}"
        )
