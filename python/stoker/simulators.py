"""Stress tests of other simulators: Python objects, or programs."""

import json
import os
import shlex
import traceback
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

from stoker import _native
from stoker._types import Changes, Path, Report, Source, Sources
from stoker.errors import InvalidInput

Reply: TypeAlias = str | dict[str, Any]


class Simulator(Protocol):
    """An object that replays logs. Its optional `extras` are the fields of a program's greeting."""

    def answer(self, log: str, /) -> Reply:
        """The final state as `stoker run` prints it, or a reply of the simulators' protocol."""


def stress(
    simulator: Simulator | Callable[..., Reply] | Path | Sequence[Path],
    *,
    cases: int | None = None,
    seed: int = 0,
    rules: str | None = None,
    format: str | None = None,
    packs: Sources | None = None,
    changes: Changes | None = None,
    cards: Source | None = None,
    chance: bool = False,
    input: Source | None = None,
    keep_going: bool = False,
    known: Source | None = None,
    write_known: Path | None = None,
    out: Path | None = None,
    shrink_time: float | None = None,
    serve: bool = False,
    exact: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    output_limit: int | None = None,
    threads: int | None = None,
    shard: str | None = None,
    checkpoint: Path | None = None,
    force: bool = False,
) -> Report:
    """Tests a simulator on generated logs, shrinks the first failure, and reports as `--json` does.

    The simulator is a function of a log's text, a `Simulator`, or a program's command line. An
    exception in it is a finding, but `NotImplementedError` marks the log as unsupported. With
    `keep_going` all differences are found and grouped. Nothing is saved without `out`.
    """
    return _native.stress(_subject(simulator), locals())


def _subject(simulator: Any) -> Any:
    if isinstance(simulator, str):
        try:
            return shlex.split(simulator)
        except ValueError as error:
            raise InvalidInput(f"the command cannot be cut into words: {error}") from None
    if isinstance(simulator, os.PathLike):
        return [os.path.abspath(simulator)]
    if isinstance(simulator, Sequence):
        return [os.fspath(word) for word in simulator]
    return Candidate(simulator() if isinstance(simulator, type) else simulator)


class Candidate:
    """A simulator as the native half calls it."""

    def __init__(self, simulator: Any) -> None:
        self._answer = getattr(simulator, "answer", simulator)
        if not callable(self._answer):
            raise TypeError(
                "a simulator is a command line, a function of a log's text, or an object with such "
                f"a method `answer`, not {simulator!r}"
            )
        self.extras = json.dumps(getattr(simulator, "extras", {}))

    def ask(self, line: str) -> tuple[str, str | None]:
        """The reply as JSON, and the words for a crash."""
        question = json.loads(line)
        try:
            reply = self._answer(question.pop("log"), **question)
        except NotImplementedError as error:
            reply = {"unsupported": str(error)}
        except Exception as error:  # noqa: BLE001 - any crash is a finding
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{os.path.basename(place.filename)}, line {place.lineno}"
            return "{}", f"{type(error).__name__}: {error} ({where})"
        if not isinstance(reply, str | dict):
            raise TypeError(f"a simulator answers with text or a dict, not {reply!r}")
        return json.dumps({"answer": reply} if isinstance(reply, str) else reply), None
