"""Many games in one call."""

import _thread
import os
import threading

import numpy as np
import pytest
from conftest import DECKS

import stoker


def dealt(games=8, **keywords):
    batch = stoker.Batch(games, **{"decks": DECKS, "seed": 1} | keywords)
    batch.reset()
    return batch


def play(batch, steps, agent="random"):
    """Copies of the last step's arrays, and all rewards."""
    results = [batch.step(batch.choose(agent)) for _ in range(steps)]
    return [array.tobytes() for array in results[-1]], [list(result[2]) for result in results]


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"opponent": "greedy", "changes": "soulfire:cost=1"},
        {"decks": "all", "format": "gvg", "mulligan": False},
        {"decks": None, "attack": (1, 5), "health": (1, 8)},
    ],
)
def test_each_row_shows_its_game(keywords):
    batch, finished = dealt(4, **keywords), 0
    for _ in range(150):
        observations, masks, rewards, done = batch.step(batch.choose())
        for row in range(len(batch)):
            game = batch.game(row)
            assert game.mover == batch.player[row]
            assert np.array_equal(observations[row], game.observation())
            assert np.array_equal(masks[row], game.action_mask())
        assert not rewards[~done].any()
        assert (batch.last_observations[done, 0] == 0).all()
        finished += done.sum()
    assert finished >= len(batch)


def test_the_arrays_are_not_copied_and_only_the_batch_writes_them():
    batch = stoker.Batch(3, decks=DECKS)
    observations, masks = batch.reset()
    assert (observations.dtype, masks.dtype, masks.shape) == (np.float32, np.bool_, (3, 4181))
    after = batch.step(masks.argmax(axis=1))
    assert after[0] is observations
    assert after[1] is masks
    assert np.array_equal(observations[0], batch.game(0).observation())
    for array in (observations, masks):
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = 1


def test_the_callers_arrays_can_take_turns_with_the_batchs():
    batch, twin = dealt(), dealt()
    for step in range(60):
        expected = twin.step(twin.choose())
        out = (np.ones_like(expected[0]), np.ones_like(expected[1])) if step % 3 == 0 else None
        got = batch.step(list(batch.choose()), out=out)
        assert out is None or (got[0] is out[0] and got[1] is out[1])
        assert all(map(np.array_equal, got, expected))


def test_the_seed_fixes_the_games_on_any_number_of_threads():
    one, three = (play(dealt(300, threads=threads), 100) for threads in (1, 3))
    assert one == three
    other = dealt(300, seed=2)
    assert play(other, 100) != one
    other.reset(seed=1)
    assert play(other, 100) == one


def test_rewards_are_the_callers_against_an_opponent():
    for seat in (1, 2):
        batch = dealt(opponent="random", seat=seat)
        assert np.sum(play(batch, 100, "greedy")[1]) > 2 * len(batch)
        assert (batch.player == seat).all()


def test_many_decks_meet_each_other_unless_they_are_mirrored():
    def mirrors(batch):
        views = [batch.game(row).view() for row in range(len(batch))]
        return sum(view["own"]["class"] == view["enemy"]["class"] for view in views)

    assert mirrors(dealt(40, decks="all")) < 20
    assert mirrors(dealt(40, decks="all", mirror=True)) == 40


@pytest.mark.parametrize(
    ("actions", "out", "error", "message"),
    [
        ([85, 85, 0], None, stoker.IllegalMove, r"game 2: action 0 \(`end`\) is illegal"),
        ([85, -1, 85], None, stoker.IllegalMove, "game 1: -1 is no action"),
        ([85, 85], None, stoker.InvalidInput, r"shape \(3,\)"),
        ([85.0] * 3, None, TypeError, "integers"),
        ([85] * 3, (np.zeros(3), np.zeros(3)), stoker.InvalidInput, "float32 array of shape"),
        ([85] * 3, np.zeros(3), TypeError, "pair"),
    ],
)
def test_a_refused_step_changes_nothing(actions, out, error, message):
    batch = dealt(3)
    with pytest.raises(error, match=message):
        batch.step(actions, out=out)
    assert play(batch, 20) == play(dealt(3), 20)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"games": 0}, "games is from 1"),
        ({"threads": 0}, "threads is from 1"),
        ({"seat": 0}, "seats are 1 and 2"),
        ({"opponent": "nobody"}, "no agent"),
        ({"decks": None, "mirror": True}, "classic rules"),
    ],
)
def test_bad_options_are_refused(keywords, message):
    with pytest.raises(stoker.InvalidInput, match=message):
        dealt(**keywords)


def test_a_step_needs_a_reset():
    with pytest.raises(stoker.InvalidInput, match="call reset first"):
        stoker.Batch(1, decks=DECKS).step([85])


def test_ctrl_c_stops_a_searching_opponent():
    batch = stoker.Batch(20, decks=DECKS, opponent="mcts:600s", seat=2, mulligan=False, threads=1)
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        batch.reset()
    with pytest.raises(stoker.InvalidInput, match="interrupted"):
        batch.step([0] * 20)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_child_goes_on_without_the_threads():
    batch = dealt(300, threads=2)
    expected = play(dealt(300), 3)
    if (child := os.fork()) == 0:
        try:
            os._exit(int(play(batch, 3) != expected))
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
