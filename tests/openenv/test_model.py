"""Supply's /demo/step_sim, with a model endpoint on a real socket."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from harness import Http, serve

KEY = "sk-test-0123456789"
ORDER = {"orders": [{"product_id": "SKU-LAPTOP", "quantity": 4, "expedite_shipping": False}]}


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        model.seen.append((self.headers["Authorization"], request["model"]))
        if model.refuses_system and request["messages"][0]["role"] == "system":
            return self.send_error(400, "System messages are not supported")
        model.asked.release()
        model.may_answer.wait(60)
        answer = {"choices": [{"message": {"content": json.dumps(ORDER)}}]}
        body = json.dumps(answer if model.status == 200 else {"error": f"Bad key {KEY}"}).encode()
        self.send_response(model.status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def model():
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as endpoint:
        endpoint.seen, endpoint.status, endpoint.refuses_system = [], 200, False
        endpoint.asked, endpoint.may_answer = threading.Semaphore(0), threading.Event()
        endpoint.may_answer.set()
        threading.Thread(target=endpoint.serve_forever, args=[0.01], daemon=True).start()
        yield endpoint
        endpoint.may_answer.set()
        endpoint.shutdown()


@pytest.fixture
def server(model):
    url = f"http://127.0.0.1:{model.server_port}"
    with serve(API_BASE_URL=url, MODEL_NAME="ours", API_KEY=KEY) as running:
        yield running


def test_the_model_plays_a_day_on_the_servers_own_settings(server, model):
    http = server.http("supply")
    http.post("/demo/step_sim", status=400)
    http.post("/reset", {"task_id": "task_03_hard"})
    settings = {"model": "theirs", "MODEL_NAME": "theirs", "api_key": "x", "base_url": server.url}
    day = http.post("/demo/step_sim?model=theirs", settings)
    assert (day["action_taken"], day["observation"]["last_order_accepted"]) == (ORDER, 4)
    assert day["reasoning"] and http.get("/state")["step_count"] == 1
    assert model.seen == [(f"Bearer {KEY}", "ours")] * 2


def test_a_refused_part_of_the_request_is_sent_only_once(server, model):
    model.refuses_system, http = True, server.http("supply")
    http.post("/reset")
    for day in [2, 3]:
        assert http.post("/demo/step_sim")["observation"]["current_day"] == day
    assert len(model.seen) == 1 + 2 * 2


def test_a_failed_call_plays_no_day_and_shows_no_key(server, model):
    model.status, http = 401, server.http("supply")
    http.post("/reset")
    assert KEY not in http.post("/demo/step_sim", status=502)["detail"]
    assert http.get("/state")["step_count"] == 0
    model.status = 200
    assert http.post("/demo/step_sim")["observation"]["current_day"] == 2


def test_only_the_servers_own_pages_may_spend_its_tokens(server, model):
    http = server.http("supply")
    http.post("/reset")
    renamed = {"Origin": "http://other.example", "Host": "other.example"}
    for headers in [{"Origin": "https://other.example"}, {"Origin": "null"}, renamed]:
        http.send("POST", "/demo/step_sim", 403, headers=headers)
    assert not model.seen
    http.send("POST", "/demo/step_sim", headers={"Origin": server.url})


def test_thinking_models_hold_up_nobody(server, model):
    model.may_answer.clear()
    callers = [server.http("supply") for _ in range(7)]
    with ThreadPoolExecutor(len(callers)) as pool:
        days = []
        for http, status in zip(callers, [409] + [200] * 6, strict=True):
            http.post("/reset")
            days.append(pool.submit(http.post, "/demo/step_sim", status=status))
            assert model.asked.acquire(timeout=30)

        with server.socket("/warehouse/ws") as client:
            assert client.call("reset", task="gauntlet")["done"] is False
        Http(callers[0].base, callers[0].session.headers["X-Session-Id"]).post("/step", {})
        second = Http(callers[1].base, callers[1].session.headers["X-Session-Id"])
        assert "already" in second.post("/demo/step_sim", status=409)["detail"]
        assert not any(day.done() for day in days)
        model.may_answer.set()
        assert "moved on" in days[0].result()["detail"]
        assert all(day.result()["observation"]["current_day"] == 2 for day in days[1:])
