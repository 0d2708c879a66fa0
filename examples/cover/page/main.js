// The course of play: sends each decision to the server, and shows what comes back.

import { $, path, toast } from "./elements.js";
import { Hand } from "./hand.js";
import { listen } from "./input.js";
import { drawLobby } from "./lobby.js";
import { Refusal, SAVE_KEY, request, restore, store } from "./server.js";
import { drawEmptyBoard, drawGame, newlyOut, prompt } from "./table.js";

let setup; // the tables, boards and shapes
let state; // the server's last answer: the save, the progress and the game
let hand;
let latest = 0; // the number of the newest request; the answers to older ones are dropped
let busy = false;
let asking = false;

const table = () => setup.tables[state.save.game.table - 1];
const running = () => (state.game && !state.game.winners ? table().number : null);

/** Show an answer, and then fetch the bots' moves one by one until it is the player's turn. */
async function follow(ask, { watching = false } = {}) {
  const number = ++latest;
  setBusy(true);
  $("trouble").hidden = true;
  try {
    let answer = await ask();
    while (number === latest) {
      if (!watching && !store(JSON.stringify(answer.save)) && !state) toast("This browser will not keep your stars.", 8);
      show(answer);
      if (watching || !answer.game?.player) break;
      const landing = $("pieces").getAnimations({ subtree: true }).map((animation) => animation.finished);
      [answer] = await Promise.all([request("reply", { save: answer.save }), Promise.allSettled(landing)]);
    }
  } catch (error) {
    if (number !== latest) return;
    const cause = error instanceof Refusal ? `That did not work: ${error.message}.` : "The server does not answer.";
    $("trouble").firstChild.textContent = cause;
    $("trouble").hidden = false;
  }
  if (number === latest) setBusy(false);
}

const send = (name, fields) => follow(() => request(name, { save: state.save, ...fields }));

async function load() {
  setup ??= await request("setup");
  return restore();
}

function show(answer) {
  const before = state;
  state = answer;
  if (answer.notice) toast(answer.notice, 10);
  drawLobby(setup.tables, state.progress, running(), sitDown);
  if (!state.game) return showScreen("lobby");

  if (before?.save.game?.seed !== state.save.game.seed) {
    drawEmptyBoard(setup.boards[table().rules]);
    hand = new Hand(setup.boards[table().rules], setup.shapes[table().rules], showVerdict);
    $("first").elements[Math.min(state.save.game.first, 1)].checked = true;
    showScreen("game");
  } else {
    const news = newlyOut(table(), before.game, state.game);
    if (news) toast(news);
  }
  drawGame(table(), state.game, state.save.game.helped, table().number < setup.tables.length);
  hand.update(state.game);
  // The outline stays when the ghost goes off after the pointer.
  $("advice").replaceChildren(path(answer.hint?.outline ?? []));
  if (answer.hint) {
    hand.choose(answer.hint.piece, answer.hint.orientation);
    hand.moveTo(answer.hint.cell);
  }
}

function showScreen(name) {
  for (const screen of ["lobby", "game"]) $(screen).hidden = screen !== name;
}

function setBusy(value) {
  busy = value;
  document.body.setAttribute("aria-busy", value);
  if (state?.game) showButtons();
}

function showButtons() {
  $("undo").disabled = !state.game.can_undo;
  $("hint").disabled = busy || state.game.player !== 0;
  $("place").disabled = busy || !hand.move;
  $("turn").disabled = $("flip").disabled = !hand.piece;
}

/** The ghost has its color already. Only the reason for a refusal needs the server, one question at a time. */
async function showVerdict() {
  showButtons();
  if (!hand.isRefused) {
    const isHint = hand.move && hand.move === state.hint?.move;
    return say(isHint ? "Try this. A win with a hint is one star." : prompt(table(), state.game));
  }
  if (asking) return;
  const question = () => ({ save: state.save, piece: hand.piece, orientation: hand.orientation, cell: hand.cell });
  const asked = question();
  asking = true;
  const answer = await request("why", asked).catch(() => null);
  asking = false;
  if (!state.game) return;
  if (JSON.stringify(asked) !== JSON.stringify(question())) return showVerdict();
  say(answer?.refusal.rule ?? "The piece cannot go there.", "refused");
  hand.mark(answer?.refusal.cells ?? []);
}

function say(text, kind = "") {
  if ($("message").textContent !== text) $("message").textContent = text;
  $("message").className = kind;
}

function start(number) {
  send("start", { table: number, first: Number($("first").querySelector(":checked").value) });
}

function sitDown(number) {
  if (!running() || !state.game.can_undo) return start(number);
  $("running").textContent = `Your game at table ${running()} is not finished.`;
  $("abandon").onsubmit = ({ submitter }) => (submitter.value === "new" ? start(number) : showScreen("game"));
  $("abandon").showModal();
}

listen(() => hand, {
  place() {
    if (busy || !hand.move) return;
    const move = hand.move;
    follow(async () => {
      const answer = await request("move", { save: state.save, move });
      if (hand.move === move) hand.moveTo(null);
      return answer;
    });
  },
  undo: () => state.game.can_undo && send("undo"),
  hint: () => !$("hint").disabled && send("hint"),
});
$("back").addEventListener("click", () => showScreen("lobby"));
$("again").addEventListener("click", () => start(table().number));
$("next").addEventListener("click", () => start(table().number + 1));
$("retry").addEventListener("click", () => follow(load));

// A second tab keeps up with the one in use, or it would later overwrite the save with an older one.
addEventListener("storage", ({ key }) => key === SAVE_KEY && follow(load, { watching: true }));
addEventListener("focus", () => !busy && state?.game?.player && send("view"));

follow(load);
