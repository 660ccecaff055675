"""The server as a real process, and the games that it is compared with."""

import contextlib
import json
import os
import subprocess
from pathlib import Path

import pytest
import requests
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
PROGRAM = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug/store-manager"
TASKS = json.loads(subprocess.check_output([PROGRAM, "tasks", "--json"]))
SIMULATORS = list(dict.fromkeys(task["sim"] for task in TASKS))
GOLDEN = [json.loads(path.read_text()) for path in sorted(ROOT.glob("tests/golden/*.json"))]
WAIT = {"action_type": "wait"}


class Http:
    """One caller of one base URL."""

    def __init__(self, base, caller=None):
        self.base = base
        self.session = requests.Session()
        self.session.trust_env = False
        if caller:
            self.session.headers["X-Session-Id"] = caller

    def send(self, method, path, status=200, **options):
        response = self.session.request(method, self.base + path, timeout=30, **options)
        assert response.status_code == status, response.text
        return response

    def get(self, path, status=200):
        return self.send("GET", path, status).json()

    def post(self, path, body=None, status=200):
        return self.send("POST", path, status, json=body).json()


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def read(self):
        return json.loads(self.connection.recv(timeout=30))

    def raw(self, frame):
        self.connection.send(frame)
        return self.read()

    def call(self, kind, **data):
        return self.raw(json.dumps({"type": kind, "data": data}))["data"]

    def close_code(self):
        """Fails if anything more is sent first."""
        with pytest.raises(ConnectionClosed):
            self.read()
        return self.connection.close_code


class Server:
    def __init__(self, process):
        self.process = process
        self.url = process.stdout.readline().split()[-1]
        self.callers = 0

    def http(self, sim=""):
        """A caller that no other test shares."""
        self.callers += 1
        return Http(f"{self.url}/{sim}".rstrip("/"), f"caller-{self.callers}")

    @contextlib.contextmanager
    def socket(self, path="/ws", **options):
        with connect(self.url.replace("http", "ws") + path, proxy=None, **options) as connection:
            yield Socket(connection)


@contextlib.contextmanager
def serve(*arguments, program=PROGRAM, folder=ROOT / "tests", **variables):
    command = [program, "serve", "--port", "0", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, env=variables, **pipes) as process:
        try:
            yield Server(process)
        finally:
            process.terminate()
        log = process.communicate(timeout=30)[1]
    assert process.returncode == 0 and "panicked" not in log, log


def command(*arguments, stdin="", folder=None, **variables):
    options = {"input": stdin, "capture_output": True, "text": True, "timeout": 60}
    return subprocess.run([PROGRAM, *arguments], cwd=folder, env=variables, **options)


def piped(task, seed, actions):
    """What `pipe` answers, with `reward` and `done` beside each observation only."""
    lines = "".join(json.dumps(action) + "\n" for action in actions)
    output = command("pipe", "--task", task, "--seed", str(seed), stdin=lines).stdout
    return [comparable(json.loads(line)) for line in output.splitlines()]


def comparable(reply):
    left_out = ("reward", "done", "metadata")
    observation = {key: value for key, value in reply["observation"].items() if key not in left_out}
    return observation, reply["reward"], reply["done"]
