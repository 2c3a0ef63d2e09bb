"""Tuning and training give what their commands do, and networks reach the agents."""

import pathlib

import pytest
from conftest import DECKS

import stoker

TINY = 20


@pytest.fixture(scope="module")
def net(tmp_path_factory):
    path = tmp_path_factory.mktemp("networks") / "tiny.net"
    stoker.train(path, games=TINY)
    return path


def test_advice_takes_a_network_and_the_expected_lists(net):
    game = stoker.Game(decks=DECKS, seed=1, mulligan=False)
    usual = stoker.best(game, agent="planner")["win_rate"]
    assert stoker.best(game, agent="planner", net=net, expect=DECKS)["win_rate"] != usual
    game.play(game.choose("champion:20", net=net, expect=DECKS))
    reviews = [stoker.review(game, agent="planner", net=it)["turns"] for it in (None, net)]
    assert reviews[0] != reviews[1]
    for other, agent in [(game, "greedy"), (stoker.Game(), "planner")]:
        with pytest.raises(stoker.InvalidInput, match="for planner and champion"):
            other.choose(agent, net=net)


def test_samples_follow_what_the_player_has_seen_and_expects():
    def hidden(game):
        own = game.view(2)["own"]
        return sorted([held["card"] for held in own["hand"]] + own["deck"])

    game = stoker.Game(decks=DECKS, seed=1)
    game.play("keep")
    game.play("keep")
    assert all("the-coin" in hidden(game.sample(1, seed=seed)) for seed in range(20))
    assert hidden(game.view(1).sample(expect=DECKS[1])) == hidden(game)


def test_tune_gives_the_commands_report(cli):
    report = stoker.tune("mech-mage", DECKS, games=60, seed=1, swaps=2, changes="wisp:attack=2")
    options = ["--games", 60, "--seed", 1, "--swaps", 2, "--change", "wisp:attack=2"]
    assert report == cli.json("tune", "mech-mage", *options, "--against", *DECKS)


def test_a_tuned_deck_can_be_played():
    report = stoker.tune(
        "starter-mage",
        "starter-mage",
        agent="greedy",
        cut="Fireball",
        add=["wisp"],
        changes="wisp:attack=9:health=9",
        games=200,
        out="tuned.txt",
    )
    assert [(it["out"], it["in"], it["made"]) for it in report["swaps"]] == [
        ("fireball", "wisp", True)
    ]
    assert report["tuned"]["list"] == pathlib.Path("tuned.txt").read_text()
    played = stoker.play(decks=report["tuned"]["list"], games=2)
    assert played["decks"] == ["starter-mage-tuned"]
    with pytest.raises(stoker.InvalidInput, match="is an input"):
        stoker.tune("tuned.txt", out="tuned.txt", force=True)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"deck": "all"}, "one deck"),
        ({"against": []}, "against takes at least 1"),
        ({"cut": "fireball"}, "cannot be cut"),
        ({"add": "firebal"}, "did you mean"),
        ({"add": []}, "at least one card"),
        ({"swaps": 0}, "swaps is from 1"),
        ({"agent": "greedy", "expect": "handlock"}, "for planner and champion"),
        ({"net": b""}, "the network"),
        ({"net": [None, None]}, "one network"),
    ],
)
def test_tune_refuses(keywords, cause):
    with pytest.raises(stoker.InvalidInput, match=cause):
        stoker.tune(**{"deck": "handlock"} | keywords)


def test_train_gives_the_commands_report_and_network(cli, net):
    rounds = []
    report = stoker.train("python.net", games=TINY, on_round=rounds.append)
    assert report == cli.json("train", "--games", TINY, "--out", "command.net")
    assert rounds == report["curve"] != []
    assert pathlib.Path("command.net").read_bytes() == net.read_bytes()
    with pytest.raises(FileExistsError, match="force=True"):
        stoker.train("python.net")


def test_an_exception_in_a_round_keeps_the_network():
    def give_up(_round):
        raise LookupError

    with pytest.raises(LookupError):
        stoker.train("early.net", games=TINY, on_round=give_up)
    assert stoker.play("planner", DECKS, net="early.net", games=2)["games"] == 2


def test_a_network_is_a_path_or_its_bytes(cli, net):
    options = ["--agents", "planner", "--decks", *DECKS, "--games", 4, "--expect", *DECKS]
    expected = cli.json("play", *options, "--net", net, "built-in")
    for given in (net, str(net), net.read_bytes()):
        assert stoker.play("planner", DECKS, games=4, net=(given, None), expect=DECKS) == expected
    assert stoker.tune("handlock", games=1, net=net)["agent"] == expected["agents"][0]
    with pytest.raises(FileNotFoundError):
        stoker.play("planner", DECKS, net="missing.net")


@pytest.mark.parametrize("agent", ["planner", "champion:20"])
def test_a_learning_agent_beats_random_moves_in_a_game(agent):
    game = stoker.Game("zoo-warlock", seed=1)
    while game.result is None:
        game.play(game.choose(agent if game.mover == 1 else "random", seed=0))
    assert game.winner == 1


def test_planner_is_an_opponent_in_gymnasium():
    env = stoker.GymEnv("zoo-warlock", opponent="planner", seed=1)
    env.reset()
    reward, is_over = 0.0, False
    while not is_over:
        _, reward, is_over, _, _ = env.step(env.action_masks().argmax())
    assert reward == -1
