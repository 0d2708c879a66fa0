// The player's pieces: the tray, and the chosen piece as a ghost on the board.
// Every shape, turn and verdict is looked up in what the server sent.

import { $, circle, html, svg, tiles } from "./elements.js";

export class Hand {
  /** The name of the chosen piece, and the cell that it hovers over. Either may be null. */
  piece = null;
  cell = null;
  #lying = new Map();
  #cycleStart;
  #slots = new Map();

  /** `onChange` is called whenever the ghost may have changed. */
  constructor(board, shapes, onChange) {
    this.cells = new Map(board.cells.map((cell) => [cell.cell, cell]));
    this.shapes = new Map(shapes.map(({ piece, orientations }) => [piece, orientations]));
    this.onChange = onChange;
    for (const { piece } of shapes.toReversed()) {
      this.#slots.set(piece, html("button", { "data-piece": piece, "aria-label": `Piece ${piece}` }));
    }
    $("tray").replaceChildren(...this.#slots.values());
  }

  get orientation() {
    return this.#lying.get(this.piece);
  }

  /** The move that the ghost would make, if it is legal. */
  get move() {
    return this.#legal[this.cell];
  }

  get isRefused() {
    return this.game.player === 0 && this.piece !== null && this.cell !== null && !this.move;
  }

  get #shape() {
    return this.shapes.get(this.piece)?.[this.orientation];
  }

  get #legal() {
    return this.game.placements[this.piece]?.[this.orientation] ?? {};
  }

  get #playable() {
    return this.game.hand.filter(({ fits }) => fits).map(({ piece }) => piece).reverse();
  }

  update(game) {
    this.game = game;
    for (const { piece, orientation } of game.hand) if (!this.#lying.has(piece)) this.#lying.set(piece, orientation);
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
    if (cell === this.cell) return;
    this.cell = cell;
    this.#drawGhost();
  }

  /** A finger is blunt, so go to where the piece covers the cell legally, if it can. */
  snapTo(cell) {
    const covering = Object.keys(this.#legal).find((grip) => this.#legal[grip].split(",").includes(cell));
    this.moveTo(cell in this.#legal ? cell : (covering ?? cell));
  }

  step(dx, dy) {
    const from = this.cells.get(this.cell);
    if (!from) return this.moveTo(this.game.corners[this.piece]?.[0] ?? null);
    const to = [...this.cells.values()].find(({ x, y }) => x === from.x + dx && y === from.y + dy);
    if (to) this.moveTo(to.cell);
  }

  /** Point out the cells that a refusal blames. */
  mark(cells) {
    $("marks").replaceChildren(...cells.map((cell) => circle(this.cells.get(cell).center, 0.16)));
  }

  #lay(orientation) {
    if (this.piece) this.#lying.set(this.piece, orientation);
    this.#cycleStart = orientation;
    this.#draw();
  }

  #draw() {
    for (const [piece, slot] of this.#slots) this.#drawSlot(piece, slot);
    const corners = this.game.corners[this.piece] ?? [];
    $("dots").replaceChildren(...corners.map((cell) => circle(this.cells.get(cell).center, 0.16, { "data-dot": cell })));
    this.#drawGhost();
  }

  #drawSlot(piece, slot) {
    const entry = this.game.hand.find((each) => each.piece === piece);
    slot.disabled = !entry?.fits;
    slot.setAttribute("aria-pressed", piece === this.piece);
    if (!entry) return slot.replaceChildren();
    const { width, height, outline } = this.shapes.get(piece)[this.#lying.get(piece)];
    const viewBox = `${width / 2 - 2.8} ${height / 2 - 2.8} 5.6 5.6`;
    slot.replaceChildren(svg("svg", { viewBox }, tiles(outline, { class: "blue" })));
  }

  #drawGhost() {
    const [shape, cell] = [this.#shape, this.cells.get(this.cell)];
    $("marks").replaceChildren();
    $("ghost").replaceChildren();
    if (shape && cell) {
      const shift = cell.center.map((value, axis) => value - shape.grips[cell.kind][axis]);
      const kind = this.move ? "legal" : this.isRefused ? "refused" : "waiting";
      $("ghost").append(tiles(shape.outline, { class: kind, transform: `translate(${shift})`, "data-at": cell.cell }));
    }
    this.onChange();
  }
}
