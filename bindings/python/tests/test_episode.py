"""`Episode` and `evaluate`, against the command line."""

import copy
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from store_manager import Episode, evaluate

WAIT = {"action_type": "wait"}
ORDER = {"action_type": "restock", "product_id": 0, "restock_quantity": 5}


def test_steps_are_those_of_pipe(cli):
    episode, actions = Episode("grocery/month", seed=7), [ORDER, ORDER | {"product_id": 99}, WAIT]
    opening, *steps = cli("pipe --task grocery/month --seed 7", actions)
    assert episode.observation() == opening["observation"]
    actions[0] = ORDER | {"restock_quantity": np.int64(5)}
    assert [episode.step(action) for action in actions] == steps


def test_a_copy_goes_on_by_itself_and_a_replay_loads():
    episode = Episode("store/easy")
    episode.step(episode.hint("heuristic"))
    replay = episode.replay()
    twins = [episode.copy(), copy.deepcopy(episode), pickle.loads(pickle.dumps(episode))]
    for twin in [*twins, Episode.load(replay), Episode.load({"replay": replay})]:
        assert twin.observation() == episode.observation()
        twin.step(WAIT)
        assert episode.replay() == replay != twin.replay()
    with pytest.raises(ValueError, match="altered or damaged"):
        Episode.load(replay | {"seed": 1})


def test_a_scenario_plays():
    text = (Path(__file__).parents[3] / "examples/scenarios/bakery.json").read_text("utf-8")
    episode = Episode(scenario=json.loads(text), seed=1)
    assert episode.step(episode.hint())["observation"]["error"] is None


def test_a_model_can_be_prompted_and_read():
    episode = Episode("grocery/pricing")
    assert "set_price" in episode.prompt() and "recent_units_sold" in episode.prompt()
    reply = "{action_type: 'restock', product_id: 0, restock_quantity: '5'}"
    assert Episode("easy").read_reply(f"<think>{WAIT}</think> {reply}") == ORDER
    with pytest.raises(ValueError, match="no JSON object"):
        episode.read_reply("I would wait.")


def test_evaluate_reports_as_eval_does(cli):
    report = evaluate(lambda _: {"orders": []}, "supply/easy", [2, 0, 1], gain=True)
    expected = cli("eval --task supply/easy --agent wait --gain --seeds 0..3 --json")
    assert report["results"][1:] == expected["results"]
    assert report["results"][0] == expected["results"][0] | {"agent": "policy"}


def test_a_policy_that_is_refused_waits():
    errors = []

    def stubborn(observation):
        errors.append(observation["error"])
        return ORDER | {"product_id": 99}

    for policy, arrays, tries in [(stubborn, False, 3), (lambda _: -1, True, 1)]:
        report = evaluate(policy, "store/easy", range(2), against=["wait"], arrays=arrays)
        game = report["results"][0]["episodes"][0]
        assert game["invalid_actions"] == tries * game["steps"]
        assert report["pairs"][0]["profit_diff"] == 0
    assert errors[:2] == [None, "Invalid product_id 99"]


def test_evaluate_refuses_what_would_mislead():
    for options, cause in [
        ({"seeds": [1, 1]}, "given twice"),
        ({"seeds": []}, "empty"),
        ({"seeds": [-1]}, "whole number"),
        ({"name": "wait"}, "name of a bot"),
        ({"against": ["clever"]}, "unknown bot"),
    ]:
        with pytest.raises(ValueError, match=cause):
            evaluate(lambda _: WAIT, "store/easy", **options)
