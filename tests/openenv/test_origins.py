"""Which sites' pages may use a server on loopback. Each origin is only the text of a header."""

import pytest
from harness import SIMULATORS, WAIT, command, serve
from websockets.exceptions import InvalidStatus

FOREIGN = [
    "https://other.example",
    "null",
    "http://localhost.other.example",
    "http://127.0.0.1.other.example:8000",
    "http://localhost@other.example",
    "http://notlocalhost",
    "http://192.0.2.1:8000",
]


def assert_refused(server, origin, sim="store"):
    http, headers = server.http(sim), {"Origin": origin}
    http.post("/reset", {"episode_id": "kept"})
    for method, path in [("POST", "/reset"), ("POST", "/step/"), ("GET", "/state")]:
        assert "--allow-origin" in http.send(method, path, 403, headers=headers).json()["detail"]
    with pytest.raises(InvalidStatus, match="403"), server.socket(f"/{sim}/ws", origin=origin):
        pass
    assert http.get("/state").items() >= {"episode_id": "kept", "step_count": 0}.items()


def assert_accepted(server, origin):
    server.http().send("POST", "/reset", headers={"Origin": origin})
    with server.socket(origin=origin) as client:
        client.call("reset")
        assert client.call("step", **WAIT)["observation"]["current_step"] == 1


@pytest.mark.parametrize("origin", FOREIGN)
def test_a_foreign_page_can_neither_change_nor_read_an_episode(server, origin):
    for sim in SIMULATORS:
        assert_refused(server, origin, sim)
    # A foreign name that resolves to loopback is still foreign.
    renamed = {"Origin": origin, "Host": origin.split("/")[-1]}
    server.http().send("POST", "/reset", 403, headers=renamed)


def test_pages_on_loopback_may_play(server):
    for origin in [server.url, "http://localhost:5173", "https://[::1]", "http://app.localhost"]:
        assert_accepted(server, origin)


def test_allow_origin_admits_exactly_the_sites_that_it_names():
    named = [
        "--allow-origin",
        "HTTPS://School.example:443/",
        "--allow-origin",
        "http://b.example:81",
    ]
    with serve(*named) as server:
        for origin in ["https://school.example", "http://b.example:81"]:
            assert_accepted(server, origin)
        for origin in ["http://school.example", "https://a.school.example", "http://b.example"]:
            assert_refused(server, origin)

        page = {"Origin": "https://school.example"}
        asks = {
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "content-type,x-session-id",
        }
        preflight = server.http().send("OPTIONS", "/reset", headers=page | asks)
        assert "x-session-id" in preflight.headers["Access-Control-Allow-Headers"]
        for reply in [preflight, server.http().send("POST", "/reset", headers=page)]:
            assert reply.headers["Access-Control-Allow-Origin"] == page["Origin"]


@pytest.mark.parametrize(
    "origin",
    ["*", "null", "school.example", "https://*.example", "https://a.example/x", "http://a:99999"],
)
def test_what_is_not_an_origin_is_refused_at_the_start(origin):
    result = command("serve", "--port", "0", "--allow-origin", origin)
    assert result.returncode == 2 and "https://example.org" in result.stderr
