"""What the tests share: the command line to compare with, and ways to play."""

import json
import os
import pathlib
import random
import signal
import subprocess

import pytest

ROOT = pathlib.Path(__file__).parents[2]
PACK = ROOT / "search/tests/ash-king.toml"
DECKS = ("zoo-warlock", "handlock")

# A process started in the background ignores Ctrl-C, and the tests that press it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


class CommandLine:
    """The binary that `STOKER` names, or else the workspace's debug build."""

    path = os.environ.get("STOKER", str(ROOT / "target/debug/stoker"))

    def text(self, *words, stdin=""):
        command = [self.path, *map(str, words)]
        ran = subprocess.run(command, input=stdin, text=True, capture_output=True, check=False)
        assert ran.returncode in (0, 1), ran.stderr
        return ran.stdout

    def json(self, name, *words, stdin=""):
        return json.loads(self.text(name, "--json", *words, stdin=stdin))


@pytest.fixture
def cli():
    return CommandLine()


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def advance(game, moves, seed=0):
    """Makes up to so many random moves."""
    rng = random.Random(seed)
    for _ in range(moves):
        if game.result is None:
            game.play(rng.choice(game.legal_moves()))
    return game


def deck_with_ash_king(cli):
    """The text of a deck that needs PACK."""
    lines = cli.text("decks", "handlock").splitlines()
    single = next(index for index, line in enumerate(lines) if line.startswith("1"))
    lines[single] = "1 ash-king"
    return "\n".join(lines) + "\n"
