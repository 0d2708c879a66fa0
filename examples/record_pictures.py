"""A record turned into pictures: python examples/record_pictures.py game.blksgf pictures

It writes one SVG for each move of the main line, and an index.html that shows them all.
For a record to try it on: polyblok selfplay --rules duo --out game.blksgf
"""

import argparse
from pathlib import Path

from polyblok import PolyblokError, sgf, svg


def draw(record: sgf.Record, folder: Path, theme: str) -> int:
    """Write the pictures, and return how many there are."""
    folder.mkdir(parents=True, exist_ok=True)
    players = " vs ".join(name for name in record.players if name) or record.rules.name
    images = []
    for number in range(len(record.game().history) + 1):
        game = record.game(number)
        title = f"{players}, move {number}: {' to '.join(map(str, game.scores()))}"
        name = f"move-{number:03}.svg"
        (folder / name).write_text(svg.board(game, title=title, theme=theme), encoding="utf-8")
        images.append(f'<img src="{name}" alt="After move {number}">')
    page = ["<!doctype html>", "<title>A game, move by move</title>", *images]
    (folder / "index.html").write_text("\n".join(page), encoding="utf-8")
    return len(images)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Draw every position of a game record.")
    parser.add_argument("record", type=Path, help="a .blksgf file")
    parser.add_argument("folder", type=Path, help="where the pictures go")
    parser.add_argument("--theme", choices=svg.THEMES, default="default")
    arguments = parser.parse_args()
    try:
        count = draw(sgf.load(arguments.record), arguments.folder, arguments.theme)
    except (PolyblokError, OSError) as error:
        parser.exit(2, f"{error}\n")
    print(f"{count} pictures: open {arguments.folder / 'index.html'}")
