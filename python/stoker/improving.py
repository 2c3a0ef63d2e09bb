"""Better decks and better networks. These work as the functions of `stoker.jobs` do."""

from collections.abc import Iterable

from stoker import _native
from stoker._types import Changes, Path, Report, Source, Sources


def tune(
    deck: Source,
    against: Sources | None = None,
    *,
    agent: str = "planner",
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
    """
    return _native.tune(deck, locals())
