"""Shows that reading a record takes linear time and memory, and that a file past a limit is refused quickly.

python benchmarks/records.py
"""

import gc
import random
import time
import tracemalloc

import polyblok
from polyblok import sgf

HEAD = "(;GM[Blokus Duo]"


def whole_game() -> str:
    game, rng = polyblok.Game("classic"), random.Random(0)
    while not game.is_over:
        game.push(rng.choice(game.legal_moves()))
    return sgf.dumps(game)


GAME = whole_game()
SHAPES = {
    "whole Classic games": lambda nodes: GAME * (nodes // GAME.count(";")),
    "variations of one node": lambda nodes: HEAD + "(;B[e10])" * nodes + ")",
    "one long line": lambda nodes: HEAD + ";C[a note]" * nodes + ")",
    "a set-up in each node": lambda nodes: HEAD + ";AB[e10];AE[e10]" * (nodes // 2) + ")",
}
BEYOND = {
    "size": lambda: HEAD + " " * 2**25 + ")",
    "nodes": lambda: HEAD + ";B[e10]" * 2_000_000 + ")",
    "nesting": lambda: HEAD + "(;" * 500_000,
}


def seconds_to_read(text: str) -> float:
    gc.collect()
    start = time.process_time()
    sgf.loads_all(text)
    return time.process_time() - start


def seconds_to_step(text: str) -> float:
    nodes = [node for record in sgf.loads_all(text) for node in record.walk()]
    start = time.process_time()
    for node in nodes:
        node.game()
    return (time.process_time() - start) / len(nodes)


def bytes_to_read(text: str) -> int:
    tracemalloc.start()
    sgf.loads_all(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main() -> None:
    for name, make in SHAPES.items():
        for nodes in 20_000, 200_000:
            text = make(nodes)
            each = f"{seconds_to_read(text) / nodes * 1e6:5.1f} µs and {bytes_to_read(text) / nodes:4.0f} bytes a node"
            print(f"{name:23} {nodes:7,} nodes: {each}")
    print(f"node.game() along whole Classic games: {seconds_to_step(GAME * 300) * 1e6:.1f} µs a node")
    for name, make_text in BEYOND.items():
        gc.collect()
        text, start = make_text(), time.process_time()
        try:
            sgf.loads(text)
        except polyblok.FormatError as error:
            print(f"{name:8} refused in {time.process_time() - start:.2f} s: {error}")
        else:
            raise SystemExit(f"a record past the limit on {name} was read")


if __name__ == "__main__":
    main()
