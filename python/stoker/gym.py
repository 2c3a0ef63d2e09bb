"""Gymnasium's interface, against a built-in agent."""

from __future__ import annotations

from typing import Any, Literal

import gymnasium

from stoker._episodes import RENDER_MODES, Actions, Episodes, any_seed, observation_space
from stoker._native import agent_name
from stoker._types import Changes, Range, Sources
from stoker.batch import Flags, Floats
from stoker.errors import IllegalMove, InvalidInput

END = 0


class GymEnv(Episodes, gymnasium.Env[Floats, Any]):
    """A Gymnasium environment in which the learner plays the first deck against a built-in agent.

    A step is one action, and then any moves of the `opponent`. The last step gives 1 for a win and
    -1 for a loss. Each reset draws the learner's seat, unless `seat` is 1 or 2.

    Gymnasium's tools take actions without a mask, so an illegal one loses the episode, and
    `info["illegal"]` tells why. With `on_illegal="raise"` it raises `IllegalMove` and changes
    nothing. The other keywords are those of `Batch`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    player: int
    """The learner's seat in this game: 1 or 2."""

    def __init__(
        self,
        decks: Sources | None = None,
        *,
        opponent: str = "greedy",
        seat: int | None = None,
        on_illegal: Literal["lose", "raise"] = "lose",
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
        if on_illegal not in ("lose", "raise"):
            raise InvalidInput(f"on_illegal is 'lose' or 'raise', not {on_illegal!r}")
        if seat not in (None, 1, 2):
            raise InvalidInput(f"the seats are 1 and 2, not {seat!r}")
        self._opponent, self._seat, self._on_illegal = agent_name(opponent), seat, on_illegal
        self._is_running = False
        self.player = seat or 1
        self.action_space = Actions(self.encoding.action_count)
        self.observation_space = observation_space(self.encoding)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """Deals a game, and lets the opponent move if it is first. A seed fixes all later games."""
        super().reset(seed=self._seed_for_reset(seed))
        self.player = self._seat or int(self.np_random.integers(1, 3))
        self._deal(any_seed(self.np_random), self.player)
        self._let_opponent_move()
        return self._observe(), {"player": self.player}

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        """Gives `observation, reward, terminated, truncated, info`."""
        if not self._is_running:
            raise InvalidInput("no game is being played: call reset first")
        self.encoding.action_name(action)  # What is outside the space always raises.
        try:
            self._act(action)
        except IllegalMove as refusal:
            if self._on_illegal == "raise":
                raise
            self._is_running = False
            return self._observe(), -1.0, True, False, {"illegal": str(refusal)}
        self._let_opponent_move()
        self._is_running = not self._is_over()
        truncated = self._is_truncated()
        terminated = not self._is_running and not truncated
        return self._observe(), self._reward(self.player), terminated, truncated, {}

    def action_masks(self) -> Flags:
        """Whether each action is legal now, as sb3-contrib's MaskablePPO asks for it."""
        mask = self.game.action_mask(self.player)
        mask[END] |= self._is_over()
        return mask

    def _act(self, action: Any) -> None:
        if not self._is_over():
            self.game.play_action(action)
            self._moves_left -= 1
        elif action != END:
            # A reset cannot end an episode, so a game lost before the first move waits for this.
            raise IllegalMove("the opponent has ended the game, and only `end` is left")

    def _let_opponent_move(self) -> None:
        # Ctrl-C in here leaves the opponent's turn half played, which only a reset can follow.
        self._is_running = False
        while self.game.mover != self.player and not self._is_over():
            self.game.play(self.game.choose(self._opponent, seed=any_seed(self.np_random)))
            self._moves_left -= 1
        self._is_running = True

    def _observe(self) -> Floats:
        if self.render_mode == "human":
            self.render()
        return self.game.observation(self.player)
