"""The real openenv package: its client, its validator, and our typed client on top of it."""

import asyncio
import json
import re

import numpy as np
import pytest
from harness import GOLDEN, ROOT, SIMULATORS, comparable, piped, serve
from jsonschema import Draft202012Validator
from openenv.cli.__main__ import app
from openenv.core.generic_client import GenericEnvClient
from StoreManager import StoremanagerAction, StoremanagerEnv
from typer.testing import CliRunner

from store_manager import Episode

DRAWN = [replay for replay in GOLDEN if "scenario" not in replay]


def as_reply(result):
    return comparable(vars(result))


@pytest.mark.parametrize("replay", DRAWN, ids=lambda replay: replay["task"])
def test_a_seed_gives_one_game_over_the_socket_over_http_and_through_pipe(server, replay):
    task, seed, actions = replay["task"], replay["seed"], replay["actions"]
    sim, name = task.split("/")
    expected = piped(task, seed, actions)
    http = server.http(sim)
    schemas = {key: Draft202012Validator(schema) for key, schema in http.get("/schema").items()}

    with GenericEnvClient(base_url=f"{server.url}/{sim}/").sync() as env:
        results = [env.reset(task_id=name, seed=seed, episode_id="mine")]
        results += [env.step(action) for action in actions]
        state = env.state()
    assert [as_reply(result) for result in results] == expected
    assert results[-1].done
    assert (state["episode_id"], state["step_count"]) == ("mine", len(actions))

    schemas["state"].validate(state)
    for action in actions:
        schemas["action"].validate(action)
    for result in results[:3] + results[-3:]:
        assert not {"reward", "done"} & set(result.observation)
        assert (result.metadata or {}) == result.observation["metadata"]
        merged = result.observation | {"reward": result.reward, "done": result.done}
        schemas["observation"].validate(merged)

    replies = [http.post("/reset?dialect=openenv", {"task": task, "seed": seed})]
    replies += [http.post("/step", {"action": action, "timeout_s": 5}) for action in actions]
    assert [comparable(reply) for reply in replies] == expected
    assert http.get("/grader")["score"] == http.post("/grader")["score"] == expected[-1][0]["score"]


@pytest.mark.parametrize("base", ["", *SIMULATORS])
def test_each_base_url_passes_the_validator(server, base):
    result = CliRunner().invoke(app, ["validate", "--url", f"{server.url}/{base}", "--json"])
    assert result.exit_code == 0, result.output
    assert json.loads(result.stdout)["mode"] == "simulation"


def test_parallel_clients_never_affect_each_other(server):
    replay = next(replay for replay in GOLDEN if replay["task"] == "store/market")
    actions = replay["actions"][:12]

    async def over_socket(seed):
        async with GenericEnvClient(base_url=server.url) as env:
            results = [await env.reset(task="market", seed=seed)]
            return [as_reply(each) for each in results + [await env.step(a) for a in actions]]

    def over_http(http, seed):
        replies = [http.post("/reset", {"task": "market", "seed": seed})]
        return [comparable(reply) for reply in replies + [http.post("/step", a) for a in actions]]

    async def together():
        callers = [asyncio.to_thread(over_http, server.http(), seed) for seed in range(16, 24)]
        return await asyncio.gather(*map(over_socket, range(16)), *callers)

    assert asyncio.run(together()) == [piped("market", seed, actions) for seed in range(24)]


def test_one_client_too_many_is_told_so_until_a_slot_is_free():
    with serve(STORE_MAX_CONCURRENT_ENVS="1") as server:
        with server.socket() as first:
            first.call("reset")
            extra = GenericEnvClient(base_url=f"{server.url}/supply").sync()
            with extra, pytest.raises(RuntimeError, match="CAPACITY_REACHED"):
                extra.reset()
            with server.socket() as refused:
                assert refused.read()["data"].items() >= {("max_sessions", 1)}
                assert refused.close_code() == 1000
            server.http().post("/reset")
        with GenericEnvClient(base_url=server.url).sync() as env:
            assert not env.reset().done


def test_the_typed_client_takes_numpy_values(server):
    scenario = json.loads((ROOT / "examples/scenarios/corner-shop.json").read_text())

    def play(env, whole, array):
        store = scenario | {"num_customers": whole(30), "traffic": array([1.0, 0.5])}
        results = [
            env.reset(task="hard", seed=whole(7)),
            env.step(StoremanagerAction(product_id=whole(1), discount_pct=whole(20))),
            env.reset(scenario=store, seed=whole(8)),
            env.step(
                StoremanagerAction(action_type="place", product_id=whole(0), target_zone=whole(3))
            ),
        ]
        return [result.observation for result in results]

    async def opening():
        async with StoremanagerEnv(base_url=server.url) as env:
            return (await env.reset(task="hard", seed=np.int64(7))).observation

    with StoremanagerEnv(base_url=server.url) as env:
        expected = play(env, int, list)
        assert play(env, np.int64, np.array) == expected
    with StoremanagerEnv(base_url=server.url).sync() as env:
        assert play(env, np.uint32, np.float32) == expected
    assert asyncio.run(opening()) == expected[0]


def python_block(text):
    return re.search(r"```python\n(.*?)```", text, re.DOTALL)[1]


def test_the_example_in_the_docs_runs(server, capsys):
    example = python_block((ROOT / "docs/researchers/server.md").read_text())
    exec(example.replace("http://localhost:8000", server.url), {})
    assert 0 < float(capsys.readouterr().out.split()[-1]) <= 1


def brief(name):
    path = ROOT.parent / "shared/briefs" / name
    return path.read_text() if path.exists() else pytest.skip("../shared is absent")


def test_the_store_briefs_quick_start_runs_as_written(server, capsys):
    exec(python_block(brief("store.txt")).replace("http://localhost:8000", server.url), {})
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].count(",") == 7 and lines[-1].startswith("Zone occupancy: {1: ")
    assert float(lines[2].removeprefix("Restock cost: ")) > 0


def test_the_strategy_briefs_example_runs_with_only_its_base_changed(server, capsys):
    example = re.search(r"import requests.*?Final score.*?\n", brief("strategy.txt"), re.DOTALL)[0]
    exec(re.sub(r'BASE = ".*"', f'BASE = "{server.url}/strategy"', example), {})
    *quarters, score = capsys.readouterr().out.splitlines()
    assert len(quarters) == 4 and 0 <= float(score.removeprefix("Final score: ")) <= 1


@pytest.mark.parametrize("task", ["easy", "year"])
def test_the_typed_client_knows_every_field(server, task):
    with StoremanagerEnv(base_url=server.url) as env:
        assert env.state().episode_id is None
        env.reset(task=task)
        refused = env.step(StoremanagerAction(product_id=99))
        assert "Invalid product_id" in refused.observation.error and refused.reward == 0
        moved = env.step(StoremanagerAction(action_type="place", product_id=0, target_zone=3))
        state = env.state()
    seen = moved.observation
    assert (seen.placement_cost_this_step, seen.zone_capacity[1]) == (3.0, 2)
    assert (state.step_count, state.last_reward) == (1, moved.reward)
    assert state.inventory_snapshot == seen.inventory
    assert not any(model.model_extra for model in [seen, state, *seen.inventory])


@pytest.mark.parametrize("task", ["store/easy", "grocery/pricing", "supply/easy"])
def test_a_trainer_gets_the_prompt_of_the_built_in_agent(server, task):
    sim, name = task.split("/")
    episode, http = Episode(task, seed=3), server.http(sim)
    with GenericEnvClient(base_url=f"{server.url}/{sim}/").sync() as env:
        assert "prompt" not in env.reset(task=name).observation["metadata"]
        assert env.reset(task=name, seed=3, prompt=True).metadata["prompt"] == episode.prompt()
        action = episode.hint("heuristic")
        episode.step(action)
        assert env.step(action).observation["metadata"]["prompt"] == episode.prompt()
    http.post("/reset", {"task": name, "seed": 3})
    http.post("/step", {"action": action})
    assert http.get("/prompt") == {"prompt": episode.prompt(), "prompt_version": 2}
