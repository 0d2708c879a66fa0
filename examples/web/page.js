// Plays any preset, as seat 0 against a bot in each other seat.

import { load, StoppedError } from "./polyblok.js";

const ME = 0;
const $ = (id) => document.getElementById(id);
const say = (text) => ($("status").textContent = text);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
let polyblok, game, shapes, now, held, ghost, search;

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const paint = (polygons, color) => svg("g", { class: color }, ...polygons.map((points) => svg("polygon", { points })));

async function newGame() {
  if (polyblok) game?.close();
  game = undefined;
  endTurn();
  say("Loading…");
  polyblok ??= await load({ onProgress: (loaded, total) => ($("progress").value = loaded / total) });
  $("progress").hidden = true;
  for (const [id, names] of Object.entries(await polyblok.names()))
    if ($(id).length === 0) $(id).append(...names.map((name) => new Option(name, name, false, name === "sage")));
  const next = await polyblok.newGame($("rules").value);
  const { board, ...geometry } = await next.geometry();
  [game, shapes] = [next, geometry.shapes];
  const isStart = (cell) => board.starts.some((start) => start.cell === cell);
  $("board").setAttribute("viewBox", `0 0 ${board.width} ${board.height}`);
  $("cells").replaceChildren(...board.cells.map(({ cell, polygon }) => paint([polygon], isStart(cell) ? "start" : "")));
}

/** Draws the game, and lets the bots move until it is my turn. It gives up if another game has begun. */
async function advance(mine = game) {
  const [snapshot, events] = await Promise.all([mine.snapshot(ME), mine.events(ME)]);
  if (mine !== game) return;
  now = snapshot;
  say(`${now.prompt} ${now.seats.map(({ label }, seat) => `${label}: ${now.scores[seat]}`).join(", ")}`);
  $("pieces").replaceChildren(...now.pieces.map(({ polygons, owner }) => paint(polygons, owner)));
  $("log").replaceChildren(...events.reverse().map(({ text }) => make("li", { textContent: text })));
  const button = ({ action, label, description }) =>
    make("button", { textContent: label, title: description, onclick: () => play(action) });
  $("choices").replaceChildren(...now.choices.map(button));
  hold(Object.keys(now.corners).at(-1), 0);
  $("hurry").disabled = now.player === ME || now.player === null;
  if ($("hurry").disabled) return;
  search = new AbortController();
  const action = await mine.choose($("bots").value, { signal: search.signal });
  if (mine === game) await play(action);
}

async function play(action, mine = game) {
  endTurn();
  await mine.push(action);
  if (mine === game) await advance();
}

function endTurn() {
  held = undefined;
  $("hurry").disabled = true;
  for (const id of ["choices", "ghost"]) $(id).replaceChildren();
  for (const button of $("hand").children) button.disabled = true;
}

function hold(piece, orientation) {
  [held, ghost] = [piece && { piece, orientation }, undefined];
  $("ghost").replaceChildren();
  const names = piece ? Object.keys(now.corners) : (now.hands[now.next_color] ?? []).map((each) => each.piece);
  const buttons = names.map((name) => {
    const { polygons, width, height } = shapes[name][name === piece ? orientation : 0];
    const viewBox = `${width / 2 - 2.5} ${height / 2 - 2.5} 5 5`;
    const button = make("button", { title: name, ariaPressed: name === piece, onclick: () => hold(name, 0) });
    button.append(svg("svg", { viewBox }, paint(polygons, piece ? now.placing : now.next_color)));
    return Object.assign(button, { disabled: !piece });
  });
  $("hand").replaceChildren(...buttons);
}

/** Shows the held piece under the pointer. A click where it is already shown plays it, so a finger taps twice. */
async function point({ type, clientX, clientY }, mine = held) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform($("board").getScreenCTM().inverse());
  const cell = mine && (await game.cellAt(x, y));
  const placement = cell && mine === held && (await game.placement(mine.piece, mine.orientation, cell));
  if (!placement || mine !== held) return;
  if (type === "click" && cell === ghost?.cell)
    return placement.legal ? play(placement.move) : say(placement.refusal.rule);
  ghost = placement;
  $("ghost").replaceChildren(paint(ghost.polygons, ghost.legal ? ghost.color : "refused"));
}

$("board").onclick = point;
$("board").onpointermove = (event) => event.pointerType === "mouse" && point(event);
for (const how of ["turned", "flipped"])
  $(how).onclick = () => held && hold(held.piece, shapes[held.piece][held.orientation][how]);
$("hurry").onclick = () => search.abort();
$("new").onclick = async () => {
  $("new").disabled = true;
  await newGame().finally(() => ($("new").disabled = false));
  await advance();
};
window.onunhandledrejection = ({ reason }) => {
  if (reason instanceof StoppedError) polyblok = undefined;
  say(`${reason.message}. Press "New game" to try again.`);
};
$("new").click();
