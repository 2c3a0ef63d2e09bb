"""Python objects as agents."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from stoker.view import View

if TYPE_CHECKING:
    from stoker._native import Knowledge


class Agent(Protocol):
    """An object that plays.

    It may also have a `name` for reports, and `start(message)` and `finish(message)`, which get the
    `start` and `end` lines of the agents' protocol.
    """

    def choose(self, view: View, moves: list[str], /) -> str | None:
        """One of `moves`. An illegal move, or `None`, forfeits the game."""


AnyAgent: TypeAlias = str | Agent | type[Agent] | Callable[[View, list[str]], str | None]
Agents: TypeAlias = AnyAgent | Iterable[AnyAgent]


class Entrant:
    """An agent as the native half calls it."""

    def __init__(self, agent: Any) -> None:
        if not hasattr(agent, "choose") and (isinstance(agent, type) or not callable(agent)):
            raise TypeError(
                "an agent is a name such as 'greedy', a function of (view, moves), or an object or "
                f"class with such a method `choose`, not {agent!r}"
            )
        self._agent = agent
        names = (getattr(agent, attribute, None) for attribute in ("name", "__name__"))
        self.name = next((name for name in names if isinstance(name, str)), type(agent).__name__)

    def sit_down(self, line: str) -> Seat:
        seat = Seat(self._agent() if isinstance(self._agent, type) else self._agent)
        seat.start(line)
        return seat


class Seat:
    """One side of one game. Each method takes a line of the protocol."""

    def __init__(self, agent: Any) -> None:
        self._agent = agent
        self._choose = getattr(agent, "choose", agent)

    def start(self, line: str) -> None:
        if hasattr(self._agent, "start"):
            message = json.loads(line)
            del message["time_limit"]  # It binds only programs.
            self._agent.start(message)

    def choose(self, line: str, knowledge: Knowledge) -> str | None:
        message = _read(line, knowledge)
        move = self._choose(message["view"], message["moves"])
        return None if move is None else str(move)

    def finish(self, line: str, knowledge: Knowledge) -> None:
        if hasattr(self._agent, "finish"):
            self._agent.finish(_read(line, knowledge))


def _read(line: str, knowledge: Knowledge) -> dict[str, Any]:
    message: dict[str, Any] = json.loads(line)
    return message | {"view": View(message["view"], message["events"], knowledge)}


def entered(keywords: dict[str, Any]) -> dict[str, Any]:
    """The keywords of a match, with its agents as the native half takes them."""
    agents = keywords["agents"]
    is_one = isinstance(agents, str) or hasattr(agents, "choose") or callable(agents)
    listed = [agents] if is_one or not isinstance(agents, Iterable) else agents
    entrants = [agent if isinstance(agent, str) else Entrant(agent) for agent in listed]
    # One game after another, so that an agent with a seeded generator or a memory is repeatable.
    if keywords["threads"] is None and any(isinstance(it, Entrant) for it in entrants):
        keywords = keywords | {"threads": 1}
    return keywords | {"agents": entrants}
