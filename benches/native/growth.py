"""How time and memory grow with ten times the input."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import ROOT, best


def store(folder: Path, products: int, steps: int, rules: str = "market") -> str:
    product = {"cost_price": 1, "selling_price": 3, "quantity": 50, "shelf_life": 12}
    scenario = {
        "rules": rules,
        "max_steps": steps,
        "num_customers": 10 * products,
        "products": [product | {"name": f"Item {index}"} for index in range(products)],
    }
    path = folder / "store.json"
    path.write_text(json.dumps(scenario))
    return f"--scenario {path}"


def grocery(folder: Path, products: int, steps: int) -> str:
    demand = {"mean": 12, "hidden": True}
    product = {"cost_price": 1, "selling_price": 3, "shelf_life": 6, "demand": demand}
    scenario = {
        "sim": "grocery",
        "max_steps": steps,
        "cash": 10**6,
        "delivery_fee": products,
        "history_days": 14,
        "products": [product | {"name": f"Item {index}"} for index in range(products)],
    }
    path = folder / "grocery.json"
    path.write_text(json.dumps(scenario))
    return f"--scenario {path}"


def results(folder: Path, count: int) -> str:
    links = re.findall(r"#result=\w+", (ROOT / "tests/links/class.txt").read_text())
    path = folder / "class.txt"
    path.write_text("\n".join(links[index % len(links)] for index in range(count)))
    return str(path)


def save(folder: Path, steps: int) -> str:
    return f"run {store(folder, 20, steps)} --agent heuristic --save {folder}/replay.json"


def replay(folder: Path, steps: int) -> str:
    best(save(folder, steps), times=1)
    return f"replay {folder}/replay.json"


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        play = "eval --threads 1 --agent"
        plan = f"{play} planner --seeds 1"
        cases: list[tuple[str, int, Callable[[int], str]]] = [
            ("products, heuristic", 50, lambda n: f"{play} heuristic {store(folder, n, 100)}"),
            ("products, planner", 50, lambda n: f"{plan} {store(folder, n, 5)}"),
            ("products, classic", 50, lambda n: f"{plan} {store(folder, n, 8, 'classic')}"),
            ("steps, heuristic", 1000, lambda n: f"{play} heuristic {store(folder, 10, n)}"),
            ("steps, planner", 60, lambda n: f"{plan} {store(folder, 4, n)}"),
            ("goods, heuristic", 50, lambda n: f"{play} heuristic {grocery(folder, n, 100)}"),
            ("goods, planner", 50, lambda n: f"{plan} {grocery(folder, n, 28)}"),
            ("days, heuristic", 1000, lambda n: f"{play} heuristic {grocery(folder, 8, n)}"),
            ("days, planner", 100, lambda n: f"{plan} {grocery(folder, 8, n)}"),
            ("steps, run --save", 1000, lambda n: save(folder, n)),
            ("steps, replay", 1000, lambda n: replay(folder, n)),
            ("class results", 1500, lambda n: f"class {results(folder, n)} --csv"),
            ("episodes", 10**6, lambda n: f"eval --task hard --agent random --seeds 0..{n}"),
        ]
        for what, size, line in cases:
            small, large = (best(line(count), times=2) for count in (size, 10 * size))
            print(
                f"{what:20}{size:>8} to {10 * size:>8}:"
                f" time x{large.seconds / small.seconds:4.1f} to {large.seconds:5.2f} s,"
                f" memory x{large.megabytes / small.megabytes:3.1f} to {large.megabytes:3.0f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
