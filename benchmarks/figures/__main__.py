"""Measure every figure of docs/benchmarks.md in one run, and print its tables.

Run: python benchmarks/figures --write

With table names, it measures only those. A peer that is not installed or given is left out.
"""

import argparse
import os
import re
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy's idle threads would spin on another core.

import costs
import generator
import peers
import searches
import training
from timing import Table

PAGE = Path(__file__).parents[2] / "docs" / "benchmarks.md"


def markdown(table: Table) -> str:
    head, *rows = (f"| {' | '.join(row)} |\n" for row in table)
    return "".join([head, "|---" * len(table[0]) + "|\n", *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help="as named in the page's comments")
    parser.add_argument("--write", action="store_true", help="put the tables in the page, and draw its chart")
    parser.add_argument("--pentobi", metavar="PROGRAM", help="pentobi-gtp")
    parser.add_argument(
        "--generator", metavar="COMMAND", help="another generator; docs/benchmarks.md gives its output format"
    )
    options = parser.parse_args()
    chart = PAGE.parent / "images" / "peers.svg" if options.write else None
    tables = {
        "machine": costs.machine,
        "peers": lambda: peers.random_games(options.generator, chart),
        "peer-perft": lambda: peers.perft(options.generator),
        "weighted": lambda: searches.weighted_playouts(options.pentobi),
        "searches": searches.calls,
        "shuffle": searches.shuffle,
        "backends": generator.backends,
        "threads": generator.threads,
        "perft": generator.perft,
        "calls": generator.calls,
        "batches": training.batches,
        "gymnasium": training.vector_environments,
        "costs": costs.others,
    }
    if unknown := set(options.tables) - tables.keys():
        parser.error(f"{unknown.pop()} is not one of {', '.join(tables)}")
    for name in options.tables or tables:
        table = markdown(tables[name]())
        print(table, flush=True)
        if options.write:
            before, after = re.split(rf"(?<=<!-- {name} -->\n\n)(?:\|.*\n)+", PAGE.read_text("utf-8"))
            PAGE.write_text(before + table + after, "utf-8")


main()
