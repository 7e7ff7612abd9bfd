"""Learns three weights by the cross-entropy method, and then plays against chance."""

import gymnasium
import numpy as np

env = gymnasium.make("blockwell.gym:Blockwell/Place-v0", rules="classic", max_episode_steps=100)
chance = np.random.default_rng(1)


def features(stack, cells):
    """Return how high the piece lies, how many gaps it covers, and how many of its sides touch something."""
    gaps = sum(y > 0 and not stack[y - 1][x] and (y - 1, x) not in cells for y, x in cells)
    sides = sum(not 0 <= x + dx < 10 or stack[y][x + dx] for y, x in cells for dx in (-1, 1))
    return [max(cells)[0], gaps, sides]


def rows_cleared(weights, seed):
    """Play one game. With no weights, play at random."""
    seen, info = env.reset(seed=seed)
    rows, is_over, is_cut_short = 0, False, False
    while not (is_over or is_cut_short):
        if weights is None:
            action = chance.choice(np.flatnonzero(info["action_mask"]))
        else:
            stack = seen["stack"].tolist()
            scores = np.array([features(stack, place.cells) for place in info["places"]]) @ weights
            action = info["places"][scores.argmax()].action
        seen, reward, is_over, is_cut_short, info = env.step(action)
        rows += reward
    return rows


mean, spread = np.zeros(3), np.ones(3)
for generation in range(3):
    tried = chance.normal(mean, spread, (20, 3))
    best = tried[np.argsort([rows_cleared(weights, generation) for weights in tried])[-4:]]
    mean, spread = best.mean(axis=0), best.std(axis=0)

for name, weights in (("random", None), ("learnt", mean)):
    print(name, np.mean([rows_cleared(weights, seed) for seed in range(100, 105)]))
