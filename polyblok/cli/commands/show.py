"""Print a saved game: a .blksgf record, a JSON game or a text file of Duo contest codes."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from polyblok._base.color import label
from polyblok._base.printable import encodable, printable
from polyblok.cli import flags, output

if TYPE_CHECKING:
    from polyblok.bots import Candidate
    from polyblok.cli.saved_games import Opened

_LINE_SHOWN = 4  # moves, so that a line of five-cell pieces fits 100 columns


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="its contents tell its format")
    parser.add_argument(
        "--move", type=flags.whole_number(0), metavar="N", help="the position after N moves (default: the last)"
    )
    parser.add_argument(
        "--game", type=flags.whole_number(1), default=1, metavar="N", help="which of a record's games (default: 1)"
    )
    parser.add_argument("--analyze", action="store_true", help="add Champion's best moves")
    parser.add_argument("--seconds", type=float, metavar="S", help="time for the analysis (default: 1)")
    flags.add_level(parser, "a budget for the analysis that is the same on any machine")
    flags.add_seed(parser, default=0)
    flags.add_json(parser)


def run(options: argparse.Namespace) -> None:
    from polyblok.cli import saved_games

    opened = saved_games.open_game(options.file, options.move, options.game)
    candidates = None
    if options.analyze or options.seconds is not None or options.level:
        from polyblok.bots import Champion

        champion = Champion(options.seed, seconds=options.seconds, level=options.level)
        candidates = champion.analyze(opened.game)
    if options.json:
        analysis = {} if candidates is None else {"analysis": [each.to_data() for each in candidates]}
        output.print_json(_report(opened, options.game) | analysis)
        return
    print(_printable("\n".join(_heading(opened, options.game))), end="\n\n")
    output.print_game(opened.game)
    if opened.comment:
        print("\n" + _printable(opened.comment))
    if candidates is not None:
        print("\n" + _printable("\n".join(_analysis(candidates))))


def _analysis(candidates: list[Candidate]) -> list[str]:
    if not candidates:
        return ["There is no move to analyze."]
    lines = [f"{'Lead':>6}  {'Visits':>6}  Main line"]
    for each in candidates:
        value, visits = (f"{each.value:+.0f}", "exact") if each.exact else (f"{each.value:+z.1f}", each.visits)
        rest = " ..." * (len(each.line) > _LINE_SHOWN)
        lines.append(f"{value:>6}  {visits:>6}  {'  '.join(map(str, each.line[:_LINE_SHOWN]))}{rest}")
    return lines


def _heading(opened: Opened, number: int) -> list[str]:
    rules = opened.game.rules
    which = f"game {number} of {opened.games}, " * (opened.games > 1)
    lines = [f"{rules.name}, {which}after move {opened.move} of {opened.moves}"]
    facts = {label(colors): name for colors, name in zip(rules.seats, opened.players, strict=False)}
    facts |= {"date": opened.date, "result": opened.result}
    return lines + [f"{key}: {fact}" for key, fact in facts.items() if fact]


def _printable(text: str) -> str:
    return encodable(printable(text), "replace")


def _report(opened: Opened, number: int) -> dict[str, object]:
    game, result = opened.game, opened.game.result()
    return {
        "rules": game.rules.name,
        "game": number,
        "games": opened.games,
        "move": opened.move,
        "last_move": opened.moves,
        "players": opened.players or [None] * len(game.rules.seats),
        "date": opened.date,
        "result": opened.result,
        "comment": opened.comment,
        "placed": [[str(color), str(move)] for color, move in game.placed],
        "turn": None if game.turn is None else str(game.turn),
        "scores": game.scores(),
        "points": [game.points(color) for color in game.rules.colors],
        "winners": result and result.winners,
    }
