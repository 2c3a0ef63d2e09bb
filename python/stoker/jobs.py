"""The commands as functions. Each returns what its command prints with `--json`.

They release the GIL, and Ctrl-C stops them. `threads` is all cores by default, `shard` is a part
such as `"2/8"`, `checkpoint` a file in which progress is kept, and `force` allows overwriting.
"""

import json
from collections.abc import Iterable
from typing import Any

from stoker import _native
from stoker._native import Game
from stoker._types import Changes, Net, Path, Range, Report, Source, Sources
from stoker.agents import Agents, entered


def play(
    agents: Agents = "random",
    decks: Sources | None = None,
    *,
    net: Net | Iterable[Net] = None,
    expect: Sources | None = None,
    games: int | None = None,
    seed: int = 0,
    rules: str | None = None,
    format: str | None = None,
    packs: Sources | None = None,
    changes: Changes | None = None,
    attack: Range | None = None,
    health: Range | None = None,
    mirror: bool = False,
    mulligan: bool = True,
    start: Game | Source | None = None,
    shuffle: bool = False,
    fixed_seats: bool = False,
    sprt: tuple[float, float] | None = None,
    alpha: float = 0.05,
    beta: float = 0.05,
    engine: str = "fast",
    time_limit: float | None = None,
    logs: Path | None = None,
    threads: int | None = None,
    shard: str | None = None,
    checkpoint: Path | None = None,
    force: bool = False,
) -> Report:
    """Plays `games` (1,000) between two agents, or a round robin among more agents or decks.

    An agent is a name such as `"planner"` or `"cmd:./agent"`, a function of `(view, moves)`, an
    `Agent`, or a class of which one `Agent` is made for each side of each game. An exception in it
    stops the match and is raised here. `start` is a `Game` or a log from which all games go on.

    `net` is a network from `train` for `"planner"` and `"champion"`: one for all of them, or one
    for each agent with `None` for the built-in one. `expect` is the list, or the likely lists, that
    they take their opponents to play.
    """
    return _native.play(entered(locals()))


def best(
    game: Game | Source,
    *,
    agent: str = "champion",
    net: Net = None,
    expect: Sources | None = None,
    seconds: float = 7.5,
    seed: int = 0,
    format: str | None = None,
    packs: Sources | None = None,
    changes: Changes | None = None,
    threads: int | None = None,
) -> Report:
    """The best line for the rest of the turn, in a `Game` or at the end of a log.

    It searches for a certain win, and otherwise asks the built-in `agent`, within `seconds` in all.
    `Game.play` takes each operation of the report's `line`. `net` and `expect` are as in `play`.
    """
    return _native.best(game, locals())


def review(
    game: Game | Source,
    *,
    agent: str | None = None,
    net: Net = None,
    expect: Sources | None = None,
    effort: int | None = None,
    seed: int = 0,
    format: str | None = None,
    packs: Sources | None = None,
    changes: Changes | None = None,
    threads: int | None = None,
) -> Report:
    """The chance of winning through a `classic` `Game` or log, by what each mover could know.

    Each of the report's `turns` has its `win_rate`, its `loss`, and operations that are `better`
    than those `played`, which the built-in `agent` (`champion`) proposes. The search for a
    missed certain win tries up to `effort` moves (3 million) in each turn. `net` and `expect` are
    as in `play`.
    """
    return _native.review(game, locals())


def gen(
    out: Path | None = None,
    *,
    count: int = 1,
    ops: int | None = None,
    profile: str | None = None,
    seed: int = 0,
    rules: str | None = None,
    decks: Sources | None = None,
    format: str | None = None,
    packs: Sources | None = None,
    changes: Changes | None = None,
    cards: Source | None = None,
    chance: bool = True,
    subtask: int | None = None,
    attack: Range | None = None,
    health: Range | None = None,
    threads: int | None = None,
    shard: str | None = None,
    force: bool = False,
) -> Any:
    """Writes `count` random legal logs and their answers to the folder `out`, and reports.

    Without `out` it returns the text of one log. `cards` keeps `classic` logs to those cards: their
    names, or a file that lists them. `chance=False` keeps them to cards without chance.
    """
    return _native.generate(locals())


def fuzz(
    *,
    cases: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    rules: str | None = None,
    format: str | None = None,
    packs: Sources | None = None,
    changes: Changes | None = None,
    strategy: str | None = None,
    random_cards: bool = False,
    lockstep_only: bool = False,
    out: Path | None = None,
    threads: int | None = None,
    shard: str | None = None,
    checkpoint: Path | None = None,
    force: bool = False,
) -> Report:
    """Plays the fast engine against the reference, for `cases` games or `seconds` (4)."""
    return _native.fuzz(locals())


def merge(reports: Iterable[Report]) -> Report:
    """The report of a whole run, from those of all its shards in any order."""
    return _native.merge([json.dumps(report) for report in reports])


def cards(
    format: str | None = None, *, packs: Sources | None = None, changes: Changes | None = None
) -> list[dict[str, Any]]:
    """Every card of a format, with its `slug`, numbers and `description`."""
    return _native.cards(locals())


def decks(format: str | None = None) -> list[dict[str, Any]]:
    """Every built-in deck of a format, with its `name`, `class`, `code` and `cards`."""
    return _native.decks(locals())
