// Joins the two sessions to the screens.

import { loadSetup, request, retryNow } from "./connection.js";
import { $ } from "./elements.js";
import { offerGiant } from "./giant.js";
import { LineupScreen } from "./lineup.js";
import { Lobby } from "./lobby.js";
import { GameScreen } from "./play.js";
import { ignoreRepeats } from "./presses.js";
import { followAddress, go, place, setReady, showScreen } from "./screens.js";
import { Session } from "./session.js";
import { offerTransfer } from "./transfer.js";

// A script that fails to load keeps this one from running. A style sheet does not.
for (const link of document.querySelectorAll("link[rel=stylesheet]")) {
  if (!link.sheet?.cssRules.length) throw new Error(`${link.href} has not loaded`);
}
$("unloaded").hidden = true;

ignoreRepeats();
offerGiant();
$("retry").addEventListener("click", retryNow);
addEventListener("online", retryNow);

const setup = await loadSetup();
const geometries = new Map();
for (const [name, board] of Object.entries(setup.boards ?? {})) {
  geometries.set(JSON.stringify(name), { board, shapes: setup.shapes[name] });
}

/** `rules` is a name, or the data of a rules file. */
function geometry(rules) {
  const key = JSON.stringify(rules);
  if (!geometries.has(key)) geometries.set(key, request("free/geometry", { rules }));
  return geometries.get(key);
}

const page = { geometry, draw, pause: (game) => gameScreen.pause(game) };
const ladder = new Session("polyblok-cover", "", page);
const free = new Session("polyblok-cover-free", "free/", page);
const sessions = new Map(Object.entries({ ladder, free }));

const lobby = new Lobby(setup, ladder, free);
const lineupScreen = new LineupScreen(setup, free, geometry);
const gameScreen = new GameScreen(setup, (table) => lobby.startTable(table));
offerTransfer(sessions);

function draw() {
  document.body.setAttribute("aria-busy", ladder.busy || free.busy);
  const isReady = Boolean(ladder.state && free.state);
  const session = sessions.get(place());
  if (session && !isReady) {
    showScreen(null);
  } else if (session && !session.state.game) {
    go("");
  } else if (session) {
    showScreen("game");
    gameScreen.draw(session);
  } else if (place() === "new") {
    showScreen("lineup");
    lineupScreen.draw();
  } else {
    showScreen("lobby");
    lobby.draw();
  }
  setReady(isReady);
}

/** Only the game on the screen goes on, and only in the tab that is in use. */
function resume(isInUse = true) {
  for (const [name, session] of sessions) session.setPlaying(isInUse && name === place());
  draw();
}

followAddress(resume);
addEventListener("focus", () => resume());
addEventListener("visibilitychange", () => document.hidden || resume());
addEventListener("storage", () => resume(document.hasFocus()));
resume();
