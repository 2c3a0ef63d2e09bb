"""Each job gives what its command prints."""

import pathlib
import shlex

import pytest
from conftest import DECKS, PACK, advance

import stoker

LETHAL = "rules classic\nplayer 1 mage\nhand fireball\nplayer 2 mage\nhealth 6\nbegin\n"


@pytest.mark.parametrize(
    ("keywords", "options"),
    [
        ({}, ""),
        ({"attack": (1, 5), "health": [1, 8], "games": 9}, "--attack 1..5 --health 1..8 --games 9"),
        (
            {"agents": ("greedy", "random"), "decks": DECKS, "games": 6, "seed": 1},
            "--agents greedy random --decks zoo-warlock handlock --games 6 --seed 1",
        ),
        (
            {"decks": "all", "format": "gvg", "mirror": True, "mulligan": False, "games": 8},
            "--decks all --format gvg --mirror --no-mulligan --games 8",
        ),
        (
            {"packs": [PACK], "changes": "fireball:cost=1", "games": 8, "shard": "2/2"},
            f"--pack {shlex.quote(str(PACK))} --change fireball:cost=1 --games 8 --shard 2/2",
        ),
        (
            {"agents": ["greedy", "random"], "rules": "classic", "sprt": (0, 200)},
            "--agents greedy random --rules classic --sprt 0 200",
        ),
        (
            {"start": "game.log", "shuffle": True, "fixed_seats": True, "engine": "reference"}
            | {"games": 4},
            "--from game.log --shuffle --fixed-seats --engine reference --games 4",
        ),
    ],
)
def test_play(cli, keywords, options):
    pathlib.Path("game.log").write_text(LETHAL)
    assert stoker.play(**keywords) == cli.json("play", *shlex.split(options))


@pytest.mark.parametrize("set_up", [{"attack": (1, 2), "health": (1, 2)}, {"decks": DECKS}])
def test_best_and_play_from_a_game(cli, set_up):
    game = advance(stoker.Game(**set_up), 9)
    report = stoker.best(game, agent="mcts:30", seed=2)
    assert report == stoker.best(game.log(), agent="mcts:30", seed=2)
    assert report == cli.json("best", "--agent", "mcts:30", "--seed", 2, stdin=game.log())
    ranges = ["--attack", "1..2", "--health", "1..2"] if game.rules == "basic" else []
    from_log = cli.json("play", "--from", "-", "--games", 4, *ranges, stdin=game.log())
    assert stoker.play(start=game, games=4) == from_log


def test_the_best_line_can_be_played():
    game = stoker.Game.from_log(LETHAL)
    report = stoker.best(game)
    for operation in report["line"]:
        game.play(operation)
    assert (report["verdict"], game.winner) == ("certain-win", 1)


@pytest.mark.parametrize(
    ("keywords", "options"),
    [
        ({"ops": 9, "subtask": 3, "profile": "lethal"}, "--ops 9 --subtask 3 --profile lethal"),
        ({"decks": DECKS, "chance": False}, "--decks zoo-warlock handlock --no-chance"),
        (
            {"cards": ["wisp", "Fireball"], "profile": "set-up", "format": "gvg"},
            "--cards cards.txt --profile set-up --format gvg",
        ),
    ],
)
def test_gen(cli, keywords, options):
    pathlib.Path("cards.txt").write_text("wisp\nfireball\n")
    assert stoker.gen(**keywords) == cli.text("gen", *options.split())
    report = stoker.gen("tests", count=2, **keywords)
    written = {path: path.read_text() for path in pathlib.Path("tests").iterdir()}
    assert report == cli.json("gen", "--out", "tests", "--count", 2, "--force", *options.split())
    assert len(written) == 4
    assert all(path.read_text() == text for path, text in written.items())
    with pytest.raises(FileExistsError, match="force=True"):
        stoker.gen("tests", count=2, seed=1, **keywords)


def test_fuzz_and_merge(cli):
    whole = stoker.fuzz(cases=6, seed=3)
    assert whole == cli.json("fuzz", "--cases", 6, "--seed", 3)
    parts = [stoker.fuzz(cases=6, seed=3, shard=shard) for shard in ("2/2", "1/2")]
    assert stoker.merge(parts) == whole
    with pytest.raises(stoker.InvalidInput, match="1/2"):
        stoker.merge(parts[:1])


def test_cards_and_decks(cli):
    assert stoker.decks("gvg") == cli.json("decks", "--format", "gvg")
    assert stoker.cards(packs=PACK) == cli.json("cards", "--pack", PACK)


@pytest.mark.parametrize(
    ("job", "keywords", "error", "words"),
    [
        (stoker.play, {"games": 0}, stoker.InvalidInput, "games is from 1"),
        (stoker.play, {"games": "many"}, TypeError, "games"),
        (stoker.play, {"threads": -1}, stoker.InvalidInput, "threads is from 1"),
        (stoker.play, {"agents": "clever"}, stoker.InvalidInput, "the agents are"),
        (stoker.play, {"agents": []}, stoker.InvalidInput, "at least 1"),
        (stoker.play, {"agents": [3]}, TypeError, "an agent is"),
        (stoker.play, {"agents": "cmd:./absent"}, FileNotFoundError, "cannot start"),
        (stoker.play, {"shard": "3/2"}, stoker.InvalidInput, "I/N"),
        (stoker.play, {"sprt": (5, 0)}, stoker.InvalidInput, "elo0 below elo1"),
        (stoker.play, {"shuffle": True}, stoker.InvalidInput, "needs a start"),
        (stoker.play, {"start": LETHAL, "decks": DECKS}, stoker.InvalidInput, "cannot go with"),
        (stoker.play, {"start": LETHAL, "rules": "basic"}, stoker.InvalidInput, "a classic log"),
        (stoker.best, {"game": LETHAL, "seconds": float("nan")}, stoker.InvalidInput, "above 0"),
        (stoker.gen, {"count": 2}, stoker.InvalidInput, "needs a folder"),
        (stoker.gen, {"decks": DECKS, "cards": ["wisp"]}, stoker.InvalidInput, "does not list"),
        (stoker.fuzz, {"shard": "1/2"}, stoker.InvalidInput, "number of cases"),
    ],
)
def test_bad_input_is_refused(job, keywords, error, words):
    with pytest.raises(error, match=words):
        job(**keywords)
