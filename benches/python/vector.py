"""Steps a second from Python on one core, resets included, beside CartPole."""

import os
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import envpool
import gymnasium
import numpy as np

import store_manager

ENVS = 256
TASKS = [
    "store/hard",
    "grocery/month",
    "store/market",
    "grocery/year",
    "perishables/medium",
    "supply/hard",
    "strategy/scale_profitably",
    "warehouse/obstacle_course",
]
SECONDS = 1.0
ROUNDS = 5
# Random actions are drawn beforehand, so that only the environments are timed.
ACTIONS = 500


def one_at_a_time(env_id: str) -> float:
    env = gymnasium.make(env_id)
    env.reset(seed=0)
    actions = [env.action_space.sample() for _ in range(ACTIONS)]
    start, steps = time.perf_counter(), 0
    while time.perf_counter() - start < SECONDS:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        steps += ACTIONS
    return steps / (time.perf_counter() - start)


def together(envs: Any, space: gymnasium.Space[Any]) -> float:
    """The step in which a game is reset takes time, but does not count as a step."""
    envs.reset()
    actions = [np.array([space.sample() for _ in range(ENVS)]) for _ in range(ACTIONS // 10)]
    start, steps = time.perf_counter(), 0
    while time.perf_counter() - start < SECONDS:
        for action in actions:
            _, _, terminated, truncated, _ = envs.step(action)
            steps += ENVS - int(np.count_nonzero(terminated | truncated))
    return steps / (time.perf_counter() - start)


def vector(env_id: str) -> float:
    envs = gymnasium.make_vec(env_id, num_envs=ENVS)
    return together(envs, envs.single_action_space)


def pool() -> float:
    envs = envpool.make_gymnasium("CartPole-v1", num_envs=ENVS, num_threads=1)
    return together(envs, envs.action_space)


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    cases: dict[str, Callable[[], float]] = {
        "CartPole, one at a time": partial(one_at_a_time, "CartPole-v1"),
        "CartPole, Gymnasium's vector": partial(vector, "CartPole-v1"),
        "CartPole, EnvPool": pool,
    }
    for task in sys.argv[1:] or TASKS:
        cases[task] = partial(vector, store_manager.env_id(task))
    for task in sys.argv[1:] or TASKS[:2]:
        cases[f"{task}, one at a time"] = partial(one_at_a_time, store_manager.env_id(task))
    # In turns, so that a busy spell of the machine slows all alike.
    rounds = [[measure() for measure in cases.values()] for _ in range(ROUNDS)]
    best = np.max(rounds, axis=0)
    for name, rate in zip(cases, best, strict=True):
        print(f"{name:32}{rate / 1e6:6.2f} M steps a second, {rate / best[0]:5.1f} times CartPole")


if __name__ == "__main__":
    main()
