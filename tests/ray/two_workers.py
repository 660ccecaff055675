"""Runs the Ray example on a local cluster of two workers, and compares it with a single run."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ray.cluster_utils import Cluster

ROOT = Path(__file__).parents[2]
PROGRAM = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/store-manager"
EXAMPLE = [sys.executable, ROOT / "examples/ray/spread_eval.py"]
FLAGS = [
    "--task",
    "easy,supply/hard,warehouse/gauntlet",
    "--agent",
    "planner,random",
    "--seeds",
    "5..42",
]

with TemporaryDirectory() as folder:
    # Stands in front of the program, to note which node runs it.
    nodes, wrapper = Path(folder, "nodes"), Path(folder, "store-manager")
    wrapper.write_text(f'#!/bin/sh\necho "$NODE" >>{nodes}\nexec "{PROGRAM}" "$@"\n')
    wrapper.chmod(0o755)
    os.environ["PATH"] = f"{folder}:{os.environ['PATH']}"

    cluster = Cluster(initialize_head=True, head_node_args={"num_cpus": 0})
    try:
        for name in ["first", "second"]:
            os.environ["NODE"] = name
            cluster.add_node(num_cpus=1)
        os.environ.update(NODE="", RAY_ADDRESS=cluster.address)
        spread = subprocess.check_output([*EXAMPLE, *FLAGS])
        refused = subprocess.run([*EXAMPLE, *FLAGS, "--without", "x"], capture_output=True)
    finally:
        cluster.shutdown()
    assert set(nodes.read_text().split()) == {"first", "second"}

assert spread == subprocess.check_output([PROGRAM, "eval", *FLAGS, "--json"])
assert refused.returncode == 1 and b'no lever "x"' in refused.stderr, refused.stderr
print(f"Two workers gave the {len(spread)} bytes of a single run")
