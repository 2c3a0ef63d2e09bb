import shlex
import sys
import threading

import pytest
from conftest import DECKS

import stoker

MIDDLE_PROGRAM = """
import json, sys
print('{"protocol": 1}', flush=True)
for message in map(json.loads, sys.stdin):
    if "moves" in message:
        print(json.dumps({"move": message["moves"][len(message["moves"]) // 2]}), flush=True)
"""


def middle(view, moves):
    return moves[len(moves) // 2]


@pytest.mark.parametrize("set_up", [{}, {"decks": DECKS}])
def test_a_function_plays_as_the_same_program_does(set_up):
    program = "cmd:" + shlex.join([sys.executable, "-c", MIDDLE_PROGRAM])
    own, outside = (stoker.play((it, "random"), games=4, **set_up) for it in (middle, program))
    assert own["agents"] == ["middle", "random"]
    for field in ("actions", "a_wins", "b_wins", "legal_moves"):
        assert own[field] == outside[field]


def test_a_class_gives_each_side_of_each_game_an_object_on_the_calling_thread():
    finished = []

    class Diarist:
        name = "diarist"

        def start(self, message):
            self.seat = message["game"], message["player"]
            self.turns = []

        def choose(self, view, moves):
            assert threading.current_thread() is threading.main_thread()
            assert view["player"] == self.seat[1]
            assert view.sample().legal_moves() == moves
            self.turns += [it["turn"] for it in view.events if it["event"] == "turn-started"]
            return moves[-1]

        def finish(self, message):
            assert self.turns == list(range(1, len(self.turns) + 1))
            finished.append((*self.seat, message["result"]))

    report = stoker.play(Diarist, DECKS, games=4, threads=2)
    assert report["agents"] == ["diarist"] * 2
    assert sorted(it[:2] for it in finished) == [(g, p) for g in (1, 2, 3, 4) for p in (1, 2)]
    assert sum(it[1:] == (1, "win") for it in finished) == report["first_player_wins"]


@pytest.mark.parametrize(("move", "reason"), [("attack 7 7", "illegal-move"), (None, "no-move")])
def test_a_bad_move_forfeits_with_a_warning(move, reason):
    with pytest.warns(stoker.StokerWarning, match="forfeits game 1"):
        report = stoker.play((lambda view, moves: move, "random"), DECKS, games=2)
    assert report["b_wins"] == 2
    assert reason in str(report["forfeit_reasons"])


def test_an_exception_stops_the_match_and_spoils_no_checkpoint():
    class Fragile:
        name = "middle"
        choose = staticmethod(middle)

        def start(self, message):
            if message["game"] == 6:
                raise ZeroDivisionError("in game 6")

    with pytest.raises(ZeroDivisionError, match="in game 6"):
        stoker.play((Fragile(), "random"), DECKS, games=8, checkpoint="saved")
    resumed = stoker.play((middle, "random"), DECKS, games=8, checkpoint="saved")
    assert resumed == stoker.play((middle, "random"), DECKS, games=8)
