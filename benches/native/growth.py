"""How time and memory grow with ten times the input."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import ROOT, best


def store(folder: Path, products: int, steps: int) -> str:
    product = {"cost_price": 1, "selling_price": 3, "quantity": 50, "shelf_life": 12}
    scenario = {
        "rules": "market",
        "max_steps": steps,
        "num_customers": 10 * products,
        "products": [product | {"name": f"Item {index}"} for index in range(products)],
    }
    path = folder / "store.json"
    path.write_text(json.dumps(scenario))
    return f"--scenario {path}"


def results(folder: Path, count: int) -> str:
    links = re.findall(r"#result=\w+", (ROOT / "tests/links/class.txt").read_text())
    path = folder / "class.txt"
    path.write_text("\n".join(links[index % len(links)] for index in range(count)))
    return str(path)


def replay(folder: Path, steps: int) -> str:
    path = folder / "replay.json"
    best(f"pipe {store(folder, 50, steps)} --save {path}", times=1)
    best(f"run --resume {path} --agent heuristic --save {path}", times=1)
    return str(path)


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        play = "eval --threads 1 --agent"
        cases: list[tuple[str, int, Callable[[int], str]]] = [
            ("products, heuristic", 50, lambda n: f"{play} heuristic {store(folder, n, 100)}"),
            ("products, planner", 50, lambda n: f"{play} planner --seeds 1 {store(folder, n, 5)}"),
            ("steps, heuristic", 1000, lambda n: f"{play} heuristic {store(folder, 10, n)}"),
            ("steps, planner", 100, lambda n: f"{play} planner --seeds 1 {store(folder, 4, n)}"),
            ("steps, replay", 1000, lambda n: f"replay {replay(folder, n)}"),
            ("class results", 3000, lambda n: f"class {results(folder, n)} --csv"),
            ("episodes", 10**6, lambda n: f"eval --task hard --agent random --seeds 0..{n}"),
        ]
        for what, size, line in cases:
            small, large = (best(line(count), times=2) for count in (size, 10 * size))
            print(
                f"{what:20}{size:>8} to {10 * size:>8}:"
                f" time x{large.seconds / small.seconds:4.1f} to {large.seconds:5.2f} s,"
                f" memory x{large.megabytes / small.megabytes:3.1f} to {large.megabytes:3.0f} MB"
            )


if __name__ == "__main__":
    main()
