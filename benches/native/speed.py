"""Steps a second of each simulator, resets included, beside Gymnasium's CartPole."""

import json
import os
import time

import gymnasium
from measure import best, run

TASKS = [
    "store/hard",
    "store/market",
    "perishables/medium",
    "supply/hard",
    "strategy/scale_profitably",
    "warehouse/obstacle_course",
]
STEPS = 4_000_000


def cart_pole(steps: int = 100_000) -> float:
    """The usual loop: a sampled action, a step, and a reset at the end."""
    env = gymnasium.make("CartPole-v1")
    env.reset(seed=0)
    start = time.perf_counter()
    for _ in range(steps):
        _, _, terminated, truncated, _ = env.step(env.action_space.sample())
        if terminated or truncated:
            env.reset()
    return steps / (time.perf_counter() - start)


def mean_steps(task: str) -> float:
    report = json.loads(run(f"eval --task {task} --agent random --seeds 0..20000 --json").output)
    steps: list[int] = [game["steps"] for game in report["results"][0]["episodes"]]
    return sum(steps) / len(steps)


def main() -> None:
    cores, baseline = os.cpu_count(), max(cart_pole() for _ in range(3))
    print(f"{'CartPole':28}{baseline / 1e6:6.3f} M steps a second")
    for task in TASKS:
        steps = mean_steps(task)
        games = round(STEPS / steps)
        line = f"eval --task {task} --agent random --seeds 0..{games} --threads"
        one, every = (games * steps / best(f"{line} {count}").seconds for count in (1, cores))
        print(
            f"{task:28}{one / 1e6:6.2f} M, {one / baseline:3.0f} times CartPole;"
            f" {every / 1e6:5.2f} M on {cores} threads, {every / one:.2f} times one"
        )


if __name__ == "__main__":
    main()
