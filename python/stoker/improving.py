"""Better decks and better networks. These work as the functions of `stoker.jobs` do."""

from collections.abc import Callable, Iterable
from typing import Any

from stoker import _native
from stoker._types import Changes, Net, Path, Report, Source, Sources


def tune(
    deck: Source,
    against: Sources | None = None,
    *,
    agent: str = "planner",
    net: Net = None,
    expect: Sources | None = None,
    games: int | None = None,
    swaps: int | None = None,
    cut: str | Iterable[str] | None = None,
    add: str | Iterable[str] | None = None,
    out: Path | None = None,
    seed: int = 0,
    format: str | None = None,
    packs: Sources | None = None,
    changes: Changes | None = None,
    threads: int | None = None,
    checkpoint: Path | None = None,
    force: bool = False,
) -> Report:
    """What each card does for `deck`, and the `swaps` (3) that help it most `against` a field.

    The field is the format's built-in archetypes by default. `games` are those of the search and
    its confirmation together, and the default takes about a minute. `cut` and `add` keep the search
    to those cards. The report's `["tuned"]["list"]` is a deck for any call, and `out` saves it.
    The built-in `agent` plays both sides, with `net` and `expect` as in `play`.
    """
    return _native.tune(deck, locals())


def train(
    out: Path,
    *,
    games: int | None = None,
    on_round: Callable[[dict[str, Any]], object] | None = None,
    seed: int = 0,
    format: str | None = None,
    packs: Sources | None = None,
    changes: Changes | None = None,
    threads: int | None = None,
    checkpoint: Path | None = None,
    force: bool = False,
) -> Report:
    """Learns a network from nothing in `games` of self-play, and writes it to `out` for `net=`.

    `on_round` is called with each entry of the report's `curve` as its round ends. Ctrl-C, or an
    exception there, writes the best network so far and is then raised.
    """
    if on_round is not None and not callable(on_round):
        raise TypeError(f"on_round is a function of one round, not {on_round!r}")
    return _native.train(out, locals())
