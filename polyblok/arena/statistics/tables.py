"""The report on a match or a tournament, as text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from polyblok._base.printable import one_line, printable
from polyblok._base.wording import counted
from polyblok.arena.statistics.sprt import Sprt

if TYPE_CHECKING:
    from polyblok.arena.statistics.report import Report, Standing

_FORFEITS_SHOWN = 5


class Setting(NamedTuple):
    """What the text says beyond a report's figures. Each part may be empty."""

    is_tournament: bool = False
    heading: str = ""
    seats: tuple[str, ...] = ()  # their labels
    schedule_note: str = ""


NO_SETTING = Setting()


def write(report: Report, setting: Setting) -> str:
    """Return the heading, the tables and the notes, with nothing in them that a terminal would obey."""
    notes = list(_notes(report, setting))
    if setting.is_tournament:
        tables = _tournament_tables(report)
    else:
        tables, notes = [_match_table(report)], [*_elo_note(report), *_test_notes(report), *notes]
    return printable("\n\n".join(filter(None, [setting.heading, *tables, "\n".join(notes)])))


def _match_table(report: Report) -> str:
    titles = ["Bot", "Wins", "Ties", "Losses", "Won (95% interval)", "Ties split (95%)", "Mean score", "Time per move"]
    rows = [
        [*_counts(one), _rate(one.win_rate, one.win_interval), _rate(one.share, one.share_interval), *_means(one)]
        for one in report.standings
    ]
    return _table([titles, *rows])


def _tournament_tables(report: Report) -> list[str]:
    standings = report.standings
    order = sorted(range(len(standings)), key=lambda at: (standings[at].elo is None, -(standings[at].elo or 0)))
    places = [str(place) for place in range(1, len(order) + 1)]
    rows = [["Bot", "Wins", "Ties", "Losses", "Elo (95% interval)", "Mean rank", "Mean score", "Time per move"]]
    crossed = [["Wins-ties-losses", *places]]
    for place, at in zip(places, order, strict=True):
        one = standings[at]
        name = f"{place:>{len(places[-1])}} {one_line(one.bot)}"
        rows.append([name, *_counts(one)[1:], _elo(one), _number(one.mean_rank, ".2f"), *_means(one)])
        cells = (report.cross_table[at][rival] for rival in order)
        crossed.append([name, *("-".join(map(str, cell)) if any(cell) else "." for cell in cells)])
    return [_table(rows), _table(crossed)]


def llr(test: Sprt) -> str:
    return f"LLR {test.llr:.2f} ({test.bounds[0]:.2f}, {test.bounds[1]:.2f})"


def _table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]) for name, *cells in rows)


def _counts(standing: Standing) -> list[str]:
    return list(map(str, [one_line(standing.bot), standing.wins, standing.ties, standing.losses]))


def _means(standing: Standing) -> list[str]:
    seconds = standing.seconds_per_move
    return [
        _number(standing.mean_score, ".1f"),
        "-" if seconds is None else f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms",
    ]


def _rate(value: float, interval: tuple[float, float]) -> str:
    return f"{value:.1%} ({100 * interval[0]:.1f}-{100 * interval[1]:.1f})"


def _elo(standing: Standing, factor: int = 1) -> str:
    if standing.elo is None or standing.elo_interval is None:
        return "-"
    elo, low, high = (f"{factor * value:+z.0f}" for value in (standing.elo, *standing.elo_interval))
    return f"{elo} ({low} to {high})"


def _number(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


def _elo_note(report: Report) -> Iterator[str]:
    first, second, *others = report.standings
    if others:
        yield "Elo (95% interval): " + ", ".join(f"{one.bot} {_elo(one)}" for one in report.standings)
    else:  # Two ratings with a mean of zero differ by twice the first.
        yield f"Elo of {first.bot} over {second.bot} (95% interval): {_elo(first, 2)}"


def _test_notes(report: Report) -> Iterator[str]:
    if test := report.sprt:
        verdict = f"{test.accepted} accepted" if test.accepted else "no verdict"
        yield f"SPRT of H0 {test.elo0:g} against H1 {test.elo1:g} Elo: {verdict}, {llr(test)}"
        yield "Pairs worth 0, 0.5, 1, 1.5 and 2 points: " + ", ".join(map(str, test.pairs))


def _notes(report: Report, setting: Setting) -> Iterator[str]:
    for group in report.sweeps:
        rest = [one.bot for one in report.standings if one.mean_rank and one.bot not in group]
        sweep = f"{', '.join(group)} beat" if len(group) <= len(rest) else f"{', '.join(rest)} lost to"
        yield f"{sweep} the others every time: the gap may be far wider than the Elo intervals show."
    games = len(report.outcomes)
    seats = setting.seats or [f"seat {seat}" for seat in range(len(report.seat_wins))]
    yield "Wins by seat: " + ", ".join(f"{seat} {wins}" for seat, wins in zip(seats, report.seat_wins, strict=True))
    if setting.schedule_note:
        yield setting.schedule_note
    if report.distinct_games < games:
        repeats = counted(games - report.distinct_games, "game")
        yield f"{repeats} repeated another, which widens the intervals. To vary them, use --random-moves or opening=."
    for standing in report.standings:
        lost = [(game.number, one) for game in report.outcomes for one in game.forfeits if one.bot == standing.bot]
        if lost:
            yield f"{standing.bot} forfeited {counted(len(lost), 'game')}:"
        for number, forfeit in lost[:_FORFEITS_SHOWN]:
            yield f"  game {number}, move {forfeit.ply + 1}: {forfeit.cause}"
        if len(lost) > _FORFEITS_SHOWN:
            yield f"  and {len(lost) - _FORFEITS_SHOWN} more, which --json and to_data() list"
