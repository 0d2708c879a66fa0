// The player's pieces: the tray, and the chosen piece as a ghost on the board.
// Every shape, turn and verdict is looked up in what the server sent.

import { $, circle, html, svg, tiles } from "./elements.js";

const nearest = (items, distance) =>
  items.reduce((best, item) => (distance(item) < distance(best) ? item : best), items[0]);

export class Hand {
  /** The name of the chosen piece, and the cell that it hovers over. Either may be null. */
  piece = null;
  cell = null;
  #lastCell;
  #tapped = null; // the cell that the piece stays on as it turns, after a finger has chosen it
  #lying = new Map();
  #cycleStart;
  #slots = new Map();
  #slotSize;

  /** `onChange` is called whenever the ghost may have changed. */
  constructor({ board, shapes }, onChange) {
    this.cells = new Map(board.cells.map((cell) => [cell.cell, cell]));
    this.shapes = new Map(shapes.map(({ piece, orientations }) => [piece, orientations]));
    this.onChange = onChange;
    this.#lastCell = board.cells[0];
    this.#slotSize = Math.max(...shapes.flatMap(({ orientations }) => orientations.map(({ width }) => width))) + 0.5;
    for (const { piece } of shapes.toReversed()) {
      this.#slots.set(piece, html("button", { "data-piece": piece, "aria-label": `Piece ${piece}` }));
    }
    $("tray").replaceChildren(...this.#slots.values());
    $("tray").style.setProperty("--pieces", shapes.length);
  }

  get orientation() {
    return this.#lying.get(this.piece);
  }

  /** The move that the ghost would make, if it is legal. */
  get move() {
    return this.#legal[this.cell];
  }

  get isRefused() {
    return this.#isDue && this.piece !== null && this.cell !== null && !this.move;
  }

  get #isDue() {
    return this.game.player === this.game.seat && this.game.placing !== null;
  }

  get #shape() {
    return this.shapes.get(this.piece)?.[this.orientation];
  }

  get #legal() {
    return this.game?.placements[this.piece]?.[this.orientation] ?? {};
  }

  get #held() {
    return this.game.hands[this.game.next_color];
  }

  get #playable() {
    return this.#held
      .filter(({ fits }) => fits)
      .map(({ piece }) => piece)
      .reverse();
  }

  update(game) {
    // A rules file may call a piece "constructor", which every plain object has.
    for (const byPiece of [game.placements, game.corners]) Object.setPrototypeOf(byPiece, null);
    const isLaid = this.move && this.move === game.pieces.at(-1)?.move;
    if (isLaid || game.winners || game.step < this.game?.step) this.cell = this.#tapped = null;
    this.game = game;
    for (const { piece, orientation } of this.#held) if (!this.#lying.has(piece)) this.#lying.set(piece, orientation);
    if (!this.#playable.includes(this.piece)) this.piece = this.#playable[0] ?? null;
    this.#lay(this.orientation);
  }

  choose(piece, orientation = this.#lying.get(piece)) {
    this.piece = piece;
    this.#lay(orientation);
  }

  chooseNext(step) {
    const pieces = this.#playable;
    if (pieces.length) this.choose(pieces.at((pieces.indexOf(this.piece) + step) % pieces.length));
  }

  /** `way` is "turned", "turned_back" or "flipped". */
  reorient(way) {
    if (this.piece) this.#lay(this.#shape[way]);
  }

  /** Turn the piece, and flip it after each full circle, so that clicks alone reach every orientation. */
  cycle() {
    const { turned } = this.#shape;
    if (turned === this.#cycleStart) return this.#lay(this.shapes.get(this.piece)[turned].flipped);
    this.#lying.set(this.piece, turned);
    this.#draw();
  }

  moveTo(cell) {
    this.#tapped = null;
    if (cell === this.cell) return;
    this.cell = cell;
    this.#drawGhost();
  }

  /** A finger is blunt, so go to where the piece covers the cell legally, if it can. */
  snapTo(cell) {
    this.#tapped = cell;
    this.#drawGhost();
  }

  /** If no ghost is shown, put it where it fits, near to where it was. It turns if it has to. */
  reveal() {
    const byOrientation = this.game.placements[this.piece];
    if (this.cell || !byOrientation) return;
    const fits = (cells) => Object.keys(cells).length > 0;
    if (!fits(this.#legal)) this.#lay(byOrientation.findIndex(fits));
    const [x, y] = this.#lastCell.center;
    const places = Object.keys(this.#legal).map((cell) => this.cells.get(cell));
    this.moveTo(nearest(places, ({ center }) => Math.hypot(center[0] - x, center[1] - y)).cell);
  }

  /** Go one place along a row or to the next row. On triangles that is the next cell that points the same way. */
  step(dx, dy) {
    const from = this.cells.get(this.cell);
    if (!from || !this.piece) return this.reveal();
    const keepsKind = Object.keys(this.#shape.grips).length > 1;
    const ahead = [...this.cells.values()].filter(
      ({ x, y, kind }) => y === from.y + dy && (!dx || (x - from.x) * dx > 0) && (!keepsKind || kind === from.kind),
    );
    // Between two that are equally near, even and odd rows choose differently, so that the piece does not drift.
    const aim = from.x + (from.y % 2 ? 0.1 : -0.1);
    if (ahead.length) this.moveTo(nearest(ahead, ({ x }) => Math.abs(x - aim)).cell);
  }

  /** Point out the cells that a refusal blames. */
  mark(cells) {
    $("marks").replaceChildren(...cells.map((cell) => circle(this.cells.get(cell).center, 0.15)));
  }

  #lay(orientation) {
    if (this.piece) this.#lying.set(this.piece, orientation);
    this.#cycleStart = orientation;
    this.#draw();
  }

  #draw() {
    for (const [piece, slot] of this.#slots) this.#drawSlot(piece, slot);
    const corners = this.game.corners[this.piece] ?? [];
    $("dots").replaceChildren(
      ...corners.map((cell) => circle(this.cells.get(cell).center, 0.14, { "data-dot": cell })),
    );
    this.#drawGhost();
  }

  #drawSlot(piece, slot) {
    const entry = this.#held.find((each) => each.piece === piece);
    slot.disabled = !entry?.fits;
    slot.setAttribute("aria-pressed", piece === this.piece);
    const look = entry ? [this.game.next_color, this.#lying.get(piece), entry.copies].join() : "";
    if (look === slot.dataset.look) return;
    slot.dataset.look = look;
    if (!entry) return slot.replaceChildren();
    const [shape, size] = [this.shapes.get(piece)[this.#lying.get(piece)], this.#slotSize];
    const viewBox = `${(shape.width - size) / 2} ${(shape.height - size) / 2} ${size} ${size}`;
    const picture = svg("svg", { viewBox }, tiles(shape, { class: this.game.next_color }));
    slot.replaceChildren(picture, html("small", {}, entry.copies > 1 ? `×${entry.copies}` : ""));
  }

  /** Where to hold the piece so that it covers a cell, legally if it can. */
  #gripOver(cell) {
    if (cell in this.#legal) return cell;
    return Object.keys(this.#legal).find((grip) => this.#legal[grip].split(",").includes(cell)) ?? cell;
  }

  #drawGhost() {
    if (this.#tapped) this.cell = this.#gripOver(this.#tapped);
    const cell = this.cells.get(this.cell);
    this.#lastCell = cell ?? this.#lastCell;
    $("marks").replaceChildren();
    $("ghost").replaceChildren();
    if (this.piece && cell) {
      // A lone triangle turns over to fit its cell.
      const shape = [this.#shape, ...this.shapes.get(this.piece)].find(({ grips }) => cell.kind in grips);
      const shift = cell.center.map((value, axis) => value - shape.grips[cell.kind][axis]);
      const verdict = this.move ? "legal" : this.isRefused ? "refused" : "waiting";
      $("ghost").setAttribute("class", this.game.next_color);
      $("ghost").append(tiles(shape, { class: verdict, transform: `translate(${shift})`, "data-at": cell.cell }));
    }
    this.onChange();
  }
}
