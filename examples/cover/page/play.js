// The game's screen: draws a session's state, and sends it the player's decisions.

import { drawPieces, drawSent, emptyBoard } from "./board.js";
import { drawCards, markSentCard, rivalsCard } from "./cards.js";
import { $, html, path } from "./elements.js";
import { Hand } from "./hand.js";
import { listenToKeys, listenToMouse } from "./input.js";
import { downloadGame, drawMenu, drawRules } from "./menu.js";
import { Picker } from "./picker.js";
import { outdatePress, press } from "./presses.js";
import { confirmLoss, go, offerFocus, place, replaceGame } from "./screens.js";
import { drawStandings } from "./standings.js";
import { listenToTouch } from "./touch.js";
import { news, situation, withoutCodes } from "./wording.js";

const CARD_MS = 2800; // to read a rival's card
const NEWS_MS = 1300; // to see the piece that it lifts, or the color that it declares
const TURN_MS = 600; // between a piece and the next player's card

export class GameScreen {
  /** Whether a finger was used last. It gets no ghost unasked, since a tap on one lays it. */
  usesTouch = matchMedia("(pointer: coarse)").matches;
  hand;
  /** Ends the pause after a decision early. */
  endPause = () => {};
  #picker = new Picker(() => this.#drawVerdict());
  #session;
  #state; // the one that is drawn
  #sentMove; // likewise
  #gameId;
  #table;
  #isAsking = false;

  constructor(setup, startTable) {
    Object.assign(this, { setup, startTable });
    const buttons = {
      turn: () => this.hand.reorient("turned"),
      flip: () => this.hand.reorient("flipped"),
      place: () => this.place(),
      pass: () => this.#confirm("Pass, and lay no piece in this turn?", "Pass", () => this.#play(this.#passing.action)),
      undo: () => this.#session.send("undo"),
      hint: () => this.#session.askForHint(),
      resign: () => this.#confirm("Resign, and lose this game?", "Resign", () => this.#session.send("resign")),
      restart: () => replaceGame(this.#session, place(), "Start a new game", () => this.#restart()),
      again: () => this.#restart(),
      next: () => startTable(this.#table.next.number),
      other: () => go("new"),
      spotlight: () => this.endPause(),
      "open-menu": () => this.#openMenu(),
      "open-discards": () => this.#openMenu(),
      "open-tally": () => this.#openMenu(),
      "download-json": () => downloadGame(this.#session, "json"),
      "download-blksgf": () => downloadGame(this.#session, "blksgf"),
    };
    for (const [id, action] of Object.entries(buttons)) $(id).addEventListener("click", action);
    for (const dialog of [$("menu"), $("confirm")]) {
      dialog.addEventListener("close", () => !$("game").hidden && this.focusTarget.focus());
    }
    listenToTouch(this);
    listenToMouse(this);
    listenToKeys(this);
  }

  /** What the pointer and the arrows move. */
  get cursor() {
    return this.#picker.isActive ? this.#picker : this.hand;
  }

  /** The element on which Enter goes on with the game. */
  get focusTarget() {
    if (this.#game.winners) return $("next").hidden ? $("again") : $("next");
    return $("cards").querySelector(".hinted") ?? $("cards").querySelector("button") ?? $("board");
  }

  get #game() {
    return this.#state.game;
  }

  get #passing() {
    return this.#game.placing ? this.#game.choices[0] : undefined;
  }

  place() {
    if (this.cursor.move) this.#play(this.cursor.move);
  }

  /** Resolves when the player has had time to see what the last decision did. */
  pause(game) {
    const landing = $("pieces")
      .getAnimations({ subtree: true })
      .map(({ finished }) => finished);
    if (!game.cards) return Promise.allSettled(landing);
    return new Promise((resolve) => {
      this.endPause = resolve;
      setTimeout(resolve, rivalsCard(game) ? CARD_MS : news(game).length ? NEWS_MS : TURN_MS);
    });
  }

  draw(session) {
    this.#session = session;
    if (session.state !== this.#state) this.#drawState();
    if (session.sentMove !== this.#sentMove) this.#drawSent();
    this.#drawButtons();
    offerFocus(this.focusTarget);
  }

  #play(move) {
    if (!this.#session.busy && !press.isRepeat && !press.isOutdated) this.#session.send("move", { move });
  }

  #confirm(question, label, act) {
    confirmLoss(question, ["Play on"], [label, act], this.#session);
  }

  #openMenu() {
    drawMenu(this.#game);
    $("menu").showModal();
  }

  #restart() {
    if (this.#table) return this.startTable(this.#table.number);
    const { rules, seat, opponents } = this.#state.save;
    this.#session.send("start", { lineup: { rules, seat, opponents } });
  }

  #drawState() {
    const { state, geometry } = this.#session;
    const { game, save, hint } = state;
    const { tables, presets } = this.setup;
    const saved = save.game ?? save;
    this.#state = state;
    this.#table = saved.table && { ...tables[saved.table - 1], next: tables[saved.table] };
    outdatePress();

    const gameId = JSON.stringify([game.rules, saved.table, saved.seed]);
    if (gameId !== this.#gameId) {
      this.#gameId = gameId;
      const preset = game.about ?? presets.find(({ name }) => name === game.rules);
      const title = this.#table ? `Table ${saved.table}` : preset.title;
      $("heading").replaceChildren(title, preset.scoring && html("small", {}, preset.scoring));
      drawRules(title, preset);
      $("pass").hidden = !preset.passing;
      $("flip").hidden = !preset.flips;
      $("resign").hidden = Boolean(this.#table);
      emptyBoard($("board"), geometry.board);
      $("pieces").replaceChildren();
      this.hand = new Hand(geometry, () => this.#drawVerdict());
    }
    $("game").classList.toggle("help-costs", Boolean(this.#table) && !game.helped && !game.winners);
    drawPieces(game);
    drawStandings(game, this.#table);
    drawCards(game, hint, (action) => this.#play(action));
    if ($("menu").open) drawMenu(game);
    this.#picker.update(game);
    this.hand.update(game);
    if (this.#picker.isActive) this.hand.moveTo(null);
    this.#drawHint(hint);
    if (!this.usesTouch) this.cursor.reveal();
  }

  #drawSent() {
    this.#sentMove = this.#session.sentMove;
    $("game").classList.toggle("sending", this.#sentMove !== undefined);
    drawSent(this.#session.geometry.board, this.#sentMove, this.#game.next_color);
    markSentCard(this.#sentMove);
    this.#drawVerdict();
  }

  #drawHint(hint) {
    // The outline stays when the ghost goes off after the pointer.
    $("advice").replaceChildren(path(hint?.outline ?? []));
    if (hint?.piece) {
      this.hand.choose(hint.piece, hint.orientation);
      this.hand.moveTo(hint.cell);
    } else if (hint && this.#picker.isActive) {
      this.#picker.choose(hint.move);
    }
  }

  #drawButtons() {
    const [game, session] = [this.#game, this.#session];
    const mayDecide = !session.busy && game.player === game.seat;
    $("undo").disabled = !game.can_undo && !session.isSending("move");
    $("hint").disabled = !session.isRunning || game.resigned.includes(game.seat);
    $("hint").classList.toggle("waiting", session.wantsHint || session.isSending("hint"));
    $("pass").disabled = !mayDecide || !this.#passing;
    $("place").disabled = !mayDecide || !this.cursor.move;
    $("place-label").textContent = this.#picker.isActive ? "Lift" : "Place";
    $("turn").disabled = $("flip").disabled = !this.hand.piece || !session.isRunning;
    $("resign").disabled = !session.isRunning || game.resigned.includes(game.seat);
  }

  /** The ghost has its look already. Only the reason for a refusal needs the server, one question at a time. */
  async #drawVerdict() {
    this.#drawButtons();
    if (this.#sentMove) return say("Sending your move…");
    if (!this.hand.isRefused) {
      const { hint } = this.#state;
      const isHinted = hint && (hint.move === this.cursor.move || $("cards").querySelector(".hinted"));
      return say(isHinted ? `Try this.${this.#table ? " A win with a hint is one star." : ""}` : situation(this.#game));
    }
    if (this.#isAsking) return;
    const question = () => {
      const { piece, orientation, cell } = this.hand;
      return { save: this.#state.save, piece, orientation, cell };
    };
    const asked = question();
    this.#isAsking = true;
    const answer = await this.#session.ask("why", asked).catch(() => null);
    this.#isAsking = false;
    if (this.#sentMove || JSON.stringify(asked) !== JSON.stringify(question())) return this.#drawVerdict();
    say(withoutCodes(this.#game, answer?.refusal.rule ?? "The piece cannot go there."), "refused");
    this.hand.mark(answer?.refusal.cells ?? []);
  }
}

function say(text, kind = "") {
  if ($("message").textContent !== text) $("message").textContent = text;
  $("message").className = kind;
}
