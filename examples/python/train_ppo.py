"""Trains PPO from Stable-Baselines3 on a task, and measures it on seeds that it has never seen.

python train_ppo.py --task grocery/month --minutes 10 --curve curve.svg
"""

import argparse
import time
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from matplotlib import pyplot
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv, VecNormalize

import store_manager

ENVS = 256
STEPS_BETWEEN_UPDATES = 32
# The curve is drawn from the first, and the final figures come from the second.
CURVE_SEEDS = range(2000, 2100)
TEST_SEEDS = range(1000, 1200)
POINTS = 20


class Adapter(VecEnv):
    """Stable-Baselines3 has a vector interface of its own."""

    def __init__(self, task: str, seed: int) -> None:
        env_id = store_manager.env_id(task)
        self.envs = gymnasium.make_vec(env_id, num_envs=ENVS, autoreset_mode="SameStep")
        self.first_seed = store_manager.FIRST_TRAINING_SEED + seed * ENVS
        super().__init__(ENVS, self.envs.single_observation_space, self.envs.single_action_space)

    def reset(self) -> Any:
        return self.envs.reset(seed=self.first_seed)[0]

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observations, rewards, terminated, _, _ = self.envs.step(self.actions)
        return observations, rewards, terminated, [{} for _ in range(ENVS)]

    def close(self) -> None:
        self.envs.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.envs, attr_name)] * ENVS

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.envs, attr_name, value)

    def env_method(self, method_name: str, *args: Any, **kwargs: Any) -> list[Any]:
        return list(getattr(self.envs, method_name)(*args, **kwargs))

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False] * ENVS


def act(model: PPO, observations: NDArray[np.float32]) -> Any:
    normaliser = model.get_vec_normalize_env()
    return model.predict(normaliser.normalize_obs(observations), deterministic=True)[0]


def mean_return(model: PPO, task: str) -> float:
    """Plays the curve's seeds side by side, which is much quicker than one at a time."""
    envs = gymnasium.make_vec(store_manager.env_id(task), num_envs=len(CURVE_SEEDS))
    observations, _ = envs.reset(seed=CURVE_SEEDS[0])
    total, is_playing = 0.0, np.ones(len(CURVE_SEEDS), bool)
    while is_playing.any():
        observations, rewards, terminated, _, _ = envs.step(act(model, observations))
        total += rewards[is_playing].sum()
        is_playing &= ~terminated
    return total / len(CURVE_SEEDS)


def draw(curve: list[tuple[float, float]], task: str, path: str) -> None:
    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(6.4, 3.4), layout="constrained")
    axes.plot(*zip(*curve, strict=True), "o-", markersize=3)
    axes.set(xlabel="Minutes", ylabel="Mean return on 100 unseen seeds", title=f"PPO on {task}")
    axes.grid(alpha=0.3)
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--task", default="grocery/month")
    parser.add_argument("--minutes", type=float, default=10, help="measuring the curve included")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--curve", help="a picture to draw the learning curve in")
    args = parser.parse_args()

    start = time.monotonic()
    envs = VecNormalize(Adapter(args.task, args.seed), gamma=1.0)
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=STEPS_BETWEEN_UPDATES,
        batch_size=1024,
        n_epochs=3,
        gamma=1.0,
        gae_lambda=0.8,
        learning_rate=1e-3,
        policy_kwargs={"net_arch": [128, 128]},
        seed=args.seed,
        device="cpu",
    )
    curve = []
    for point in range(POINTS + 1):
        while time.monotonic() - start < 60 * args.minutes * point / POINTS:
            model.learn(ENVS * STEPS_BETWEEN_UPDATES, reset_num_timesteps=False)
        minutes = (time.monotonic() - start) / 60
        curve.append((minutes, mean_return(model, args.task)))
        print(f"{minutes:4.1f} min {model.num_timesteps:>10,} steps, return {curve[-1][1]:.3f}")
    if args.curve:
        draw(curve, args.task, args.curve)

    report = store_manager.evaluate(
        partial(act, model), args.task, TEST_SEEDS, against=["wait", "heuristic"], arrays=True
    )
    measure = "profit" if args.task.startswith(("grocery", "store")) else "score"
    ppo, wait, heuristic = (result[measure]["mean"] for result in report["results"])
    print(f"Mean test {measure}: PPO {ppo:.2f}, wait {wait:.2f}, heuristic {heuristic:.2f}")
    if heuristic > wait:
        print(
            f"PPO gets {(ppo - wait) / (heuristic - wait):.0%} of the way from wait to heuristic."
        )


if __name__ == "__main__":
    main()
