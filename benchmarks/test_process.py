"""Start-up time and memory, each in a new process. Memory figures go into a saved run's `extra_info`."""

import subprocess
import sys
import textwrap

import pytest

LARGEST_RULES = """
def largest_rules(hole):
    pieces = layer = [polyblok.Piece("p0", "#")]
    while len(pieces) < 56:  # every polyomino of up to six squares
        grown = {}
        for piece in layer:
            cells = {(x + 1, y + 1) for x, y in piece.shape.cells}
            for extra in {(x + dx, y + dy) for x, y in cells for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))} - cells:
                rows = ("".join(".#"[(x, y) in cells | {extra}] for x in range(7)) for y in range(7))
                bigger = polyblok.Piece(f"p{len(pieces) + len(grown)}", "/".join(rows))
                grown.setdefault(bigger.orientations, bigger)
        layer = list(grown.values())
        pieces = pieces + layer
    return polyblok.Rules(board=polyblok.Board.rectangle(32, holes=[hole]), starts="a1 af32", pieces=pieces)
"""


def run(program):
    return subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("program", "printed"),
    [
        pytest.param("print(58)", "58", id="python alone"),
        pytest.param("import numpy; print(58)", "58", id="import numpy"),
        pytest.param("import polyblok; print(len(list(polyblok.Game().legal_moves())))", "58", id="first moves"),
        pytest.param(
            f"import polyblok\n{LARGEST_RULES}\nprint(largest_rules('p16').move_count)", "272115", id="largest rules"
        ),
    ],
)
def test_new_process(benchmark, program, printed):
    assert benchmark.pedantic(run, [program], rounds=10).strip() == printed


WORK = {
    "a million playouts": "for _ in range(100): polyblok.Game().playouts(1000)",
    "a million games made and dropped": "for _ in range(100_000): polyblok.Game().copy().legal_moves()[0]",
    "a million games from Python": """
        for _ in range(100_000):
            game = polyblok.Game("duo")
            while not game.is_over:
                game.push(game.legal_moves()[-1])
    """,
    "a thousand different boards": """
        for hole in range(100):
            board = polyblok.Board.rectangle(32, holes=[(1 + tenth, 5), (1 + hole % 10, 9 + hole // 10)])
            polyblok.Game(polyblok.Rules(board=board, starts="a1 af32"))
    """,
}


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize("work", WORK)
def test_memory_is_flat(benchmark, work):
    program = "\n".join(
        [
            "import polyblok",
            "for tenth in range(10):",
            textwrap.indent(textwrap.dedent(WORK[work]), "    "),
            # Not getrusage: its peak starts at that of the parent, which is larger than this process gets.
            "    print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])",
        ]
    )
    peaks = list(map(int, benchmark.pedantic(run, [program]).split()))
    benchmark.extra_info.update(peak_kib_after_a_tenth=peaks[0], peak_kib_at_the_end=peaks[-1])
    assert peaks[-1] < 1.1 * peaks[0]
