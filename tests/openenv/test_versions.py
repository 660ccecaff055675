"""A task can be named with its version wherever the server takes a name."""

import pytest
from harness import SIMULATORS, TASKS, serve


@pytest.mark.parametrize("sim", SIMULATORS)
def test_version_1_is_the_bare_name(server, sim):
    name = [task["id"] for task in TASKS if task["sim"] == sim and task["version"] == 1][-1]
    short = name.split("/")[1]
    http = server.http(sim)
    with server.socket(f"/{sim}/ws") as client:
        for task in [f"{name}@1", f"{short}@1"]:
            assert client.call("reset", task=task) == client.call("reset", task=name)
            replies = [http.post("/reset", {"task": it, "seed": 3}) for it in (task, name)]
            assert replies[0] == replies[1]
        newer = f"version 99 of {name} needs a newer Store Manager"
        assert newer in client.call("reset", task=f"{short}@99")["message"]


def test_an_alias_takes_a_version(server):
    http = server.http("supply")
    replies = [http.post("/reset", {"task_id": it, "seed": 3}) for it in ("task_03_hard@1", "hard")]
    assert replies[0] == replies[1]


def test_the_environment_takes_a_version():
    with serve(STORE_TASK="store/hard@1", STORE_MAX_STEPS="3") as server, server.socket() as client:
        assert client.call("reset")["observation"]["task_name"] == "hard"
        client.call("reset", task="custom@1")
        assert client.call("state")["max_steps"] == 3
