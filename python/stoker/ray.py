"""Matches, fuzzing and datasets as Ray tasks, one for each shard. Needs `stoker[ray]`.

Call `ray.init` first. Each function takes the keywords of its namesake in `stoker`, and gives the
same result. A shard whose worker is lost is run again, up to `retries` times; no other is.
"""

import inspect
import os
import pathlib
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from stoker import _native, datasets, jobs
from stoker._types import Path, Report
from stoker.errors import InvalidInput, StokerError

try:
    import ray
except ImportError as error:
    raise ImportError("stoker.ray needs Ray: install stoker with its extra `ray`") from error

_SHARDS_PER_CPU = 4
_MAX_SHARDS = 100_000
# They name one process's files or decide for the whole run.
_NOT_FOR_TASKS = ("shard", "checkpoint", "logs", "out", "sprt", "seconds")
_LISTS_OF_FILES = ("decks", "packs", "net", "expect")


def play(*arguments: Any, shards: int | None = None, retries: int = 3, **keywords: Any) -> Report:
    """`stoker.play` in `shards` tasks: by default, four for each of the cluster's CPUs."""
    keywords = _by_name(jobs.play, arguments, keywords)
    return _spread(jobs.play, keywords, [{}] * _count(shards), retries)


def fuzz(*, cases: int, shards: int | None = None, retries: int = 3, **keywords: Any) -> Report:
    """`stoker.fuzz` in `shards` tasks."""
    keywords = _by_name(jobs.fuzz, (), keywords | {"cases": cases})
    return _spread(jobs.fuzz, keywords, [{}] * _count(shards), retries)


def dataset(
    folder: Path, *arguments: Any, shards: int | None = None, retries: int = 3, **keywords: Any
) -> Report:
    """`stoker.dataset` in `shards` tasks, as one file each in a `folder` that all nodes share.

    In the order of their names, the files hold the rows of the one-process file.
    """
    keywords = _by_name(jobs.play, arguments, keywords)
    root, count = pathlib.Path(folder).absolute(), _count(shards)
    width = len(str(count))
    paths = [root / f"part-{index:0{width}}-of-{count}.parquet" for index in range(1, count + 1)]
    # Readers take a folder whole, so a part of another run would pass for one of this.
    for stranger in sorted(set(root.glob("*.parquet")) - set(paths)):
        raise FileExistsError(f"{stranger} is no part of this run: move it, or name another folder")
    for path in paths:
        _native.check_writable(path, keywords.get("force", False))
    # A worker may be lost after it has written its file, which the next try must then replace.
    parts = [{"path": path, "force": True} for path in paths]
    return _spread(datasets.dataset, keywords, parts, retries)


def _by_name(
    job: Callable[..., Report], arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> dict[str, Any]:
    named = dict(inspect.signature(job).bind(*arguments, **keywords).arguments)
    for name in _NOT_FOR_TASKS:
        if named.get(name) is not None:
            raise InvalidInput(f"a run on Ray takes no {name}")
    return named


def _count(shards: int | None) -> int:
    # Left to itself, Ray would start a cluster with settings that nobody chose.
    if not ray.is_initialized():
        raise StokerError("Ray is not running: call ray.init first")
    if shards is None:
        return _SHARDS_PER_CPU * max(1, int(ray.cluster_resources().get("CPU", 1)))
    if not 1 <= shards <= _MAX_SHARDS:
        raise InvalidInput(f"shards is from 1 to {_MAX_SHARDS}, not {shards}")
    return shards


@dataclass(frozen=True)
class _CarriedFile:
    """An input that travels with the task, since another node may not have it."""

    carried_path: str
    contents: bytes


def _portable(name: str, value: Any) -> Any:
    """A keyword's value as another node can use it."""
    if (
        name in _LISTS_OF_FILES
        and isinstance(value, Iterable)
        and not isinstance(value, str | bytes)
    ):
        return [_carried(name, item) for item in value]
    if name in (*_LISTS_OF_FILES, "start"):
        return _carried(name, value)
    return list(value) if isinstance(value, Iterator) else value


def _carried(name: str, value: Any) -> Any:
    is_file = _native.is_deck_file if name in ("decks", "expect") else os.path.exists
    if isinstance(value, os.PathLike) or (isinstance(value, str) and is_file(value)):
        return _CarriedFile(os.fspath(value), _native.read_input(value))
    return value


def _run_shard(
    job: Callable[..., Report], keywords: dict[str, Any], own: dict[str, Any]
) -> tuple[Report, list[Warning | str]]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return job(**keywords | own), [warning.message for warning in caught]


def _spread(
    job: Callable[..., Report], keywords: dict[str, Any], parts: list[dict[str, Any]], retries: int
) -> Report:
    keywords = {name: _portable(name, value) for name, value in keywords.items()}
    keywords["threads"] = 1 if keywords.get("threads") is None else keywords["threads"]
    cpus = keywords["threads"]
    if not isinstance(cpus, int) or cpus < 1:
        raise InvalidInput(f"threads is at least 1, not {cpus!r}")
    task = ray.remote(num_cpus=cpus, max_retries=retries)(_run_shard)
    shared = ray.put(keywords)
    tasks = [
        task.remote(job, shared, own | {"shard": f"{index}/{len(parts)}"})
        for index, own in enumerate(parts, start=1)
    ]
    try:
        results = ray.get(tasks)
    except BaseException as error:
        for unfinished in tasks:
            ray.cancel(unfinished)
        if isinstance(error, ray.exceptions.RayTaskError):
            raise error.cause from error
        raise
    for warning in {str(it): it for _, caught in results for it in caught}.values():
        warnings.warn(warning, stacklevel=3)
    return jobs.merge(report for report, _ in results)
