import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PROGRAM = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug/store-manager"


@pytest.fixture
def cli():
    """Runs the program that `cargo test` built, and reads each line or the whole as JSON."""

    def run(line, lines=None):
        text = None if lines is None else "".join(json.dumps(each) + "\n" for each in lines)
        done = subprocess.run([PROGRAM, *line.split()], input=text, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        if lines is None:
            return json.loads(done.stdout)
        return [json.loads(each) for each in done.stdout.splitlines()]

    return run
