"""`stoker.review`."""

import pytest

import stoker

MISSED = """rules classic
player 1 mage
hand fireball
player 2 mage
health 6
deck wisp
begin
"""


def test_it_is_the_report_of_the_command(cli):
    game = stoker.Game.from_log(MISSED)
    game.play("end")
    report = stoker.review(game, agent="planner", seed=2)
    assert report == stoker.review(game.log(), agent="planner", seed=2, threads=1)
    assert report == cli.json("review", "--agent", "planner", "--seed", 2, stdin=game.log())


def test_the_better_line_of_a_missed_win_can_be_played():
    turn = stoker.review(MISSED + "end\n")["turns"][0]
    game = stoker.Game.from_log(MISSED)
    for operation in turn["better"]:
        game.play(operation)
    assert (turn["certain_win"], game.winner) == ("missed", 1)


def test_a_basic_game_is_refused():
    with pytest.raises(stoker.InvalidInput, match="only classic games"):
        stoker.review(stoker.Game())
