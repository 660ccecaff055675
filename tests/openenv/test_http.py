"""What is alike in every simulator's HTTP: failures, callers and the descriptions of the API."""

import socket
from contextlib import ExitStack

import pytest
from harness import PROGRAM, SIMULATORS, WAIT, Http, serve
from jsonschema import Draft202012Validator


@pytest.mark.parametrize("sim", SIMULATORS)
def test_each_documented_route_answers_its_example_in_its_schema(server, sim):
    http = server.http(sim)
    document = http.get("/openapi.json")
    assert {"/reset", "/step", "/state", "/grader", "/tasks", "/schema"} <= set(document["paths"])

    def check(value, message):
        schema = message["content"]["application/json"]["schema"]
        Draft202012Validator(schema | {"components": document["components"]}).validate(value)

    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            example = None
            if request := operation.get("requestBody"):
                example = request["content"]["application/json"]["example"]
                check(example, request)
            # This server has no model.
            status, key = (503, "default") if path == "/demo/step_sim" else (200, "200")
            check(http.send(method, path, status, json=example).json(), operation["responses"][key])


def test_a_reset_needs_neither_body_nor_content_type(server):
    http = server.http()
    assert http.get("/state") == {"episode_id": None, "step_count": 0}
    assert "reset" in http.post("/step", {"action": WAIT}, 400)["detail"]
    reply = http.send("POST", "/reset").json()
    assert (reply["reward"], reply["done"], reply["metadata"]) == (0, False, None)
    for body in [b'\xef\xbb\xbf{"task": "hard"}\r\n', '{"task": "hard"}'.encode("utf-16")]:
        assert http.send("POST", "/reset", data=body).json()["observation"]["task_name"] == "hard"


def test_failures_name_their_cause_and_lose_nothing(server):
    http = server.http()
    http.post("/reset", {"episode_id": "kept"})
    for path, body, kind, place in [
        ("/step", "{oops", "json_invalid", []),
        ("/step", b"\xff", "json_invalid", []),
        ("/step", "[]", "value_error", []),
        ("/step", "", "missing", ["product_id"]),
        ("/step", '{"action": {}}', "missing", ["action", "product_id"]),
        ("/reset", '{"seed": -1}', "value_error", ["seed"]),
        ("/reset", '{"task": 1}', "value_error", ["task"]),
        ("/reset", '{"episode_id": "%s"}' % ("x" * 256), "value_error", ["episode_id"]),
    ]:
        [fault] = http.send("POST", path, 422, data=body).json()["detail"]
        assert (fault["type"], fault["loc"]) == (kind, ["body", *place])
    assert "unknown task" in http.post("/reset", {"task": "esay"}, 400)["detail"]
    assert "/ws" in http.post("/reset", {"scenario": {}}, 400)["detail"]
    assert "openenv" in http.post("/reset?dialect=gym", status=400)["detail"]
    for body in [b" " * 1_000_001, b" " * 30_000_000, iter([b" " * 600_000] * 2)]:
        assert "1 MB" in http.send("POST", "/reset", 413, data=body).json()["detail"]
    assert http.get("/supply/nowhere", 404) == http.post("/nowhere", status=404)
    assert (
        http.get("/step", 405) == http.get("/supply/step", 405) == {"detail": "Method Not Allowed"}
    )
    assert "WebSocket" in http.get("/ws", 400)["detail"]
    assert http.get("/state")["episode_id"] == "kept"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("{oops", -32700),
        ("{}", -32600),
        ("[1]", -32600),
        ('{"jsonrpc": "2.0", "id": 1, "method": "initialize"}', -32601),
        ('{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}', -32603),
    ],
)
def test_mcp_always_answers(server, body, code):
    reply = server.http().send("POST", "/mcp", data=body).json()
    assert (reply["jsonrpc"], reply["error"]["code"]) == ("2.0", code)


def test_a_caller_is_its_header_or_its_query_or_its_address():
    with serve() as server:
        unnamed, named = Http(server.url), Http(server.url, "a")
        unnamed.post("/reset", {"episode_id": "by address"})
        unnamed.post("/store/reset?session=b%20c", {"episode_id": "by query"})
        named.post("/reset?session=b%20c", {"episode_id": "by header"})
        with server.socket() as client:
            client.call("reset", episode_id="by socket")
        assert unnamed.get("/store/state")["episode_id"] == "by address"
        assert unnamed.get("/state?session=a")["episode_id"] == "by header"
        assert Http(server.url, "b c").get("/state")["episode_id"] == "by query"
        assert named.get("/supply/state")["episode_id"] is None
        Http(server.url, "x" * 128).post("/reset")
        assert "128" in Http(server.url, "x" * 129).post("/reset", status=400)["detail"]


def test_a_flood_of_new_callers_leaves_a_game_in_progress_alone(server):
    player, idler, flood = server.http("supply"), server.http("supply"), Http(server.url)
    for caller in (player, idler):
        caller.post("/reset")
    player.post("/step", {})
    for number in range(4096):
        flood.post(f"/supply/reset?session={number}")
    assert player.post("/step", {})["observation"]["current_day"] == 3
    assert "reset" in idler.post("/step", {}, 400)["detail"]


def test_paused_uploads_hold_up_nobody_and_are_timed_out(server):
    head = b"POST /reset HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100000\r\n\r\n"
    with ExitStack() as stack:
        address = server.url[7:].split(":")
        paused = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(64)]
        for upload in paused:
            upload.sendall(head + b" " * 90_000)
        server.http().send("POST", "/reset", data=b" " * 100_000)
        for upload in paused:
            with upload.makefile("rb") as stream:
                reply = stream.read()
            assert reply.startswith(b"HTTP/1.1 408") and b"nothing came for 5 seconds" in reply


def test_silent_connections_cannot_keep_others_out(tmp_path):
    limited = tmp_path / "limited"
    limited.write_text(f'#!/bin/sh\nulimit -n 400\nexec "{PROGRAM}" "$@"\n')
    limited.chmod(0o755)
    with serve(program=limited, STORE_MAX_CONCURRENT_ENVS="4") as server, ExitStack() as silent:
        for _ in range(600):
            silent.enter_context(socket.create_connection(server.url[7:].split(":")))
        assert server.http().get("/health") == {"status": "healthy"}
