"""How often Builder and Sage win each table of the ladder from the player's seat, and the targets for stars.

Run: python benchmarks/ladder.py

The targets follow the published method: 60 games with the next bot up from the table's strongest in the player's
seat. Two stars is its median winning lead, and three the lead that its best fifth of wins reached. Above Master
stands a Master with twice the ideas and playouts: Champion wins by leads that no person could aim for.
"""

import argparse
import math
import statistics

from polyblok import bots, ladder

TARGET_GAMES = 60
NEXT_UP = {"pip": "builder", "builder": "sage", "sage": "master", "master": "master:ideas=32,playouts=16"}


def winning_leads(table: ladder.Table, player: str, games: int) -> list[int]:
    """The player's lead in each game that it won. The first move goes round the table."""
    names, leads = [player, *table.opponents], []
    for number in range(games):
        game = table.new_game(first=number % len(names))
        seats = [bots.create(name, seed=number * len(names) + seat) for seat, name in enumerate(names)]
        while not game.is_over:
            game.push(seats[game.player].choose(game))
        leads.append(table.lead(game))
    return [lead for lead in leads if lead > 0]


def targets(leads: list[int]) -> tuple[int, int]:
    best_fifth = sorted(leads, reverse=True)[: math.ceil(len(leads) / 5)]
    return math.ceil(statistics.median(leads)), best_fifth[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=200, help="for each share of wins (default: %(default)s)")
    games = parser.parse_args().games
    print("Table  Opponents              Builder wins  Sage wins  Two stars  Three stars")
    for table in ladder.TABLES:
        builder, sage = (len(winning_leads(table, player, games)) / games for player in ("builder", "sage"))
        strongest = max((name.partition(":")[0] for name in table.opponents), key=bots.NAMES.index)
        two, three = targets(winning_leads(table, NEXT_UP[strongest], TARGET_GAMES))
        print(
            f"{table.number:5}  {', '.join(table.opponents):23}{builder:12.1%}{sage:11.1%}{two:11}{three:13}",
            flush=True,
        )


if __name__ == "__main__":
    main()
