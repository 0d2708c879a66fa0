"""The definitions of `bulk.FEATURES` and `bulk.AREAS`, on sets of cells."""

from collections import Counter
from functools import cached_property

from polyblok import Cell
from tests.support.plain_rules import PlainBoard, images, polygon


def around(cells, neighbors):
    return {near for cell in cells for near in neighbors[cell]}


def extent(cells):
    xs, ys = [cell[0] for cell in cells], [cell[1] for cell in cells]
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def row_by_row(cells):
    return sorted(cells, key=lambda cell: cell[::-1])


def outline(geometry, cells):
    whole, neighbors = 4 if "#" in geometry.kind.values() else 3, [len(geometry.edges[cell] & cells) for cell in cells]
    at_point = Counter(point for cell in cells for point in polygon(*cell, geometry.kind[cell]))
    surrounded = sum(count == (4 if whole == 4 else 6) for count in at_point.values())
    diagonals = [((x, y), other) for x, y in cells for other in geometry.corners[x, y] & cells if other[1] > y]
    return {
        "cells": len(cells),
        "border": whole * len(cells) - sum(neighbors),
        "parts": max(len(cells) - sum(neighbors) // 2 + surrounded, 0),
        "pinches": sum(whole == 4 and cells.isdisjoint([(a[0], b[1]), (b[0], a[1])]) for a, b in diagonals),
        "lone": neighbors.count(0),
        "tips": neighbors.count(1),
        "inner": sum(count >= 3 for count in neighbors),
    }


class Outlook:
    """One color's corners and open cells, if it may not cover `avoiding`."""

    def __init__(self, board, color, avoiding=frozenset()):
        self.board, self.color, self.geometry = board, color, board.geometry
        own = {cell for owner, cells in board.placed if owner == color for cell in cells}
        starts = board.rules.starts if board.rules.free_start else [board.rules.starts[color]]
        anchors = around(own, self.geometry.corners) if own else {cell.xy for cell in starts}
        self.moves = {cells for cells in board.moves(color) if cells.isdisjoint(avoiding)}
        self.covering = Counter(cell for cells in self.moves for cell in cells & anchors)
        self.corners = set(self.covering)
        closed = {cell for _, cells in board.placed for cell in cells} | around(own, self.geometry.edges)
        self.free = set(self.geometry.kind) - closed - avoiding
        self.open = set(self.geometry.kind) - closed - (anchors - self.corners) if self.moves else set()

    def room(self, corners):
        return sum(self.covering[cell] >= least for cell in corners for least in (4, 16, 64))

    def spread(self, cells, within, steps, by_points=False):
        for _ in range(steps):
            near = around(cells, self.geometry.edges) | (around(cells, self.geometry.corners) if by_points else set())
            cells = cells | near & within
        return cells

    def ways(self, piece):
        found = set()
        for cells in self.moves:
            if self.geometry.piece_on[cells] == piece:
                left, bottom, _, _ = extent(cells)
                shape = frozenset((x - left, y - bottom, self.geometry.kind[x, y]) for x, y in cells)
                found |= {(shape, x - left, y - bottom) for x, y in cells & self.corners}
        return len(found)

    def widen(self, reach, within):
        next_reach = self.spread(self.spread(reach, within, 1, by_points=True), within, 2)
        return next_reach, self.spread(next_reach, within, 3, by_points=True)

    def fill(self, corners):
        rules, piece_on = self.board.rules, self.geometry.piece_on
        free, hand, sizes = set(self.free), self.board.hand(self.color), []

        def order(cells, corner):
            move = rules.move([Cell.at(*cell) for cell in cells])
            return (
                [piece.name for piece in rules.pieces].index(move.piece),
                move.orientation,
                row_by_row(cells).index(corner),
            )

        for corner in corners:
            fitting = [each for each in self.geometry.placements_on[corner] if each <= free and hand[piece_on[each]]]
            if fitting and len(sizes) < 10:
                sizes.append(max(map(len, fitting)))
                cells = min((each for each in fitting if len(each) == sizes[-1]), key=lambda each: order(each, corner))
                free -= cells | around(cells, self.geometry.edges)
                hand[piece_on[cells]] -= 1
                corners += row_by_row(around(cells, self.geometry.corners) & free)
        largest = max(piece.size for piece in rules.pieces)
        return {"pieces": len(sizes), "cells": sum(sizes), "largest": sizes.count(largest)}

    @cached_property
    def zones(self):
        by_corner = [{cell for cells in self.moves if corner in cells for cell in cells} for corner in self.corners]
        counts = Counter(cell for cells in by_corner for cell in cells)
        reach = set(counts)
        next_reach, far_reach = self.widen(reach, self.open)
        return {
            "corners": self.corners,
            "wide_corners": {cell for cell in self.corners if self.covering[cell] >= 16},
            "beside": self.spread(self.corners, reach, 1),
            "near": self.spread(self.corners, reach, 2),
            "reach": reach,
            "double_reach": {cell for cell in reach if counts[cell] > 1},
            "next_reach": next_reach,
            "far_reach": far_reach,
        }


class Survey:
    def __init__(self, rules, placed):
        self.rules, self.board = rules, PlainBoard(rules, placed)
        self.outlooks = [Outlook(self.board, color) for color in rules.colors]

    def rivals(self, side):
        return [each for each in self.outlooks if each.color not in side and each.color != self.rules.shared]

    def features(self, color, seat, cells):
        geometry, own, side = self.board.geometry, self.outlooks[color], self.board.side(seat)
        rivals = self.rivals(side)
        sides = around(cells, geometry.edges) - cells
        gained = (around(cells, geometry.corners) - sides - cells) & own.open - own.corners
        taken = {cell for rival in rivals for cell in rival.corners}
        near, reach = ({cell for each in rivals for cell in each.spread(each.corners, each.open, n)} for n in (1, 3))
        rival_open = {cell for rival in rivals for cell in rival.open}
        partners = {cell for other in side if other != color for cell in self.outlooks[other].corners}
        left, bottom, width, height = extent(cells)
        whole = 4 if self.rules.board.lattice == "squares" else 3
        return {
            "size": len(cells),
            "single": len(cells) == 1,
            "orientations": len(images(self.rules.pieces[geometry.piece_on[cells]].drawing, self.rules.flips)),
            "span": width + height,
            "off_center": abs(2 * left + width - self.rules.board.width)
            + abs(2 * bottom + height - self.rules.board.height),
            "corners_gained": len(gained),
            "corners_lost": len((cells | sides) & own.corners),
            "corners_taken": len(cells & taken),
            "partner_corners_taken": len(cells & partners),
            "corners_flanked": len(sides & taken),
            "room_lost": own.room(cells | sides),
            "room_taken": sum(max((rival.room([cell]) for rival in rivals), default=0) for cell in cells),
            "cells_closed": len(sides & own.open),
            "cells_near_rivals": len(cells & near),
            "cells_in_rival_reach": len(cells & reach),
            "cells_sheltered": len(cells - rival_open),
            "corners_near_rivals": len(gained & near),
            "corners_in_rival_reach": len(gained & reach),
            "corners_sheltered": len(gained - rival_open),
            "corners_beyond": len(gained - own.spread(own.corners, own.open, 3)),
            "corners_clear": sum(len(geometry.edges[cell] & own.open) == whole for cell in gained),
        }

    def areas(self, color):
        own, pieces, hand = self.outlooks[color], self.rules.pieces, self.board.hand(color)
        side = [] if color == self.rules.shared else self.board.side(self.rules.seat_of(color))
        theirs = {zone: {cell for each in self.rivals(side) for cell in each.zones[zone]} for zone in own.zones}
        safe = Outlook(self.board, color, theirs["reach"])
        ways, safe_ways = ({name: each.ways(name) for name in hand} for each in (own, safe))

        def total(worth):
            return sum(copies * worth(name) for name, copies in hand.items())

        areas = {
            "points": self.board.points(color),
            "pieces_left": hand.total(),
            "cells_left": total(lambda name: pieces[name].size),
            "orientations_left": total(lambda name: len(images(pieces[name].drawing, self.rules.flips))),
            "span_left": total(lambda name: sum(extent(pieces[name].orientations[-1].cells)[2:])),
            "playable": total(lambda name: pieces[name].size * (ways[name] > 0)),
            "safe_playable": total(lambda name: pieces[name].size * (safe_ways[name] > 0)),
            "room": own.room(own.corners),
            "safe_corners": len(safe.corners),
            "safe_reach": len(safe.zones["reach"]),
        }
        for size in range(1, 7):
            held = [name for name in hand.elements() if pieces[name].size == size]
            areas[f"held_{size}"] = len(held)
            areas[f"fitting_{size}"] = sum(ways[name] > 0 for name in held)
            areas[f"freedom_{size}"] = sum(ways[name] >= least for name in held for least in (2, 4, 8))
            areas[f"safe_{size}"] = sum(safe_ways[name] > 0 for name in held)
        rings = "corners", "beside", "near", "reach", "next_reach", "far_reach"
        areas["territory"] = len({cell for ring in rings for cell in own.zones[ring] - theirs[ring]})
        for zone, cells in own.zones.items():
            areas[zone] = len(cells)
            areas |= {f"{zone}_in_rival_{other}": len(cells & theirs[other]) for other in theirs}
        for later in 1, 2, 3:
            colors = len(self.rules.colors)
            reach = self.outlooks[(color + later) % colors].zones["reach"] if later < colors else set()
            for zone in "corners", "reach", "next_reach":
                areas[f"{zone}_in_reach_of_{later}"] = len(own.zones[zone] & reach)
        return areas | self.packing(own, safe, theirs)

    def packing(self, own, safe, theirs):
        zones = {name: own.zones[name] for name in ("reach", "next_reach", "far_reach")}
        zones["safe_reach"], zones["private_reach"] = safe.zones["reach"], zones["far_reach"] - theirs["next_reach"]
        zones["safe_next_reach"], zones["safe_far_reach"] = own.widen(safe.zones["reach"], own.open - theirs["reach"])
        groups = {name: outline(self.board.geometry, cells) for name, cells in zones.items()}
        groups |= {"fill": own.fill(row_by_row(own.corners)[::-1]), "safe_fill": safe.fill(row_by_row(safe.corners))}
        return {f"{group}_{name}": count for group in groups for name, count in groups[group].items()}
