"""A `Batch` behind the vector interface of Stable-Baselines3."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from stoker._episodes import observation_space
from stoker._types import Sources
from stoker.batch import Batch, Flags, Floats
from stoker.errors import InvalidInput

try:
    from stable_baselines3.common import vec_env
except ImportError as error:
    raise ImportError("stoker.VecEnv needs Stable-Baselines3: pip install sb3-contrib") from error

Indices = int | Iterable[int] | None


class VecEnv(vec_env.VecEnv):  # type: ignore[misc]
    """So many games against a built-in agent, with the masks that sb3-contrib's MaskablePPO needs.

    The other keywords are those of `Batch`. An illegal action raises `IllegalMove`.
    """

    batch: Batch
    """The games."""

    def __init__(
        self, games: int, decks: Sources | None = None, *, opponent: str = "greedy", **keywords: Any
    ) -> None:
        if opponent is None:
            raise InvalidInput("a VecEnv needs an opponent, since its rewards are one player's")
        self.batch = Batch(games, decks, opponent=opponent, **keywords)
        self.render_mode = None
        self._masks: Flags | None = None
        self._actions: NDArray[Any] = np.empty(0)
        encoding = self.batch.encoding
        super().__init__(games, observation_space(encoding), spaces.Discrete(encoding.action_count))

    def reset(self) -> Floats:
        """Deals new games: the first ones of a seed, if `seed` was called since the last reset."""
        observations, self._masks = self.batch.reset(seed=self._seeds[0])
        self._reset_seeds()
        self._reset_options()
        # The algorithms keep an observation across the next step.
        return observations.copy()

    def step_async(self, actions: NDArray[Any]) -> None:
        """Keeps the actions for `step_wait`."""
        self._actions = actions

    def step_wait(self) -> tuple[Floats, Floats, Flags, list[dict[str, Any]]]:
        """Gives `observations, rewards, dones, infos`."""
        observations, self._masks, rewards, dones = self.batch.step(self._actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row in np.flatnonzero(dones):
            infos[row] = {
                "terminal_observation": self.batch.last_observations[row].copy(),
                "TimeLimit.truncated": bool(self.batch.truncated[row]),
                "is_success": bool(rewards[row] > 0),
            }
        return observations.copy(), rewards, dones, infos

    def action_masks(self) -> Flags:
        """Whether each action is legal now, a row for each game."""
        if self._masks is None:
            raise InvalidInput("the games are not dealt yet: call reset first")
        return self._masks.copy()

    def close(self) -> None:
        """There is nothing to release."""

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        """All games share this object's attributes."""
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        """All games share this object's attributes."""
        setattr(self, attr_name, value)

    def env_method(
        self, method_name: str, *method_args: Any, indices: Indices = None, **method_kwargs: Any
    ) -> list[Any]:
        """The only method of a single game is `action_masks`."""
        if method_name != "action_masks":
            raise AttributeError(f"the games of a VecEnv have action_masks, not {method_name}")
        masks = self.action_masks()
        return [masks[row] for row in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type[Any], indices: Indices = None) -> list[bool]:
        """No game has a wrapper of its own: use those for vectors, such as `VecMonitor`."""
        return [False for _ in self._get_indices(indices)]
