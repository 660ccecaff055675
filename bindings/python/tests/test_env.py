"""The Gymnasium environments, one at a time."""

import copy
import hashlib
import json
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import store_manager
from store_manager import env_id

TASKS = [task["id"] for task in store_manager.tasks()]
LAYOUTS = json.loads(Path(__file__).with_name("layouts.json").read_text())


def options_of(env):
    space = env.action_space
    return np.array([space.n]) if isinstance(space, gymnasium.spaces.Discrete) else space.nvec


def play(task, seed, **options):
    """A game of random actions: its observations, JSON actions, rewards, and last info."""
    env = gymnasium.make(env_id(task), **options).unwrapped
    env.action_space.seed(seed)
    observations, actions, rewards, done = [env.reset(seed=seed)[0]], [], [], False
    wait = np.zeros(env.action_space.shape, int)
    while not done:
        action = env.action_space.sample()
        meant, waiting = env.json_action(action), env.json_action(wait)
        observation, reward, done, truncated, info = env.step(action)
        assert info["illegal_action"] == (meant is None) and not truncated
        assert observation in env.observation_space
        observations.append(observation)
        actions.append(waiting if meant is None else meant)
        rewards.append(reward)
    return observations, actions, rewards, info


def layout(task):
    """A hash of the spaces, and of what a game of fixed choices sees and does."""
    env = store_manager.StoreManagerEnv(task)
    options = options_of(env)
    seen = [env.feature_names, options.tolist(), env.reset(seed=1)[0].tolist()]
    for step in range(3):
        action = (np.arange(len(options)) * 5 + step * 3 + 1) % options
        seen += [env.json_action(action), env.step(action)[0].tolist()]
    return hashlib.sha256(json.dumps(seen).encode()).hexdigest()[:16]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("task", TASKS)
def test_check_env_passes(task):
    check_env(gymnasium.make(env_id(task)).unwrapped)


@pytest.mark.parametrize("task", TASKS)
def test_a_game_is_the_command_lines_and_its_rewards_add_up_to_its_result(task, cli):
    _, actions, rewards, info = play(task, 7)
    steps = cli(f"pipe --task {task} --seed 7", actions)[1:]
    assert [step["done"] for step in steps] == [False] * (len(steps) - 1) + [True]
    end = steps[-1]["observation"]
    assert (info["seed"], info["score"]) == (7, end["score"])
    if task.startswith(("store", "grocery")):
        assert info["profit"] == end["cumulative_profit"]
        assert sum(rewards) == pytest.approx(end["cumulative_profit"] / end["profit_target"])
    else:
        assert sum(rewards) == pytest.approx(end["score"])
    assert play(task, 7, reward="native")[2] == [step["reward"] for step in steps]


@pytest.mark.parametrize("task", TASKS)
def test_a_layout_never_changes(task):
    """A trained policy depends on it. Add a new task's hash to layouts.json, and edit none."""
    assert layout(task) == LAYOUTS[task]


@pytest.mark.parametrize("task", TASKS)
def test_every_seed_has_the_same_spaces_and_all_zeros_is_to_wait(task):
    env = store_manager.StoreManagerEnv(task)
    wait = store_manager.Episode(task).hint("wait")
    for seed in range(10):
        observation, _ = env.reset(seed=seed)
        assert observation in env.observation_space and np.abs(observation).max() < 20
        assert env.json_action(np.zeros(env.action_space.shape, int)) == wait


@pytest.mark.parametrize("task", ["store/hard", "store/market", "grocery/markdown"])
def test_a_mask_says_which_options_are_legal(task):
    env, done, forbidden = store_manager.StoreManagerEnv(task), False, 0
    env.reset(seed=3)
    env.action_space.seed(3)
    options = options_of(env)
    while not done:
        alone = [
            np.eye(len(options), dtype=int)[part] * option
            for part, count in enumerate(options)
            for option in range(count)
        ]
        legal = [env.json_action(action) is not None for action in alone]
        assert env.action_masks().tolist() == legal
        forbidden += legal.count(False)
        done = env.step(alone[env.np_random.integers(len(alone))])[2]
    assert forbidden > 0


def test_an_illegal_action_is_a_wait():
    env = store_manager.StoreManagerEnv("store/hard")
    env.reset(seed=1)
    for illegal in [int(np.argmin(env.action_masks())), -1, 10**12]:
        twin = copy.deepcopy(env)
        observation, reward, _, _, info = env.step(illegal)
        waited = twin.step(0)
        assert info["illegal_action"] and not waited[4]["illegal_action"]
        assert (observation.tolist(), reward) == (waited[0].tolist(), waited[1])


def test_a_reset_with_no_seed_draws_a_new_training_game():
    seeds = []
    for env in [store_manager.StoreManagerEnv("grocery/month") for _ in range(2)]:
        for _ in range(5):
            env.reset()
            seeds.append(env.game_seed)
    assert len(set(seeds)) == 10 and min(seeds) >= store_manager.FIRST_TRAINING_SEED


def test_bad_input_names_its_cause():
    env = store_manager.StoreManagerEnv("supply/easy")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step([0, 0])
    env.reset()
    for call, cause in [
        (lambda: env.step([0]), "expected an action in MultiDiscrete"),
        (lambda: env.step([0.5, 1]), "whole numbers"),
        (lambda: env.step([np.nan, 1]), "whole numbers"),
        (lambda: env.step({"orders": []}), "whole numbers"),
        (lambda: env.reset(seed=2**53), "from 0 to 9007199254740991"),
        (lambda: store_manager.StoreManagerEnv("supply/eazy"), "unknown task"),
        (lambda: store_manager.StoreManagerEnv("easy", reward="profit"), "reward must be"),
        (lambda: store_manager.StoreManagerVectorEnv("easy", 0), "at least 1"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
