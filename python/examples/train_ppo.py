"""Trains Zoo Warlock against `random` with MaskablePPO. It needs `pip install sb3-contrib`."""

import time

import numpy as np
import torch
from sb3_contrib import MaskablePPO

import stoker

DECKS = ("zoo-warlock", "zoo-warlock")


def score(model: MaskablePPO, opponent: str, games: int, seed: int) -> float:
    """The share of points in each row's first game, half of them as player 1."""
    batch = stoker.Batch(games, decks=DECKS, opponent=opponent, seed=seed)
    observations, masks = batch.reset()
    results = np.full(games, np.nan)
    while (playing := np.isnan(results)).any():
        actions = batch.choose("random")  # For the rows that no longer count
        actions[playing], _ = model.predict(
            observations[playing], action_masks=masks[playing], deterministic=True
        )
        observations, masks, rewards, done = batch.step(actions)
        results[playing & done] = rewards[playing & done]
    return float(results.mean() + 1) / 2


torch.set_num_threads(1)  # Threads that wait for each other crawl on a busy machine.
start = time.monotonic()
env = stoker.VecEnv(64, decks=DECKS, opponent="random")
model = MaskablePPO(
    "MlpPolicy", env, n_steps=64, batch_size=256, n_epochs=3, learning_rate=1e-3, seed=1
)
checked = 0.0
while checked < 0.96 and time.monotonic() - start < 12 * 60:
    model.learn(16_384, reset_num_timesteps=False)
    checked = score(model, "random", games=300, seed=model.num_timesteps)
    print(f"{model.num_timesteps:>8,} steps: {checked:.1%}", flush=True)

for opponent in ("random", "greedy"):
    print(f"Against {opponent}, in 2,000 new games: {score(model, opponent, 2000, seed=0):.1%}")
print(f"{time.monotonic() - start:.0f} s, and {time.process_time():.0f} s of CPU time")
