"""The interfaces of PettingZoo, Gymnasium and Stable-Baselines3."""

import pickle

import numpy as np
import pytest
from conftest import DECKS
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import stoker

BASIC = {"attack": (1, 5), "health": (1, 8)}
SET_UPS = [{"decks": DECKS}, {"decks": "all", "format": "gvg"}, BASIC]


# The agent that waits has no legal action.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("keywords", SET_UPS)
def test_pettingzoos_own_tests_pass(keywords):
    api_test(stoker.env(**keywords), num_cycles=300)
    seed_test(lambda: stoker.env(**keywords))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("keywords", SET_UPS)
def test_gymnasiums_own_test_passes(keywords):
    check_env(stoker.GymEnv(**keywords), skip_render_check=True)


def test_the_turn_taking_environment_plays_the_game_of_its_seed():
    env, game, rewards = stoker.env(decks=DECKS), stoker.Game(DECKS, seed=5), {}
    env.reset(seed=5)
    for agent in env.agent_iter():
        seen, rewards[agent], terminated, _, _ = env.last()
        action = None if terminated else env.action_space(agent).sample(seen["action_mask"])
        if not terminated:
            assert agent == f"player_{game.mover}"
            assert np.array_equal(seen["observation"], game.observation())
            game.play_action(action)
        env.step(action)
    assert env.game == game
    assert rewards == {"player_1": game.result, "player_2": -game.result}
    with pytest.raises(stoker.InvalidInput, match="call reset first"):
        env.step(0)


def test_an_illegal_action_raises_in_the_turn_taking_environment():
    env = stoker.env(decks=DECKS, seed=5, render_mode="ansi")
    env.reset()
    with pytest.raises(stoker.IllegalMove, match="mulligan"):
        env.step(0)
    assert env.render() == str(stoker.Game(DECKS, seed=5))


def test_an_endless_game_is_truncated():
    env = stoker.env(**BASIC)
    env.reset()
    for _ in range(10_000):
        env.step(0)
    assert env.last(observe=False)[1:4] == (0, False, True)


def test_samples_cover_exactly_the_mask():
    space, mask = stoker.GymEnv(DECKS).action_space, np.arange(4181) % 2000 == 7
    space.seed(1)
    for given in (mask, mask.astype(np.int8)):
        assert {space.sample(given) for _ in range(100)} == {7, 2007, 4007}


def episode(env, agent):
    while True:
        assert env.game.mover == env.player
        action = env.game.action_id(env.game.choose(agent, seed=1))
        assert env.action_masks()[action]
        _, reward, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            return reward


def test_the_learner_keeps_its_deck_in_either_seat():
    env, seats, total = stoker.GymEnv(("zoo-warlock", "freeze-mage"), opponent="random"), set(), 0
    for seed in range(10):
        seats.add(env.reset(seed=seed)[1]["player"])
        assert env.game.view()["own"]["class"] == "warlock"
        reward = episode(env, "greedy")
        assert reward == (1 if env.game.winner == env.player else -1)
        total += reward
    assert seats == {1, 2}
    assert total >= 8


def test_a_pickled_environment_goes_on_alike():
    env = stoker.GymEnv(DECKS, seed=1)
    env.reset()
    twin = pickle.loads(pickle.dumps(env))
    for each in (env, twin):
        episode(each, "random")
        each.reset()
        episode(each, "random")
    assert env.game == twin.game


def test_an_illegal_action_loses_or_raises():
    env = stoker.GymEnv(DECKS, seat=1)
    env.reset(seed=1)
    with pytest.raises(stoker.IllegalMove, match="is no action"):
        env.step(4181)
    _, reward, terminated, _, info = env.step(0)
    assert (reward, terminated) == (-1, True)
    assert "mulligan" in info["illegal"]
    with pytest.raises(stoker.InvalidInput, match="call reset first"):
        env.step(85)

    strict = stoker.GymEnv(DECKS, seat=1, on_illegal="raise")
    strict.reset(seed=1)
    with pytest.raises(stoker.IllegalMove, match="mulligan"):
        strict.step(0)
    assert strict.game == env.game
    assert not strict.step(85)[2]


def test_a_game_lost_before_the_first_move_waits_for_end():
    env = stoker.GymEnv(seat=2, **BASIC)
    env.reset(seed=1)
    assert list(np.flatnonzero(env.action_masks())) == [0]
    assert env.step(0)[1:] == (-1, True, False, {})


def test_the_vector_environment_trains_maskable_ppo():
    sb3_contrib = pytest.importorskip("sb3_contrib")
    env = stoker.VecEnv(4, DECKS, opponent="random")
    batch = stoker.Batch(4, DECKS, opponent="random", seed=3)
    env.seed(3)
    first = env.reset()
    assert np.array_equal(first, kept := batch.reset()[0].copy())
    endings = 0
    for _ in range(100):
        actions = batch.choose()
        observations, masks, rewards, done = batch.step(actions)
        *arrays, infos = env.step(actions)
        assert all(map(np.array_equal, arrays, (observations, rewards, done)))
        assert np.array_equal(env.env_method("action_masks"), masks)
        assert ["terminal_observation" in info for info in infos] == list(done)
        endings += done.sum()
    assert endings >= 4
    assert np.array_equal(first, kept)

    model = sb3_contrib.MaskablePPO("MlpPolicy", env, n_steps=16, n_epochs=1)
    assert model.learn(64).num_timesteps == 64
