"""The vector environment, against Gymnasium's own vector of single ones."""

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

import store_manager

TASKS = [
    "store/hard",
    "grocery/month",
    "perishables/easy",
    "supply/easy",
    "strategy/survive",
    "warehouse/easy_single_pick",
]


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize("task", TASKS)
def test_it_plays_the_games_of_single_environments(task, mode):
    env_id = store_manager.env_id(task)
    native = gymnasium.make_vec(env_id, num_envs=3, autoreset_mode=mode)
    singles = gymnasium.make_vec(env_id, 3, "sync", vector_kwargs={"autoreset_mode": mode})
    assert isinstance(native, store_manager.StoreManagerVectorEnv)
    assert native.metadata["autoreset_mode"] is mode
    assert (native.action_space, native.observation_space) == (
        singles.action_space,
        singles.observation_space,
    )
    np.testing.assert_array_equal(native.reset(seed=5)[0], singles.reset(seed=5)[0])
    assert native.game_seeds == [5, 6, 7]

    native.action_space.seed(0)
    endings = 0
    for _ in range(90):
        np.testing.assert_array_equal(native.action_masks(), singles.call("action_masks"))
        actions = native.action_space.sample()
        (*got, info), (*expected, expected_info) = native.step(actions), singles.step(actions)
        for ours, theirs in zip(got, expected, strict=True):
            np.testing.assert_array_equal(ours, theirs, strict=True)
        ended = got[2]
        if not ended.any():
            continue
        endings += ended.sum()
        if mode is AutoresetMode.SAME_STEP:
            finals = np.stack(expected_info["final_obs"][ended])
            np.testing.assert_array_equal(info["final_obs"][ended], finals)
            info, expected_info = info["final_info"], expected_info["final_info"]
        for key in ["seed", "score", "_score", "success", "profit"]:
            np.testing.assert_array_equal(info.get(key), expected_info.get(key))
        if mode is AutoresetMode.DISABLED:
            observations = [it.reset(options={"reset_mask": ended})[0] for it in (native, singles)]
            np.testing.assert_array_equal(*observations)
    assert endings >= 6


def test_gymnasiums_statistics_find_the_return_of_a_game():
    envs = gymnasium.make_vec("store_manager/grocery-month-v1", num_envs=2)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    envs.reset(seed=[4, 2])
    for _ in range(28):
        info = envs.step(np.zeros(envs.action_space.shape, int))[4]
    assert info["seed"].tolist() == [4, 2]
    assert info["episode"]["r"] == pytest.approx(info["profit"] / 4400)
