"""Calls that would take hours. A second Python thread can signal only if they release the GIL."""

import pathlib
import signal
import threading
import time

import pytest
from conftest import DECKS, advance

import stoker

FOREVER = 10**9


def position():
    return advance(stoker.Game(DECKS), 20)


CALLS = {
    "play": lambda: stoker.play("mcts:600s", DECKS),
    "agent": lambda: stoker.play(lambda view, moves: time.sleep(FOREVER)),
    "best": lambda: stoker.best(position(), agent="mcts:600s"),
    "choose": lambda: position().choose("mcts:600s"),
    "gen": lambda: stoker.gen(ops=FOREVER),
    "fuzz": lambda: stoker.fuzz(seconds=FOREVER),
    "stress": lambda: stoker.stress(lambda log: time.sleep(FOREVER)),
    "dataset": lambda: stoker.dataset("games.parquet", decks=DECKS, games=FOREVER),
}


@pytest.mark.parametrize("name", CALLS)
def test_ctrl_c_stops_the_call_and_leaves_no_file(name):
    timer = threading.Timer(0.3, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            CALLS[name]()
    finally:
        timer.cancel()
    assert list(pathlib.Path().iterdir()) == []
