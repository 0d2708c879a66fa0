"""Reads records, and checks every line of them against the rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from polyblok._base import files
from polyblok._base.arguments import check_callback
from polyblok._base.errors import FormatError
from polyblok._base.files import PathLike
from polyblok.sgf import sources, syntax
from polyblok.sgf.record import Record
from polyblok.sgf.sources import Source


def load(path: PathLike) -> Record:
    """Read a file that has exactly one game. Use `load_all` for a file with several.

    Old versions of Pentobi could leave stray nodes after a game. This refuses them, because they may also be the rest
    of a game that has a ")" too many. `iter_all` passes them to `on_error`, and `polyblok.load` warns of them.

    Raises:
        FormatError: The message has the file, the line, the move number and the cause.
        OSError: The file cannot be read.
    """
    with files.blamed(path), open(files.read_path(path), "rb") as stream:
        return _only(sources.in_stream(stream))


def loads(data: str | bytes) -> Record:
    """Return the one game in a record's text, or in its bytes in any usual encoding.

    Every function that reads records accepts these departures from the standard form:

    - UTF-16 with a byte order mark, or the character set named by the game's `CA` or the last one before it. Without
      `CA`, text that is not UTF-8 is read as Windows-1252, or as Mac Roman if its lines end in CR.
    - Missing `FF`, `CA` and `AP`, and text between games.
    - Either case, any line ends, extra white space, and a move's cells in any order.
    - The old forms `BLUE`, `YELLOW`, `RED` and `GREEN`, and a move as a list of points.
    - `1`, `2` and `GREEN` in games of two colors, and `AB`, `AW`, `PL[B]` and `PL[W]` in games of more.
    - `B[]` or `B[pass]` for a color with no move. Such passes are dropped.

    Raises:
        FormatError: The message has the line, the move number and the cause.
    """
    return _only(sources.in_data(data))


def iter_all(path: PathLike, on_error: Callable[[FormatError], object] | None = None) -> Iterator[Record]:
    """Yield each valid game of a file. Memory does not grow with the number of games.

    Args:
        path: The file.
        on_error: Called with the error of each bad game, and of nodes that are left over after a good one. Then reading
            goes on. The error has the game's `number`, from 1, and the `line`. By default it is raised.

    Raises:
        FormatError: The file holds no record at all, or a game is bad and there is no `on_error`.
        OSError: The file cannot be read.
    """
    return _records(_in_file(name := files.read_path(path)), _read_report(on_error), f"{name}: ")


def load_all(path: PathLike, on_error: Callable[[FormatError], object] | None = None) -> list[Record]:
    """Return the games that `iter_all` yields.

    To limit memory, the file may have 1,000,000 nodes, or one for every 6 characters if that is more.
    """
    found = list(_in_file(name := files.read_path(path)))
    with files.blamed(name):
        _check_memory(found)
    return list(_records(found, _read_report(on_error), f"{name}: "))


def loads_all(data: str | bytes, on_error: Callable[[FormatError], object] | None = None) -> list[Record]:
    """Return each valid game in a record's text or bytes. `on_error` is that of `iter_all`."""
    _check_memory(found := list(sources.in_data(data)))
    return list(_records(found, _read_report(on_error), ""))


def _in_file(name: str) -> Iterator[Source]:
    with files.blamed(name), open(name, "rb") as stream:
        yield from sources.in_stream(stream)


def _only(found: Iterator[Source]) -> Record:
    first = next(found)
    if others := sum(1 for _ in found):
        raise FormatError(f"it holds {others + 1} games: read them with sgf.load_all or sgf.loads_all")
    return first.read(_refuse_leftover)


def _refuse_leftover(error: FormatError) -> None:
    raise FormatError(f"{error}; to read the game without it, give on_error=print to sgf.load_all")


def _check_memory(found: list[Source]) -> None:
    """A game that is past a limit by itself is refused when it is read, and takes no memory."""
    syntax.check_text("".join(each.text for each in found if each.text and not syntax.has_too_many_nodes(each.text)))


def _records(found: Iterable[Source], report: sources.Report, file: str) -> Iterator[Record]:
    for source in found:
        errors: list[FormatError] = []
        try:
            record = source.read(errors.append)
        except FormatError as error:
            record, errors = None, [error.with_traceback(None)]
        for each in errors:
            each.args, vars(each)["number"] = (f"{file}game {source.number}, {each}",), source.number
            report(each)
        if record:
            yield record


def _read_report(on_error: sources.Report | None) -> sources.Report:
    check_callback(on_error, "on_error")
    return on_error or _refuse


def _refuse(error: FormatError) -> None:
    error.add_note("To read the valid games and report the others, give on_error=print.")
    raise error
