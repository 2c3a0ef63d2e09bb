"""The checks of `stoker.ray`. They share one cluster, and only test_ray.py may start them."""

import collections
import os
import pathlib
import shutil
import signal
import socket

import pyarrow.parquet as pq
import pytest
import ray
from conftest import DECKS, PACK, CommandLine, deck_with_ash_king
from test_manual import python_blocks

import stoker
import stoker.ray

GAMES, SHARDS, FATAL_GAME = 32, 8, 19


class Mortal:
    """Notes each game that it starts. Halfway through the run, it kills its worker once."""

    def __init__(self, diary=None):
        self.diary = diary and pathlib.Path(diary).absolute()

    def start(self, message):
        if self.diary:
            is_first_try = f" {FATAL_GAME}\n" not in self.diary.read_text()
            with self.diary.open("a") as diary:
                diary.write(f"{os.getpid()} {message['game']}\n")
            if message["game"] == FATAL_GAME and is_first_try:
                os.kill(os.getpid(), signal.SIGKILL)

    def choose(self, view, moves):
        return moves[len(moves) // 2]


def survives_a_kill(run):
    diary = pathlib.Path("diary")
    diary.write_text("")
    report = run((Mortal(diary), "random"), DECKS, games=GAMES, seed=1, shards=SHARDS)
    assert report == stoker.play((Mortal(), "random"), DECKS, games=GAMES, seed=1)
    entries = [line.split() for line in diary.read_text().splitlines()]
    starts = collections.Counter(int(game) for _, game in entries)
    assert sorted(starts) == list(range(1, GAMES + 1))
    assert [game for game in sorted(starts) if starts[game] > 1] == [17, 18, 19]
    assert len({worker for worker, game in entries if int(game) == FATAL_GAME}) == 2


def a_match_survives_a_kill():
    survives_a_kill(stoker.ray.play)


def a_dataset_survives_a_kill():
    survives_a_kill(lambda *first, **rest: stoker.ray.dataset("parts", *first, **rest))
    stoker.dataset("whole.parquet", (Mortal(), "random"), DECKS, games=GAMES, seed=1)
    assert len(os.listdir("parts")) == SHARDS
    assert pq.read_table("parts") == pq.read_table("whole.parquet")
    for shards in (SHARDS, 2):
        with pytest.raises(FileExistsError):
            stoker.ray.dataset("parts", shards=shards)


def fuzzing_gives_the_one_process_report():
    assert stoker.ray.fuzz(cases=10, seed=2, shards=3) == stoker.fuzz(cases=10, seed=2)


def files_travel_with_the_tasks():
    # The workers stay in the first folder, where these names mean nothing.
    os.mkdir("elsewhere")
    os.chdir("elsewhere")
    shutil.copy(PACK, "pack.toml")
    pathlib.Path("mine.txt").write_text(deck_with_ash_king(CommandLine()))
    keywords = {"decks": ["mine.txt", "handlock"], "packs": "pack.toml", "games": 6}
    assert stoker.ray.play(**keywords) == stoker.play(**keywords)


def errors_and_warnings_reach_the_caller():
    with pytest.raises(stoker.InvalidInput, match=r"^games is from 1"):
        stoker.ray.play(games=0, shards=2)
    with pytest.raises(stoker.InvalidInput, match="takes no sprt"):
        stoker.ray.play(sprt=(0, 10))
    with pytest.warns(stoker.StokerWarning, match="forfeits"):
        stoker.ray.play((lambda view, moves: None, "random"), games=2, shards=1)


def the_manual_is_right():
    [block] = [it for it in python_blocks() if "stoker.ray" in it]
    assert "ray.init()\n" in block
    exec(block.replace("ray.init()\n", ""), {"stoker": stoker})


if __name__ == "__main__":
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "there is more than loopback"
    with pytest.raises(stoker.StokerError, match=r"call ray\.init"):
        stoker.ray.play()
    ray.init(
        address="local",
        num_cpus=2,
        num_gpus=0,
        include_dashboard=False,
        object_store_memory=80 << 20,
        _node_ip_address="127.0.0.1",
    )
    a_match_survives_a_kill()
    a_dataset_survives_a_kill()
    fuzzing_gives_the_one_process_report()
    files_travel_with_the_tasks()
    errors_and_warnings_reach_the_caller()
    the_manual_is_right()
    ray.shutdown()
    print("all checks ran")
