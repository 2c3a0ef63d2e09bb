"""What one player knows of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from stoker._native import Game, Knowledge
    from stoker._types import Sources


class View(dict[str, Any]):
    """One player's knowledge: a dict with the fields of the agents' protocol, history included.

    It holds no card that is hidden from that player, and later moves do not change it.
    It is copied and pickled as a plain dict.
    """

    events: list[dict[str, Any]]
    """What the player saw of the last move; for an agent, of all moves since its last view."""

    def __init__(
        self, fields: dict[str, Any], events: list[dict[str, Any]], knowledge: Knowledge
    ) -> None:
        super().__init__(fields)
        self.events = events
        self._knowledge = knowledge

    def sample(self, *, seed: int | None = None, expect: Sources | None = None) -> Game:
        """A random game that fits this view and all that its player has seen, to look ahead in.

        `expect` is the opponent's list, or its likely lists. Without a `seed`, one is drawn from
        Python's `random`.
        """
        return self._knowledge.sample(seed, expect)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
