"""Self-play games as Parquet files. Needs `stoker[parquet]`."""

import contextlib
import inspect
import json
from typing import Any

import numpy as np

from stoker import _native, jobs
from stoker._types import Path, Report, Sources
from stoker.agents import Agents, entered

DATASET_VERSION = 1
"""The version of the columns and the metadata. That of the arrays is stored beside it."""

_SCALARS = ("action", "result", "seed", "match", "game", "step", "player")


def dataset(
    path: Path, agents: Agents = "random", decks: Sources | None = None, **keywords: Any
) -> Report:
    """Plays as `play` does, with its keywords and its report, and writes a row for each move.

    The columns are `observation`, `mask`, `action`, `result`, `seed`, `match`, `game`, `step` and
    `player`. Memory stays constant, and the file appears only once it is whole. It takes no
    `checkpoint`.
    """
    match = inspect.signature(jobs.play).bind(agents, decks, **keywords)
    match.apply_defaults()
    with (
        contextlib.closing(_native.Draft(path, match.arguments["force"])) as draft,
        contextlib.closing(_Writer(draft)) as writer,
    ):
        report = _native.record(entered(dict(match.arguments)), writer.write)
        writer.finish(report)
        draft.publish()
    return report


class _Writer:
    """Writes each chunk as a row group. The first one gives the schema."""

    def __init__(self, draft: _native.Draft) -> None:
        try:
            import pyarrow
            import pyarrow.parquet
        except ImportError as error:
            hint = "datasets need pyarrow: install stoker with its extra `parquet`"
            raise ImportError(hint) from error
        self._arrow = pyarrow
        self._draft = draft
        self._file: Any = None

    def write(self, chunk: dict[str, Any]) -> None:
        table = self._table(chunk)
        if self._file is None:
            versions = {
                "stoker.dataset_version": str(DATASET_VERSION),
                "stoker.encoding_version": str(chunk["encoding_version"]),
            }
            self._file = self._arrow.parquet.ParquetWriter(
                self._draft,
                table.schema.with_metadata(versions),
                compression="zstd",
                use_dictionary=_SCALARS,
                write_statistics=_SCALARS,
            )
        if table.num_rows:
            self._file.write_table(table)

    def _table(self, chunk: dict[str, Any]) -> Any:
        lists, actions = self._arrow.FixedSizeListArray.from_arrays, chunk["action_count"]
        packed = chunk["mask"].reshape(len(chunk["action"]), (actions + 7) // 8)
        mask = np.unpackbits(packed, axis=1, count=actions, bitorder="little").view(np.bool_)
        return self._arrow.table(
            {
                "observation": lists(chunk["observation"], chunk["observation_len"]),
                "mask": lists(mask.ravel(), actions),
                **{name: chunk[name] for name in _SCALARS},
            }
        )

    def finish(self, report: Report) -> None:
        self._file.add_key_value_metadata({"stoker.report": json.dumps(report)})
        self._file.close()

    def close(self) -> None:
        # After a failure the file is given up, and a second error would hide the first.
        if self._file is not None:
            with contextlib.suppress(OSError):
                self._file.close()
