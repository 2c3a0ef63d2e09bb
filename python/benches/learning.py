"""Steps a second of `Batch` and the environments, beside the bare engine's actions.

Each round runs every workload in turn. A line gives the median of the rounds, in CPU time.
"""

import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import stoker

DECKS = ("zoo-warlock", "handlock")
ROUNDS = 9
Workload = Callable[[], float]


def engine(**keywords: Any) -> Workload:
    """Random games, without observations, masks or Python."""

    def rate() -> float:
        start = time.process_time()
        report = stoker.play("random", games=20_000, threads=1, **keywords)
        return float(report["actions"]) / (time.process_time() - start)

    return rate


def batch(
    games: int, threads: int = 1, clock: Callable[[], float] = time.process_time, **keywords: Any
) -> Workload:
    """Random legal actions. Only `step` is timed."""
    played = stoker.Batch(games, threads=threads, **keywords)
    played.reset()
    for _ in range(200):  # Until the games are at all stages
        played.step(played.choose())

    def rate() -> float:
        seconds, steps = 0.0, 200_000 // games
        for _ in range(steps):
            actions = played.choose()
            start = clock()
            played.step(actions)
            seconds += clock() - start
        return steps * games / seconds

    return rate


def aec() -> float:
    """PettingZoo's usual loop, with resets and the sampling of actions."""
    env, steps = stoker.env(decks=DECKS, seed=1), 0
    start = time.process_time()
    for _ in range(200):
        env.reset()
        for agent in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            assert seen is not None
            is_over = terminated or truncated
            env.step(None if is_over else env.action_space(agent).sample(seen["action_mask"]))
            steps += not is_over
    return steps / (time.process_time() - start)


def gym() -> float:
    """Gymnasium's usual loop, against `random`."""
    env, steps = stoker.GymEnv(decks=DECKS, opponent="random", seed=1), 5_000
    env.reset()
    start = time.process_time()
    for _ in range(steps):
        if any(env.step(env.action_space.sample(env.action_masks()))[2:4]):
            env.reset()
    return steps / (time.process_time() - start)


def main() -> None:
    workloads = {
        "Bare engine": engine(decks=DECKS),
        "Batch(4096)": batch(4096, decks=DECKS),
        "Batch(1024)": batch(1024, decks=DECKS),
        "Batch(4096), 2 threads, wall time": batch(4096, 2, time.perf_counter, decks=DECKS),
        "Batch(4096) against random": batch(4096, decks=DECKS, opponent="random"),
        "Batch(4096), gvg decks": batch(4096, decks="all", format="gvg"),
        "env": aec,
        "GymEnv against random": gym,
    }
    rates = np.array([[rate() for rate in workloads.values()] for _ in range(ROUNDS)])
    for name, column in zip(workloads, rates.T, strict=True):
        share = statistics.median(column / rates[:, 0])
        print(f"{name:<36}{statistics.median(column):>12,.0f} a second {share:>7.3f} of the engine")


if __name__ == "__main__":
    main()
