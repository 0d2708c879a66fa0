"""Print a saved game: a .blksgf record, a JSON game, Duo contest codes or a position text."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from polyblok._base import files
from polyblok._base.color import label
from polyblok._base.printable import encodable, printable
from polyblok.cli import flags, output

if TYPE_CHECKING:
    from polyblok.bots import Candidate
    from polyblok.cli.show.opened import Opened
    from polyblok.game.base import BaseGame

_LINE_SHOWN = 4  # moves, so that a line of five-cell pieces fits 100 columns
_PICTURES = (".svg", ".png", ".gif")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file in any of these formats, or a position text")
    parser.add_argument(
        "--move", type=flags.whole_number(0), metavar="N", help="show the position after N moves (default: all)"
    )
    parser.add_argument(
        "--game", type=flags.whole_number(1), default=1, metavar="N", help="which game of the file to show (default: 1)"
    )
    parser.add_argument("--analyze", action="store_true", help="list the best moves, as found by the bot Champion")
    parser.add_argument("--review", action="store_true", help="show how many points each move lost")
    parser.add_argument(
        "--out", metavar="NEW", help="write the review as a new .blksgf record, with marks, comments and variations"
    )
    parser.add_argument("--seconds", type=float, metavar="S", help="seconds per search (default: 1 for --analyze)")
    flags.add_level(parser, "search a fixed amount instead of a fixed time (default: 5 for --review)")
    parser.add_argument(
        "--picture", type=_picture_name, metavar="OUT", help="draw the position as .svg or .png, or the game as .gif"
    )
    flags.add_seed(parser, default=0)
    flags.add_json(parser)


def _picture_name(name: str) -> str:
    if not name.lower().endswith(_PICTURES):
        raise argparse.ArgumentTypeError(f"the name must end in one of {', '.join(_PICTURES)}")
    return name


def run(options: argparse.Namespace) -> None:
    from polyblok.cli.show.opened import open_game

    opened = open_game(options.file, options.move, options.game, options.seed)
    if options.picture:
        files.check_writable(options.picture)
    has_budget = options.seconds is not None or options.level is not None
    if not (options.analyze or options.review or has_budget or opened.game.has_hidden_cards):
        flags.refuse(options, "seed", "without a search or cards")
    if not options.review:
        flags.refuse(options, "out", "without --review")
    review, candidates = None, None
    if options.review or options.analyze or has_budget:
        from polyblok.bots import Champion
        from polyblok.cli.show.review import Review

        champion = Champion(options.seed, seconds=options.seconds, level=options.level)  # It checks the budget.
        review = Review(options, opened) if options.review else None
        candidates = champion.analyze(opened.game) if options.analyze or not review else None
    if options.picture:
        files.write_whole(options.picture, _picture(options.picture, opened.game, candidates or []))
    if options.json:
        report = _report(opened, options.game)
        if candidates is not None:
            report["analysis"] = [each.to_data() for each in candidates]
        if review:
            report["review"] = [each.to_data() for each in review.run()]
        output.print_json(report)
    else:
        _print_text(opened, options.game, candidates)
        if review:
            review.print_table()


def _picture(name: str, game: BaseGame, candidates: list[Candidate]) -> str | bytes:
    from polyblok import svg

    if name.lower().endswith(".gif"):
        return svg.gif(game, numbers=True, cards=True)
    labels = {each.move: f"{each.value:+z.1f}" for each in candidates}
    picture = svg.board(game, numbers=not labels, labels=labels, cards=True)
    return svg.png(picture) if name.lower().endswith(".png") else picture


def _print_text(opened: Opened, number: int, candidates: list[Candidate] | None) -> None:
    print(_printable("\n".join(_heading(opened, number))), end="\n\n")
    output.print_game(opened.game)
    result = opened.game.result()
    if opened.walkover and not (result and result.reason == opened.walkover.cause):
        winner, cause = opened.walkover
        print(f"By the record, {label(opened.game.rules.seats[winner])} won by {cause}.")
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
    lines = [f"{rules}, {which}after move {opened.move} of {opened.moves}"]
    facts = {label(colors): name for colors, name in zip(rules.seats, opened.players, strict=False)}
    facts |= {"rules": opened.rules_name, "date": opened.date, "result": opened.result}
    return lines + [f"{key}: {fact}" for key, fact in facts.items() if fact]


def _printable(text: str) -> str:
    return encodable(printable(text), "replace")


def _report(opened: Opened, number: int) -> dict[str, object]:
    game, result = opened.game, opened.game.result()
    return {
        "rules": str(game.rules),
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
        "winners": [opened.walkover.winner] if opened.walkover else result and result.winners,
        "reason": opened.walkover.cause if opened.walkover else result and result.reason,
        "resigned": game.resigned,
        "position": game.to_text(),
    }
