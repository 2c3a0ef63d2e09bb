"""PettingZoo's interface for games in which the players take turns."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from stoker._episodes import RENDER_MODES, Actions, Episodes, any_seed, observation_space
from stoker._types import Changes, Range, Sources
from stoker.errors import InvalidInput

AGENTS = ("player_1", "player_2")
PLAYERS = {agent: index + 1 for index, agent in enumerate(AGENTS)}


class AecEnv(Episodes, AECEnv):  # type: ignore[misc]
    """A PettingZoo environment in which `player_1` has the first deck and `player_2` the second.

    An agent moves many times in a row. It observes a dict of its `observation` and its
    `action_mask`, and at the end gets 1 for a win and -1 for a loss. An illegal action raises
    `IllegalMove` and changes nothing. The keywords are those of `Batch`.
    """

    metadata = {  # noqa: RUF012
        "name": "stoker_v1",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        decks: Sources | None = None,
        *,
        seed: int | None = None,
        render_mode: str | None = None,
        rules: str | None = None,
        format: str | None = None,
        packs: Sources | None = None,
        changes: Changes | None = None,
        attack: Range | None = None,
        health: Range | None = None,
        mulligan: bool = True,
        mirror: bool = False,
    ) -> None:
        self._set_up(locals())
        self._rng = np.random.default_rng()
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        count = self.encoding.action_count
        self.action_spaces = {agent: Actions(count) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_space(self.encoding),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The same for both agents."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The same for both agents."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals the game that `Game` has for this seed. The seed also fixes the later games."""
        seed = self._seed_for_reset(seed)
        self._deal(any_seed(self._rng) if seed is None else seed, seat=1)
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}
        self._hand_over()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """New arrays. The mask of the agent that waits is all zeros."""
        player = PLAYERS.get(agent)
        if player is None:
            raise InvalidInput(f"the agents are player_1 and player_2, not {agent!r}")
        return {
            "observation": self.game.observation(player),
            "action_mask": self.game.action_mask(player).view(np.int8),
        }

    def step(self, action: Any) -> None:
        """Takes the selected agent's action, which is `None` once the game is over."""
        if not self.agents:
            raise InvalidInput("no game is being played: call reset first")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.play_action(action)
        self._moves_left -= 1
        if self._is_over():
            self.rewards = {agent: self._reward(player) for agent, player in PLAYERS.items()}
            self._accumulate_rewards()
            ended = self.truncations if self._is_truncated() else self.terminations
            ended.update(dict.fromkeys(AGENTS, True))
        self._hand_over()

    def _hand_over(self) -> None:
        self.agent_selection = AGENTS[self.game.mover - 1]
        if self.render_mode == "human":
            self.render()
