"""The WebSocket's contract, frame by frame, and clients that misbehave."""

import contextlib
import json
import signal
import socket

import pytest
from harness import ROOT, SIMULATORS, WAIT, comparable, piped, serve


def step(**action):
    return json.dumps({"type": "step", "data": action})


@pytest.mark.parametrize(
    ("frame", "code", "cause"),
    [
        ("{oops", "INVALID_JSON", "line 1"),
        ("", "INVALID_JSON", "empty"),
        ("[" * 5000, "INVALID_JSON", "recursion"),
        ("{}", "UNKNOWN_TYPE", "type is missing"),
        ('{"type": "dance"}', "UNKNOWN_TYPE", "dance"),
        ('{"type": "step"}', "VALIDATION_ERROR", "data is missing"),
        ('{"type": "step", "data": 3}', "VALIDATION_ERROR", "data must be"),
        ('{"type": "state", "id": 3}', "VALIDATION_ERROR", '"id"'),
        ('{"type": "reset", "data": {"seed": -1}}', "VALIDATION_ERROR", "seed"),
        ('{"type": "reset", "data": {"task": "esay"}}', "EXECUTION_ERROR", "are easy, medium"),
        ('{"type": "reset", "data": {"task": "supply/easy"}}', "EXECUTION_ERROR", "of store"),
        ('{"type": "reset", "data": {"scenario": {}}}', "VALIDATION_ERROR", "products"),
        (step(product_id=0, discount_pct=15), "VALIDATION_ERROR", "discount_pct"),
        (step(product_id=0, target_zone=4), "VALIDATION_ERROR", "target_zone"),
        (step(product_id=2.5), "VALIDATION_ERROR", "product_id"),
        (step(product_id=0, task="easy"), "VALIDATION_ERROR", '"task"'),
        (step(product_id=0, note="x" * 900_000), "VALIDATION_ERROR", '"note"'),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_frame_gets_one_error_and_loses_nothing(server, frame, code, cause):
    with server.socket() as client:
        client.call("reset", task="easy", episode_id="kept")
        client.call("step", **WAIT)
        reply = client.raw(frame)
        assert (reply["type"], reply["data"]["code"]) == ("error", code)
        assert cause in reply["data"]["message"]
        assert client.call("state").items() >= {"episode_id": "kept", "step_count": 1}.items()


def test_a_validation_error_locates_its_field(server):
    with server.socket() as store, server.socket("/supply/ws") as supply:
        faults = [
            store.call("step"),
            store.call("step", product_id=0, price=1),
            supply.call("step", orders=[{"quantity": 1}, {"quantity": -1}]),
        ]
    assert [(fault["errors"][0]["type"], fault["errors"][0]["loc"]) for fault in faults] == [
        ("missing", ["product_id"]),
        ("extra_forbidden", ["price"]),
        ("value_error", ["orders", 1, "quantity"]),
    ]


@pytest.mark.parametrize("sim", ["store", "strategy"])
def test_a_step_before_reset_starts_nothing(server, sim):
    action = WAIT if sim == "store" else {"action": "cut_costs", "task": "survive"}
    with server.socket(f"/{sim}/ws") as client:
        assert client.call("step", **action)["code"] == "EXECUTION_ERROR"
        assert client.raw('{"type": "state"}')["data"] == {"episode_id": None, "step_count": 0}
        client.raw('{"type": "reset"}')
        assert "observation" in client.call("step", **action)


def test_a_move_against_the_rules_is_an_observation(server):
    with server.socket() as client:
        opening = client.call("reset", task="easy")
        assert opening["observation"]["metadata"] == {} and "metadata" not in opening
        for action in [
            {"product_id": 99},
            {"action_type": "restock", "product_id": 0, "restock_quantity": 0},
            {"action_type": "place", "product_id": "2", "target_zone": None, "metadata": {}},
        ]:
            reply = client.call("step", **action)
            assert reply["observation"]["error"] and reply["reward"] == 0
        assert client.call("state")["step_count"] == 0


def test_a_reset_keeps_the_sockets_task_and_may_bring_a_scenario(server):
    scenario = json.loads((ROOT / "examples/scenarios/corner-shop.json").read_text())
    with server.socket() as client:
        client.call("reset", task="expert")
        assert client.call("reset", seed=1)["observation"]["task_name"] == "expert"
        [note] = client.call("reset", scenario=scenario | {"custmers": 5})["metadata"]["notes"]
        assert "custmers" in note
        inventory = client.call("step", **WAIT)["observation"]["inventory"]
    assert [item["name"] for item in inventory] == [item["name"] for item in scenario["products"]]


@pytest.mark.parametrize("sim", SIMULATORS)
def test_a_reset_names_the_keys_that_it_ignores(server, sim):
    http, misspelt = server.http(sim), {"task_name": "hard", "sead": 1, "seed": 3}
    with server.socket(f"/{sim}/ws") as client:
        usual, noted = client.call("reset", seed=3), client.call("reset", **misspelt)
    assert comparable(noted) == comparable(usual) and "notes" not in usual.get("metadata", {})
    assert noted["metadata"] == noted["observation"]["metadata"]
    for reply in [noted, *(http.post(f"/reset{q}", misspelt) for q in ["", "?dialect=openenv"])]:
        [note] = reply["metadata"]["notes"]
        assert note.startswith('Ignored: "task_name", "sead". The fields of a reset are task, ')
    assert "notes" not in (http.post("/reset", {"seed": 3}).get("metadata") or {})


def test_a_reset_says_which_of_two_games_it_ignored_and_its_notes_stay_short(server):
    scenario = json.loads((ROOT / "examples/scenarios/corner-shop.json").read_text())
    with server.socket() as client:
        for data, cause in [
            ({"task": "easy", "task_id": "hard"}, '"task_id"'),
            ({"task": "easy", "scenario": scenario}, "task was ignored"),
            ({f"{number}{'x' * 500}": 1 for number in range(1000)}, "and 990 more"),
        ]:
            [note] = client.call("reset", **data)["metadata"]["notes"]
            assert cause in note and len(note) < 1000


def test_mcp_frames_are_answered(server):
    with server.socket() as client:
        reply = client.call("mcp", jsonrpc="2.0", id=7, method="tools/list")
    assert (reply["id"], reply["error"]["code"]) == (7, -32603)


@pytest.mark.parametrize(
    ("frame", "close_code"),
    [(b"{}", 1000), ("[]", 1000), (" " * 1_000_001, 1009), (["[" * 600_000] * 2, 1009)],
    ids=["binary", "no object", "oversized", "oversized in parts"],
)
def test_some_frames_end_the_session_with_their_cause(server, frame, close_code):
    with server.socket() as client:
        with contextlib.suppress(OSError):
            client.connection.send(frame)
        assert client.read()["data"]["code"] == "SESSION_ERROR"
        assert client.close_code() == close_code


def test_an_unknown_session_is_refused_and_close_has_no_reply(server):
    with server.socket("/ws?session_id=abc") as client:
        assert client.read()["data"]["code"] == "SESSION_ERROR"
    with server.socket() as client:
        assert client.connection.ping().wait(30)
        client.connection.send('{"type": "close"}')
        assert client.close_code() == 1000


def open_bare_socket(server):
    """One with no library behind it to read for it or to say goodbye."""
    host, port = server.url.removeprefix("http://").split(":")
    bare = socket.create_connection((host, port))
    headers = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13"
    bare.sendall(
        f"GET /ws HTTP/1.1\r\n{headers}\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
    )
    assert b" 101 " in bare.recv(4096)
    return bare


RESET_FRAME = b"\x81\x90\0\0\0\0" + b'{"type":"reset"}'


def test_a_client_that_never_reads_is_no_longer_read_and_holds_up_nobody(server):
    with open_bare_socket(server) as deaf, server.socket() as player:
        deaf.settimeout(1)
        with pytest.raises(TimeoutError):
            for _ in range(5000):
                deaf.sendall(RESET_FRAME * 1000)
        replies = [player.call("reset", task="easy", seed=3), player.call("step", **WAIT)]
    assert [comparable(reply) for reply in replies] == piped("easy", 3, [WAIT])


def test_a_dropped_connection_frees_its_slot():
    with serve(STORE_MAX_CONCURRENT_ENVS="1") as server:
        with open_bare_socket(server) as bare:
            bare.sendall(RESET_FRAME + RESET_FRAME[:9])

        def has_room():
            with server.socket() as client:
                return "observation" in client.call("reset")

        assert any(has_room() for _ in range(100))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_says_goodbye(stop):
    with serve() as server, server.socket() as client:
        client.call("reset")
        server.http().get("/health")
        server.process.send_signal(stop)
        assert client.close_code() == 1001
        assert server.process.wait(timeout=30) == 0
