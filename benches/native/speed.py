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
    "grocery/month",
]
GROCERIES = {"grocery/month": 28, "grocery/season": 91, "grocery/year": 364}
SAMPLE_GAMES = 20_000
# Long enough that starting the program and its threads does not count.
SECONDS = 1
ROUNDS = 7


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


def evaluation(task: str, games: int, threads: int = 1) -> str:
    return f"eval --task {task} --agent random --seeds 0..{games} --threads {threads}"


def mean_steps(task: str) -> float:
    report = json.loads(run(f"{evaluation(task, SAMPLE_GAMES)} --json").output)
    steps: list[int] = [game["steps"] for game in report["results"][0]["episodes"]]
    return sum(steps) / len(steps)


def main() -> None:
    cores, baseline = os.cpu_count() or 1, max(cart_pole() for _ in range(ROUNDS))
    print(f"{'CartPole':28}{baseline / 1e6:6.3f} M steps a second")
    for task in TASKS:
        steps = mean_steps(task)
        games = round(SAMPLE_GAMES * SECONDS / best(evaluation(task, SAMPLE_GAMES)).seconds)
        # In turns, so that a busy spell of the machine slows both alike.
        lines = [evaluation(task, games, threads) for threads in (1, cores)]
        rounds = [[best(line, times=1).seconds for line in lines] for _ in range(ROUNDS)]
        one, every = (games * steps / min(times) for times in zip(*rounds, strict=True))
        print(
            f"{task:28}{one / 1e6:6.2f} M, {one / baseline:3.0f} times CartPole;"
            f" {every / 1e6:5.2f} M on {cores} threads, {every / one:.2f} times one"
        )
    for task, days in GROCERIES.items():
        seconds = best(f"eval --task {task} --agent planner --seeds 0..3 --threads 1").seconds
        print(f"{task:28}{1000 * seconds / (3 * days):6.1f} ms a move of the planner")


if __name__ == "__main__":
    main()
