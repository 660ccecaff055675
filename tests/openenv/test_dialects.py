"""Each simulator's own HTTP dialect."""

import json

import pytest
from harness import GOLDEN, command, piped


def golden(task):
    replay = next(replay for replay in GOLDEN if replay["task"] == task)
    return replay["seed"], replay["actions"], piped(task, replay["seed"], replay["actions"])


def test_perishables(server):
    http, (seed, actions, expected) = server.http("perishables"), golden("perishables/medium")
    http.post("/step", {}, 400)
    opening = http.post("/reset", {"task": "medium_multi_product", "seed": seed})
    assert opening.items() >= expected[0][0].items() and opening["episode_score"] == 0
    http.post("/reset")
    for action, (observation, reward, done) in zip(actions, expected[1:], strict=True):
        reply = http.post("/step", action | {"task": "medium", "reasoning": "ignored"})
        assert reply["observation"] == observation | {"reward": reward}
        *parts, total = reply["reward"].values()
        assert total == reward == pytest.approx(sum(parts)) and max(parts[1:]) <= 0
        assert reply["reward"]["waste_penalty"] == -observation["daily_waste_cost"]
        assert reply["reward"]["stockout_penalty"] == -5 * observation["stockout_events"]
        assert (reply["done"], reply["info"]["episode_score"]) == (done, observation["score"])
    http.post("/step", {"task": "medium"}, 400)
    assert http.get("/state?task=medium")["history_length"] == 30
    assert http.get("/state").items() >= {"task": "easy", "day": 0, "start_month": 6}.items()
    assert http.get("/tasks")["easy"]["initial_budget"] == http.get("/state")["budget"]


def test_each_field_of_a_perishables_step_is_optional(server):
    http = server.http("perishables")
    http.post("/reset")
    discount = {"action_type": "discount", "product_id": "P01"}
    http.post("/step", discount | {"discount_pct": 90}, 422)
    http.post("/step", {"action_type": "sell"}, 400)
    too_dear = http.post("/step", discount | {"action_type": "reorder", "reorder_qty": 9999})
    assert "budget" in too_dear["observation"]["error"] and too_dear["reward"]["reorder_cost"] == 0
    steps = [{}, {"action_type": "reorder"}, discount, discount | {"discount_pct": 12.6}]
    days = [http.post("/step", body)["observation"] for body in steps]
    assert [day["day"] for day in days] == [2, 3, 4, 5]
    assert [day["products"][0]["current_discount"] for day in days] == [0, 0, 0, 13]


def test_supply(server):
    http, (seed, actions, expected) = server.http("supply"), golden("supply/hard")
    keys = ["current_day", "total_days", "cash_balance", "warehouse_status", "market_trend_signal"]
    keys += ["last_order_accepted", "last_order_rejected"]

    def bare(observation, reward, done):
        beside = {"reward": reward, "done": done, "metadata": {}}
        return {key: observation[key] for key in keys} | beside

    http.post("/step", {}, 400)
    assert http.post("/reset", {"task_id": "task_03_hard", "seed": seed}) == bare(*expected[0])
    http.post("/step", {"orders": [], "note": "refused"}, 422)
    assert server.http("supply").post(f"/reset/?task_id=hard&seed={seed}") == bare(*expected[0])
    for action, step in zip(actions, expected[1:], strict=True):
        reply = http.post("/step", action | {"metadata": {}})
        assert (reply["observation"], reply["reward"]["step_reward"]) == (bare(*step), step[1])
        assert reply["info"]["accepted"] == step[0]["last_order_accepted"]
    http.post("/step", {}, 400)
    state = http.get("/state")
    assert (state["current_task_id"], state["step_count"]) == ("task_03_hard", 30)
    assert state["total_reward"] == pytest.approx(sum(step[1] for step in expected))
    assert state["grader_score"] == http.get("/grader")["score"] == expected[-1][0]["score"]
    assert [task["id"] for task in http.get("/tasks")["tasks"]][0] == "task_01_easy"


def test_supply_without_a_seed_is_another_game_each_time(server):
    def sales(http):
        http.post("/reset")
        return [http.post("/step", {"orders": [{"quantity": 9}]})["reward"] for _ in range(30)]

    assert sales(server.http("supply")) != sales(server.http("supply"))


def test_strategy(server):
    http, task = server.http("strategy"), "grow_market_share"
    seed, actions, expected = golden(f"strategy/{task}")
    http.post("/reset", {"task": task, "seed": seed})
    http.post("/step", {"action": {"action": "cut_costs", "task": "survive"}}, 400)
    assert http.post("/step", {"task": "survive", "action": "cut_costs"})["quarter"] == 2
    for action, (observation, reward, done) in zip(actions, expected[1:], strict=True):
        last = http.post("/step", action | {"task": task, "note": "ignored"})
        assert last == observation | {"reward": reward, "done": done}
    after = http.post("/step", {"task": task, "action": "cut_costs"})
    assert after == last | {"message": after["message"]} and "over" in after["message"]
    assert http.get(f"/state?task={task}").items() >= last.items()
    assert http.get("/state")["task"] == "survive"
    assert http.post("/grader", {"task": task})["score"] == last["score"]
    http.post("/step", {"action": "panic"}, 400)
    http.post("/step", {"action": "cut_costs", "task": "nope"}, 400)
    http.post("/step", {"amount": 1}, 422)


def test_strategys_baseline_is_the_heuristics_result(server):
    line = "eval --task strategy --agent heuristic --seeds official --json"
    results = json.loads(command(*line.split()).stdout)["results"]
    scores = {result["task"].split("/")[1]: result["score"]["mean"] for result in results}
    assert server.http("strategy").get("/baseline") == {
        "baseline_scores": scores,
        "agent": "heuristic",
    }


def test_warehouse(server):
    http, (seed, actions, expected) = server.http("warehouse"), golden("warehouse/gauntlet")
    http.post("/step", {"action": "scan_bin"}, 400)
    assert http.post("/reset", {"task_id": "gauntlet", "seed": seed})["done"] is False
    http.post("/step", {"action": "fly"}, 400)
    for action, (observation, reward, done) in zip(actions, expected[1:], strict=True):
        assert http.post("/step", action) == {
            "observation": observation,
            "reward": reward,
            "done": done,
            "info": {"score": observation["score"]},
        }
    http.post("/step", {"action": "wait"}, 400)
    assert http.get("/state").items() >= observation.items()
    difficulties = [task["difficulty"] for task in http.get("/tasks")["tasks"]]
    assert difficulties == ["easy"] + ["medium"] * 2 + ["hard"] * 3 + ["expert"] * 2
