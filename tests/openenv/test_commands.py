"""The settings of `serve`, and `run` against a server."""

import json

import pytest
from harness import ROOT, WAIT, command, serve


def opening(server, **request):
    with server.socket() as client:
        return client.call("reset", **request)["observation"]


def size(store):
    return len(store["inventory"]), store["max_steps"], store["num_customers_per_step"]


def test_it_listens_on_loopback_with_the_custom_store(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert (size(opening(server)), opening(server)["task_name"]) == ((8, 30, 10), "custom")


def test_variables_size_the_custom_store_and_choose_the_task():
    sizes = {"STORE_NUM_PRODUCTS": "3", "STORE_MAX_STEPS": " 5\r", "STORE_NUM_CUSTOMERS": "40"}
    with serve(**sizes, STORE_TASK="") as server:
        assert (size(opening(server)), opening(server)["profit_target"]) == ((3, 5, 40), 40)
    with serve(**sizes, STORE_TASK="hard") as server:
        assert size(opening(server)) == (10, 30, 10)
        assert size(opening(server, task="custom")) == (3, 5, 40)


def test_a_longer_custom_game_has_goods_that_last_longer():
    with serve(STORE_MAX_STEPS="300") as server:
        assert all(80 <= item["expiry_step"] <= 250 for item in opening(server)["inventory"])


@pytest.mark.parametrize("sizes", [(1, 1, 1), (500, 10_000, 1), (1, 10_000, 100_000)])
def test_the_extremes_of_the_custom_store_play(sizes):
    names = ["STORE_NUM_PRODUCTS", "STORE_MAX_STEPS", "STORE_NUM_CUSTOMERS"]
    with serve(**dict(zip(names, map(str, sizes), strict=True))) as server:
        http = server.http()
        assert size(http.post("/reset")["observation"]) == sizes
        assert 0 <= http.post("/step", WAIT)["reward"] <= 1


def test_another_simulator_can_take_the_root():
    with serve("--sim", "supply", STORE_TASK="hard") as server:
        http = server.http()
        http.post("/reset")
        assert http.get("/supply/state")["current_task_id"] == "task_03_hard"
        assert "inventory" in http.post("/store/reset")["observation"]
        assert http.send("GET", "/").url == f"{server.url}/web/#task=supply/easy"


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        ("--sim shop", {}, "store, perishables"),
        ("--port 70000", {}, "--port"),
        ("--site src", {}, "no index.html"),
        ("", {"STORE_TASK": "esay"}, 'STORE_TASK: unknown task "esay"'),
        ("", {"STORE_NUM_PRODUCTS": "501"}, "STORE_NUM_PRODUCTS must be a whole number from 1 to"),
        ("", {"STORE_MAX_CONCURRENT_ENVS": "0"}, "STORE_MAX_CONCURRENT_ENVS"),
    ],
)
def test_bad_settings_exit_2(arguments, variables, cause):
    result = command("serve", *arguments.split(), folder=ROOT, **variables)
    assert result.returncode == 2 and cause in result.stderr


def test_a_port_in_use_is_named(server):
    result = command("serve", "--port", server.url.rpartition(":")[2])
    assert result.returncode == 1 and f"cannot serve on {server.url[7:]}" in result.stderr


@pytest.mark.parametrize(
    "target", ["", "--task all", "--scenario examples/scenarios/fruit-stall.json"]
)
def test_run_logs_the_same_games_against_a_server(target):
    line = f"run --agent heuristic {target}".split()
    with serve(STORE_MAX_CONCURRENT_ENVS="1") as server:
        remote = command(*line, folder=ROOT, STORE_ENV_URL=server.url)
    assert (remote.returncode, remote.stderr) == (0, "")
    assert remote.stdout == command(*line, folder=ROOT).stdout


def test_run_resumes_on_a_server(server, tmp_path):
    command("pipe", "--task", "easy", "--save", tmp_path / "game", stdin=json.dumps(WAIT))
    line = ["run", "--agent", "random", "--resume", tmp_path / "game"]
    assert command(*line, STORE_ENV_URL=server.url).stdout == command(*line).stdout != ""


def test_run_scores_nothing_that_the_server_did_not_play():
    def failure(url):
        result = command("run", "--task", "custom", "--agent", "wait", STORE_ENV_URL=url)
        assert (result.returncode, result.stdout) == (1, "")
        return result.stderr

    with serve(STORE_NUM_PRODUCTS="2", STORE_MAX_CONCURRENT_ENVS="1") as server:
        assert "plays another game: its inventory differs" in failure(server.url)
        assert "404" in failure(f"{server.url}/nowhere")
        with server.socket() as other:
            other.call("reset")
            assert "sessions are in use" in failure(server.url)
    assert "cannot reach" in failure(server.url)
