"""Each stated limit, overstepped by a little and by a lot, under a memory cap of 1 GB."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import ROOT, Run, run

TEA = {"name": "Tea", "cost_price": 1, "selling_price": 2, "quantity": 5}
HEADER = "name,cost,price,stock\n"


def shop(**fields: object) -> str:
    return json.dumps({"products": [TEA]} | fields)


def main() -> None:
    game = json.loads((ROOT / "tests/golden/store-easy.json").read_text())
    endless = json.dumps(game | {"actions": [{"action_type": "wait"}] * 150_000})
    files = [
        ("scenario", shop(products=[TEA] * 501), "500 products"),
        ("scenario", shop(products=[{}] * 1_200_000), "500 products"),
        ("scenario", HEADER + "a,1,2,3\n" * 501, "500 products"),
        ("scenario", HEADER + "a,1,2,3\n" * 620_000, "500 products"),
        ("scenario", HEADER + "a\n" * 2_400_000, "500 products"),
        ("scenario", "," * 4_900_000, "no column looks like"),
        ("scenario", shop(max_steps=10**15), "to 10000"),
        ("scenario", shop(num_customers=100_001), "to 100000"),
        ("scenario", shop(traffic=[1] * 1_600_000), "traffic"),
        ("scenario", shop(name="x" * 4_000_000), "80"),
        ("scenario", "[" * 4_900_000, "recursion"),
        ("replay", endless, "is over"),
        ("class", "#result=1" * 550_000, "damaged"),
    ]
    lines = [
        ("scenario /dev/zero", "5 MB"),
        ("review /dev/zero", "100 MB"),
        ("class /dev/zero", "5 MB"),
        ("merge /dev/zero", "500 MB"),
        ("eval --task easy --agent wait --seeds 0..9000000000000000 --csv", "2000000"),
        ("eval --task easy --agent wait --seeds 9007199254740992", "9007199254740991"),
        ("eval --task easy --agent planner --budget 100001", "100000"),
        ("eval --task easy --agent wait --threads 1025", "1024"),
    ]
    piped = [
        ("easy", "x" * 200_000_000, "1 MB"),
        ("easy", '{"action_type":"restock","product_id":0,"restock_quantity":1e18}', "1000000"),
        ("perishables/easy", json.dumps({"actions": [{}] * 200_000}), "at most 100"),
        ("supply/easy", json.dumps({"orders": [{"quantity": 10**6}] * 2}), "1000000"),
    ]

    runs: list[Run] = []

    def expect(done: Run, status: int, cause: str) -> None:
        assert done.status == status and cause in done.message + done.output, (cause, done.message)
        runs.append(done)

    with TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for command, text, cause in files:
            path.write_text(text)
            expect(run(f"{command} {path}"), 2, cause)
        for task, text, cause in piped:
            path.write_text(text)
            expect(run(f"pipe --task {task}", stdin=str(path)), 0, cause)
    for line, cause in lines:
        expect(run(line), 2, cause)
    print(
        f"{len(runs)} refusals name their limit: the slowest in"
        f" {max(each.seconds for each in runs):.2f} s, the largest in"
        f" {max(each.megabytes for each in runs):.0f} MB"
    )


if __name__ == "__main__":
    main()
