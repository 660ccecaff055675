"""Spreads `store-manager eval` over a Ray cluster by seed, and prints the merged JSON.

    python spread_eval.py --seeds 0..1000 --task store --agent planner,heuristic

Any other flag goes to `eval`. Each node needs store-manager on its PATH, and a scenario file at
the same path. RAY_ADDRESS names the cluster; without one, Ray starts on this machine.
"""

import argparse
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import ray

# Several for each core, so that a slow node holds up the end by little.
SHARDS_PER_CORE = 4


def store_manager(*arguments: str) -> str:
    done = subprocess.run(["store-manager", *arguments], capture_output=True, encoding="utf-8")
    if done.returncode:
        raise RuntimeError(done.stderr.strip())
    return done.stdout


def play(seeds: range, flags: list[str]) -> str:
    span = f"{seeds.start}..{seeds.stop}"
    return store_manager("eval", *flags, "--seeds", span, "--threads", "1", "--json")


def split(seeds: range, most: int) -> list[range]:
    count = min(most, len(seeds))
    ends = [seeds.start + len(seeds) * index // count for index in range(count + 1)]
    return [range(start, stop) for start, stop in pairwise(ends)]


def spread(seeds: range, flags: list[str]) -> str:
    shards = split(seeds, SHARDS_PER_CORE * max(1, int(ray.cluster_resources().get("CPU", 1))))
    task = ray.remote(num_cpus=1, scheduling_strategy="SPREAD")(play)
    reports = ray.get([task.remote(shard, flags) for shard in shards])
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{index}.json") for index in range(len(reports))]
        for path, report in zip(paths, reports, strict=True):
            path.write_text(report, encoding="utf-8")
        return store_manager("merge", "--json", *map(str, paths))


def seed_range(text: str) -> range:
    start, _, stop = text.partition("..")
    if not (start.isdecimal() and stop.isdecimal() and int(start) < int(stop)):
        raise argparse.ArgumentTypeError(f"write seeds as 0..1000, not {text!r}")
    return range(int(start), int(stop))


def main() -> None:
    style = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=style, allow_abbrev=False)
    parser.add_argument("--seeds", type=seed_range, required=True, help="0..1000, end excluded")
    known, flags = parser.parse_known_args()
    # Ray would otherwise print its own news among the results.
    ray.init(log_to_driver=False)
    try:
        sys.stdout.write(spread(known.seeds, flags))
    except (RuntimeError, OSError) as error:
        sys.exit(str(getattr(error, "cause", error)))


if __name__ == "__main__":
    main()
