"""A policy over many seeds, beside the bots."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from . import _native
from ._input import checked_seed
from .env import StoreManagerEnv
from .episode import Episode

Policy = Callable[[Any], Any]

# As many as the command line gives a model or a program.
MAX_ATTEMPTS = 3


def evaluate(
    policy: Policy,
    task: str,
    seeds: Iterable[int] = range(100),
    *,
    name: str = "policy",
    against: Iterable[str] = (),
    gain: bool = False,
    review: bool = False,
    arrays: bool = False,
) -> dict[str, Any]:
    """Returns what `store-manager eval --json` prints, with the policy as the first result.

    `policy(observation)` returns an action. Both are JSON, as in `Episode`, or with `arrays=True`
    those of the Gymnasium environment. The bots in `against` play the same seeds. `gain` and
    `review` do what `--gain` and `--review` do.
    """
    if isinstance(seeds, str) or not isinstance(seeds, Iterable):
        raise TypeError(f"seeds must be a range or a list, such as range(100), not {seeds!r}")
    ordered = sorted(checked_seed(seed) for seed in seeds)
    if not ordered:
        raise ValueError("seeds is empty")
    bots = against.split(",") if isinstance(against, str) else list(against)
    evaluation = _native.Evaluation(name, bots, gain, review)
    play = _play_in_arrays if arrays else _play_in_json
    for seed in ordered:
        episode = Episode(task, seed)
        invalid_actions = play(policy, episode)
        evaluation.add(episode._game, invalid_actions)
    return dict(json.loads(evaluation.take_report()))


def _play_in_json(policy: Policy, episode: Episode) -> int:
    """A refused policy is asked again with the `error`, and after the third time it waits."""
    observation, invalid_actions = episode.observation(), 0
    while not episode.done:
        for _ in range(MAX_ATTEMPTS):
            observation = episode.step(policy(observation))["observation"]
            if observation["error"] is None:
                break
            invalid_actions += 1
        else:
            observation = episode.step(episode.hint("wait"))["observation"]
    return invalid_actions


def _play_in_arrays(policy: Policy, episode: Episode) -> int:
    env = StoreManagerEnv(episode.task)
    observation, invalid_actions = env.reset(seed=episode.seed)[0], 0
    while not episode.done:
        action = policy(observation)
        json_action = env.json_action(action)
        episode.step(episode.hint("wait") if json_action is None else json_action)
        invalid_actions += json_action is None
        observation = env.step(action)[0]
    return invalid_actions
