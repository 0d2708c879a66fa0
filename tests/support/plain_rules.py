"""The rules on sets of cells: slow, and short enough to check by eye. The core is tested against it.

It shares no geometry with polyblok. A cell is its polygon: two cells share an edge if they have two
vertices in common, and touch if they have one. Only the rule set's data comes from the library.
"""

import functools
import itertools
import math
from collections import Counter


def text(cells):
    def name(x, y):
        return ("" if x < 26 else "a") + "abcdefghijklmnopqrstuvwxyz"[x % 26] + str(y + 1)

    return ",".join(name(x, y) for x, y in sorted(cells, key=lambda cell: cell[::-1]))


def points_of(move):
    return frozenset(cell.xy for cell in move.cells)


@functools.cache
def polygon(x, y, kind):
    if kind == "#":
        return frozenset([(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)])
    base, tip = (y, y + 1) if kind == "^" else (y + 1, y)
    return frozenset([(x - 1, base), (x + 1, base), (x, tip)])


@functools.cache
def images(drawing, flips):
    """The shape under every turn, and any flip, as sets of (x, y, kind), found by rotating it in the plane."""
    cells = [(x, -y, kind) for y, row in enumerate(drawing.split("/")) for x, kind in enumerate(row) if kind != "."]
    turns, wide, high = (4, 1, 1) if "#" in drawing else (6, 0.5, math.sqrt(3) / 2)
    polygons = [polygon(*cell) for cell in cells]
    (x0, y0), found = min(polygons[0]), set()
    for turn in range(turns):
        spin = complex(math.cos(math.tau * turn / turns), math.sin(math.tau * turn / turns))
        for flip in (1, -1) if flips else (1,):
            image = set()
            for vertices in polygons:
                moved = [complex(flip * (x - x0) * wide, (y - y0) * high) * spin for x, y in vertices]
                moved = frozenset((round(z.real / wide), round(z.imag / high)) for z in moved)
                x, y = min(x for x, _ in moved) + (turns == 6), min(y for _, y in moved)
                [kind] = [kind for kind in "#^v" if polygon(x, y, kind) == moved]
                image.add((x, y, kind))
            left, bottom = min(x for x, _, _ in image), min(y for _, y, _ in image)
            found.add(frozenset((x - left, y - bottom, kind) for x, y, kind in image))
    return frozenset(found)


class Geometry:
    def __init__(self, board, pieces, flips=True):
        self.kind = {}
        for y in range(board.height):
            if board.lattice == "squares":
                self.kind |= {(x, y): "#" for x in range(board.width)}
            else:
                side = board.height // 2
                indent, marks = (side - 1 - y, "v^") if y < side else (y - side, "^v")
                self.kind |= {(x, y): marks[(x - indent) % 2] for x in range(indent, board.width - indent)}
        for hole in board.holes:
            del self.kind[hole.xy]

        self.edges, self.corners = {}, {}
        for (x, y), kind in self.kind.items():
            near = [
                cell for cell in ((x + dx, y + dy) for dx in range(-3, 4) for dy in range(-2, 3)) if cell in self.kind
            ]
            common = {cell: len(polygon(x, y, kind) & polygon(*cell, self.kind[cell])) for cell in near}
            self.edges[x, y] = {cell for cell in near if common[cell] == 2}
            self.corners[x, y] = {cell for cell in near if common[cell] == 1}

        @functools.cache
        def shifts(dx, dy, kind):
            """Those that put one cell of an image on a board's cell of its kind."""
            return {(x - dx, y - dy) for (x, y), there in self.kind.items() if there == kind}

        self.piece_on = {
            frozenset([(x + dx, y + dy) for dx, dy, _ in image]): piece.name
            for piece in pieces
            for image in images(piece.drawing, flips)
            for x, y in set.intersection(*itertools.starmap(shifts, image))
        }
        self.placements_on = {cell: [] for cell in self.kind}
        for cells in self.piece_on:
            for cell in cells:
                self.placements_on[cell].append(cells)


@functools.lru_cache(maxsize=64)
def placements(geometry, needed, forbidden):
    """Those of any piece that cover a needed cell and no forbidden one."""
    return {cells for cell in needed for cells in geometry.placements_on[cell] if cells.isdisjoint(forbidden)}


geometry = functools.lru_cache(maxsize=16)(Geometry)


class PlainBoard:
    """Pieces on a board. `placed` is a list of (color, cells), which a test may change as it likes."""

    def __init__(self, rules, placed=(), first_piece=None):
        self.rules, self.resigned = rules, set()
        self.openers = rules.first_piece if isinstance(rules.first_piece, tuple) else first_piece and [first_piece]
        self.geometry = geometry(rules.board, rules.pieces, rules.flips)
        self.placed = list(placed)

    def hand(self, color):
        used = Counter(self.geometry.piece_on[cells] for owner, cells in self.placed if owner == color)
        removed = Counter(dict(enumerate(self.rules.removed)).get(color, ()))
        return Counter({piece.name: piece.copies for piece in self.rules.pieces}) - removed - used

    def has_piece(self, color):
        return any(owner == color for owner, _ in self.placed)

    def moves(self, color, judge=None, edges=False):
        """`judge` is the color whose contact counts, as under Wild. `edges` is Edge to Edge."""
        judge = color if judge is None else judge
        hand = self.hand(color)
        if any(color in self.rules.seats[seat] for seat in self.resigned):
            return set()
        if self.openers and not self.has_piece(color):
            hand &= Counter(self.openers)
        taken = {cell for _, cells in self.placed for cell in cells}
        own = {cell for owner, cells in self.placed if owner == judge for cell in cells}
        beside = {near for cell in own for near in self.geometry.edges[cell]}
        needed = {near for cell in own for near in self.geometry.corners[cell]}
        if not own:
            needed = {cell.xy for cell in (self.rules.starts if self.rules.free_start else [self.rules.starts[judge]])}
        needed, forbidden = (needed | beside, taken) if edges else (needed, taken | beside)
        fitting = placements(self.geometry, frozenset(needed - forbidden), frozenset(forbidden))
        return {cells for cells in fitting if self.geometry.piece_on[cells] in hand}

    def points(self, color, last=None):
        """`last` is the color's last placement, where that is not its last piece in `placed`."""
        own = [cells for owner, cells in self.placed if owner == color]
        placed = sum(map(len, own))
        left = sum(self.rules.pieces[name].size for name in self.hand(color).elements())
        single = len(last or (own[-1] if own else ())) == 1
        bonus = 0 if left else 20 if single else 15
        return {
            "standard": placed + bonus,
            "squares": placed,
            "remaining": -left,
            "mattel": -left + bonus,
            "mattel_shuffle": -left + (0 if left else 15) + (5 if single else 0),
        }[self.rules.scoring]

    def team(self, seat):
        [team] = [team for team in self.rules.teams if seat in team] or [(seat,)]
        return team

    def side(self, seat):
        return [color for mate in self.team(seat) for color in self.rules.seats[mate]]

    def playing(self):
        return [seat for seat in range(len(self.rules.seats)) if seat not in self.resigned]

    def early_ending(self):
        """The reason that ends the game whether or not a color can move, or None."""
        out = {color for color in self.rules.colors if not self.hand(color)}
        if self.resigned and len(set(map(self.team, self.playing()))) <= 1:
            return "resignation"
        if self.rules.ending == "first_color_out" and out:
            return "first_color_out"
        if self.rules.ending == "first_side_out" and any(out >= set(self.side(seat)) for seat in self.playing()):
            return "first_side_out"
        return None

    def scores(self):
        combine = sum if self.rules.combine == "sum" else min
        return tuple(
            combine(map(self.points, self.side(seat)))
            + sum(self.rules.komi[mate] for mate in self.team(seat) if self.rules.komi)
            for seat in range(len(self.rules.seats))
        )

    def winners(self):
        scores = self.scores()
        if len(scores) == 1 and any(map(self.hand, self.rules.colors)):
            return ()
        return tuple(seat for seat in self.playing() if scores[seat] == max(scores[each] for each in self.playing()))


class PlainGame(PlainBoard):
    """Turns without cards. `history` is a list of (color, cells), with None for a pass and a seat for a resignation."""

    def __init__(self, rules, setup=(), history=(), first_piece=None):
        self.steps = [step for step in history if not isinstance(step[1], int)]
        super().__init__(rules, [*setup, *(step for step in self.steps if step[1] is not None)], first_piece)
        self.resigned = {seat for _, seat in history if isinstance(seat, int)}

    def next_turn(self, color):
        """How many turns, of every color in order, come before this color's next."""
        turns = itertools.count()
        for mover in [*(mover for mover, _ in self.steps), color]:
            turn = next(turn for turn in turns if (self.rules.first + turn) % len(self.rules.colors) == mover)
        return turn

    def has_turn_left(self, color):
        return self.rules.rounds is None or self.next_turn(color) < self.rules.rounds * len(self.rules.colors)

    def ending(self):
        """Why the game is over, or None."""
        able = [color for color in self.rules.colors if self.moves(color)]
        passed = {color for color, _ in itertools.takewhile(lambda step: step[1] is None, reversed(self.steps))}
        if reason := self.early_ending():
            return reason
        if not able:
            return "no_moves"
        if not any(map(self.has_turn_left, able)):
            return "round_limit"
        return "all_passed" if self.rules.rounds is None and passed >= set(able) else None

    def turn(self):
        return None if self.ending() else min(filter(self.moves, self.rules.colors), key=self.next_turn)

    def may_pass(self, color):
        return self.rules.passing and (not self.openers or self.has_piece(color))

    def player(self, color):
        if color == self.rules.shared:
            return self.playing()[sum(owner == color for owner, _ in self.placed) % len(self.playing())]
        [seat] = [seat for seat, colors in enumerate(self.rules.seats) if color in colors]
        return seat
