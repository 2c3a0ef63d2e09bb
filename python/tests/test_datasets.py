import json
import pathlib

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import DECKS

import stoker


def matrix(table, column):
    return table[column].combine_chunks().flatten().to_numpy(False).reshape(len(table), -1)


@pytest.mark.parametrize("set_up", [{"attack": (1, 3), "health": (1, 3)}, {"decks": DECKS}])
def test_the_rows_are_the_moves_of_the_match(set_up):
    keywords = {"agents": ("greedy", "random"), "games": 4, "seed": 7, **set_up}
    report = stoker.dataset("games.parquet", **keywords)
    assert report == stoker.play(logs="logs", **keywords)
    table = pq.read_table("games.parquet")
    masks, rows = matrix(table, "mask"), table.drop_columns(["observation", "mask"]).to_pylist()
    assert len(rows) == report["actions"]
    assert masks[np.arange(len(rows)), table["action"].to_numpy()].all()

    row = iter(zip(rows, masks, strict=True))
    ranges = {name: set_up.get(name) for name in ("attack", "health")}
    for number, path in enumerate(sorted(pathlib.Path("logs").iterdir()), start=1):
        log = path.read_text()
        start, begin, moves = log.partition("begin\n" if "decks" in set_up else "\n")
        game = stoker.Game.from_log(start + begin) if "decks" in set_up else stoker.Game(**ranges)
        winner = stoker.Game.from_log(log).winner
        for step, move in enumerate(moves.splitlines()):
            values, mask = next(row)
            result = 1 if game.mover == winner else -1
            expected = {"game": number, "step": step, "player": game.mover, "result": result}
            assert values == values | expected | {"seed": 7, "match": 1}
            assert mask.sum() == len(game.legal_moves())
            game.play(move)

    metadata = pq.read_metadata("games.parquet").metadata
    assert table.schema.metadata[b"stoker.dataset_version"] == b"1"
    assert int(metadata[b"stoker.encoding_version"]) >= 1
    assert json.loads(metadata[b"stoker.report"]) == report


def test_threads_shards_and_simulators_give_the_same_rows():
    def rows(**keywords):
        stoker.dataset("it.parquet", decks=(*DECKS, "face-hunter"), games=4, force=True, **keywords)
        return pq.read_table("it.parquet")

    whole = rows(threads=1)
    assert set(whole["match"].to_pylist()) == {1, 2, 3}
    assert rows(threads=3, engine="reference") == whole
    assert pa.concat_tables(rows(shard=f"{index}/3") for index in (1, 2, 3)) == whole


def test_a_long_run_is_written_in_chunks():
    report = stoker.dataset("games.parquet", decks=DECKS, games=60)
    metadata = pq.read_metadata("games.parquet")
    assert metadata.num_rows == report["actions"]
    assert metadata.num_row_groups > 1


def test_a_failed_run_leaves_the_old_file():
    def fragile(view, moves):
        return moves[0] if view["turn"] < 3 else 1 / 0

    path = pathlib.Path("games.parquet")
    path.write_text("old")
    with pytest.raises(FileExistsError):
        stoker.dataset(path, games=2)
    with pytest.raises(ZeroDivisionError):
        stoker.dataset(path, fragile, DECKS, force=True)
    with pytest.raises(stoker.InvalidInput, match="no checkpoint"):
        stoker.dataset(path, checkpoint="saved", force=True)
    assert list(pathlib.Path().iterdir()) == [path]
    assert path.read_text() == "old"
