"""Running the release program, and what that took."""

import os
import resource
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile

ROOT = Path(__file__).parents[2]
PROGRAM = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/store-manager"
MEMORY_CAP = 10**9


@dataclass
class Run:
    seconds: float
    megabytes: float
    status: int
    output: str
    message: str


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def run(line: str, stdin: str = os.devnull) -> Run:
    """`line` is split at its spaces. Every run is under the memory cap."""
    # A child of this large process would begin with its peak; GNU time's child begins with none.
    with open(stdin) as source, TemporaryFile("w+") as output, NamedTemporaryFile("r") as peak:
        timed = ["time", "--quiet", "--format=%M", f"--output={peak.name}", str(PROGRAM)]
        start = time.perf_counter()
        done = subprocess.run(
            [*timed, *line.split()],
            stdin=source,
            stdout=output,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=cap_memory,
        )
        seconds = time.perf_counter() - start
        output.seek(0)
        megabytes = int(peak.read()) * 1024 / 1e6
        return Run(seconds, megabytes, done.returncode, output.read(), done.stderr.strip())


def best(line: str, times: int = 3) -> Run:
    runs = [run(line) for _ in range(times)]
    assert runs[0].status == 0, runs[0].message
    return min(runs, key=lambda each: each.seconds)
