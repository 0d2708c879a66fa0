// Mouse, keys and touch.

import { $ } from "./elements.js";

const DRAG_PIXELS = 8; // A finger that moves less has tapped.
const LIFT_PIXELS = 48; // A piece dragged from the tray rides above the finger, where it can be seen.

const cellAt = (x, y) => document.elementsFromPoint(x, y).find((element) => element.dataset.cell)?.dataset.cell ?? null;

const isOnGhost = (x, y) => document.elementsFromPoint(x, y).some((element) => $("ghost").contains(element));

/** `hand()` gives the current Hand, and `actions` has place, undo and hint. */
export function listen(hand, actions) {
  $("turn").addEventListener("click", () => hand().reorient("turned"));
  $("flip").addEventListener("click", () => hand().reorient("flipped"));
  for (const [name, action] of Object.entries(actions)) $(name).addEventListener("click", action);
  $("tray").addEventListener("click", ({ target }) => {
    const piece = target.closest("button:enabled")?.dataset.piece;
    if (piece === hand().piece) hand().cycle();
    else if (piece) hand().choose(piece);
  });
  listenToMouse(hand, actions);
  listenToKeys(hand, actions);
  listenToTouch(hand, actions);
}

function listenToMouse(hand, actions) {
  const on = (type, act) => $("board").addEventListener(type, (event) => event.pointerType === "mouse" && act(event));
  on("pointermove", ({ x, y }) => hand().moveTo(cellAt(x, y)));
  on("pointerdown", ({ x, y, button }) => {
    hand().moveTo(cellAt(x, y));
    if (button === 0) actions.place();
    if (button === 2) hand().reorient("turned");
  });
  $("board").addEventListener("contextmenu", (event) => event.preventDefault());
  // A clicked button would keep the focus, and with it the Enter that is meant to lay the piece.
  $("game").addEventListener("mousedown", (event) => event.preventDefault());
}

function listenToKeys(hand, actions) {
  const keys = {
    r: (event) => hand().reorient(event.shiftKey ? "turned_back" : "turned"),
    f: () => hand().reorient("flipped"),
    q: () => hand().chooseNext(-1),
    e: () => hand().chooseNext(1),
    arrowleft: () => hand().step(-1, 0),
    arrowright: () => hand().step(1, 0),
    arrowup: () => hand().step(0, 1),
    arrowdown: () => hand().step(0, -1),
    escape: () => hand().moveTo(null),
    enter: actions.place,
    u: actions.undo,
    h: actions.hint,
  };
  document.addEventListener("keydown", (event) => {
    const act = keys[event.key.toLowerCase()];
    if (!act || $("game").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" && event.target.closest("button")) return;
    event.preventDefault();
    $("board").focus();
    act(event);
  });
}

function listenToTouch(hand, actions) {
  let touch = null;
  const on = (target, type, act) =>
    target.addEventListener(type, (event) => event.pointerType !== "mouse" && event.isPrimary && act(event));

  on($("board"), "pointerdown", ({ x, y }) => {
    const onGhost = isOnGhost(x, y);
    const cell = cellAt(x, y);
    if (!onGhost && cell) hand().snapTo(cell);
    if (!hand().cell) return;
    // The piece keeps its distance from the finger, so it does not jump when the drag begins.
    const grip = $("cells").querySelector(`[data-cell="${hand().cell}"]`).getBoundingClientRect();
    touch = { x, y, onGhost, dx: grip.x + grip.width / 2 - x, dy: grip.y + grip.height / 2 - y };
  });
  on($("tray"), "pointerdown", ({ x, y, target }) => {
    const piece = target.closest("button:enabled")?.dataset.piece;
    if (piece) touch = { x, y, piece, dx: 0, dy: -LIFT_PIXELS };
  });
  on(document, "pointermove", ({ x, y }) => {
    if (!touch || (!touch.dragged && Math.hypot(x - touch.x, y - touch.y) < DRAG_PIXELS)) return;
    touch.dragged = true;
    const cell = cellAt(x + touch.dx, y + touch.dy);
    if (!cell) return;
    if (touch.piece && touch.piece !== hand().piece) hand().choose(touch.piece);
    hand().moveTo(cell);
  });
  on(document, "pointerup", () => {
    if (touch?.onGhost && !touch.dragged) actions.place();
    touch = null;
  });
  on(document, "pointercancel", () => (touch = null));
}
