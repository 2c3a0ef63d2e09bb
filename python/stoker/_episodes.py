"""What the PettingZoo and Gymnasium environments share."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces

from stoker._native import Dealer, Encoding, Game
from stoker.errors import InvalidInput

RENDER_MODES = ["ansi", "human"]


class Actions(spaces.Discrete):
    """A `Discrete` that samples from a `bool` mask too, and from any mask several times as fast."""

    def sample(self, mask: Any = None, *args: Any, **kwargs: Any) -> np.int64:
        is_plain = isinstance(mask, np.ndarray) and mask.shape == (self.n,) and not (args or kwargs)
        if is_plain and mask.dtype.char in "?b":
            legal = mask.view(np.bool_).nonzero()[0]
            return np.int64(legal[int(self.np_random.random() * len(legal))] if len(legal) else 0)
        return super().sample(mask, *args, **kwargs)


def observation_space(encoding: Encoding) -> spaces.Space[Any]:
    """The space of one observation."""
    return spaces.Box(-encoding.bound, encoding.bound, (encoding.observation_size,), np.float32)


def any_seed(rng: np.random.Generator) -> int:
    """A seed for a game or an agent."""
    return int(rng.integers(2**63))


class Episodes:
    """One game after another, each cut off at the length at which matches are."""

    game: Game
    """The game that is being played. `game.log()` gives it as text."""
    render_mode: str | None

    def _set_up(self, keywords: dict[str, Any]) -> None:
        keywords = {name: value for name, value in keywords.items() if name != "self"}
        self.render_mode = keywords["render_mode"]
        if self.render_mode not in (None, *RENDER_MODES):
            raise InvalidInput(f"render_mode is 'ansi', 'human' or None, not {self.render_mode!r}")
        self._dealer = Dealer(keywords)
        self._first_seed: int | None = keywords["seed"]
        self._deal(self._first_seed or 0, seat=1)

    def _deal(self, seed: int, seat: int) -> None:
        self.game = self._dealer.deal(seed, seat)
        self._moves_left = self._dealer.max_moves

    def _seed_for_reset(self, seed: int | None) -> int | None:
        """The constructor's seed stands in at the first reset."""
        first, self._first_seed = self._first_seed, None
        return first if seed is None else seed

    def _is_over(self) -> bool:
        return self.game.result is not None or self._moves_left == 0

    def _is_truncated(self) -> bool:
        return self.game.overflowed or (self.game.result is None and self._moves_left == 0)

    def _reward(self, player: int) -> float:
        winner = self.game.winner
        return 0.0 if winner is None else 1.0 if winner == player else -1.0

    @property
    def encoding(self) -> Encoding:
        """What the action ids and the numbers of an observation mean."""
        return self.game.encoding

    def render(self) -> Any:
        """The board, hidden cards included: returned as text for `ansi`, and printed for `human`."""
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
