// The first screen: the ladder's tables, the way to free play, and the saves that were set aside.
// It is drawn before the saves have been checked, so it takes nothing in them for granted.

import { $, classes, face, html, icon, radio, stars } from "./elements.js";
import { download } from "./files.js";
import { confirmLoss, go, offerFocus, replaceGame, whenReady } from "./screens.js";
import { read, write } from "./storage.js";

const PLACES = ["1st", "2nd", "3rd", "4th"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const currentTable = () => $("tables").querySelector(".current");

/** The arrows move the focus over the tables and free play, past those that are closed. */
function moveFocus(event) {
  if (!(event.key in ARROWS) || event.altKey || event.metaKey || event.target.closest("#places")) return;
  event.preventDefault();
  const buttons = [...$("shelf").querySelectorAll("button")];
  const from = buttons.indexOf(event.target);
  if (from < 0) return currentTable().focus();
  const [dx, dy] = ARROWS[event.key];
  const step = dx + dy * getComputedStyle($("shelf")).gridTemplateColumns.split(" ").length;
  const ahead = step > 0 ? buttons.slice(from + step) : buttons.slice(0, Math.max(0, from + step + 1)).reverse();
  ahead.find(({ disabled }) => !disabled)?.focus();
}

export class Lobby {
  #drawn;
  #placedSeed; // that of the game whose order of play was last copied to the form

  constructor(setup, ladder, free) {
    Object.assign(this, { setup, ladder, free });
    for (const [rules, firsts] of new Map(setup.tables.map((table) => [table.rules, table.firsts]))) {
      const options = firsts.map((first, place) => radio(rules, first, place === 0, PLACES[place]));
      $("places").append(html("fieldset", {}, html("legend", {}, `At a table for ${firsts.length}, move`), ...options));
    }
    $("places").addEventListener("submit", (event) => {
      event.preventDefault();
      currentTable().click();
    });
    $("resume-free").addEventListener("click", () => whenReady(() => go("free")));
    $("new-free").addEventListener("click", () => go("new"));
    $("places").addEventListener("change", () => this.#drawTables());
    $("lobby").addEventListener("keydown", moveFocus);
  }

  async startTable(number) {
    this.#drawPlaces();
    if (await this.ladder.send("start", { table: number, first: this.#chosenFirst(number) })) go("ladder");
  }

  draw() {
    const { table, first, seed } = this.ladder.save?.game ?? {};
    const shown = JSON.stringify([this.#stars, table, first, seed, this.ladder.isRunning, this.#asideKeys()]);
    if (shown !== this.#drawn) {
      this.#drawn = shown;
      this.#drawPlaces();
      this.#drawTables();
      this.#drawAside();
    }
    $("resume-free").hidden = !this.free.isRunning;
    const label = `Continue ${this.free.state?.game?.about.title ?? "the free game"}`;
    if ($("resume-free").textContent !== label) $("resume-free").textContent = label;
    if (!$("places").contains(document.activeElement)) offerFocus(currentTable());
  }

  get #stars() {
    const stars = this.ladder.save?.progress?.stars;
    return this.setup.tables.map((_, index) => Number(stars?.[index]) || 0);
  }

  /** The table of the saved game, if there is one. */
  get #savedTable() {
    return this.setup.tables.find(({ number }) => number === this.ladder.save?.game?.table);
  }

  /** With another place in the order of play, the same table is another game. */
  #isRunning(number) {
    const { isRunning, save } = this.ladder;
    return isRunning && number === this.#savedTable?.number && this.#chosenFirst(number) === save.game.first;
  }

  #open(number) {
    if (this.#isRunning(number)) go("ladder");
    else replaceGame(this.ladder, "ladder", "Start a new game", () => this.startTable(number));
  }

  #chosenFirst(number) {
    return Number($("places").elements[this.setup.tables[number - 1].rules].value);
  }

  /** Each new game sets the choice for its size of table, which is then left to the player. */
  #drawPlaces() {
    const game = this.ladder.save?.game;
    if (!this.#savedTable || game.seed === this.#placedSeed) return;
    this.#placedSeed = game.seed;
    $("places").elements[this.#savedTable.rules].value = game.first;
  }

  #drawTables() {
    const earned = this.#stars;
    const isOpen = ({ opened_by }) => opened_by === null || earned[opened_by - 1] > 0;
    const current = ((this.ladder.isRunning && this.#savedTable) || this.setup.tables.findLast(isOpen)).number;
    const cards = this.setup.tables.map((table) => {
      const { number, opponents, opened_by } = table;
      const [open, won] = [isOpen(table), earned[number - 1]];
      const call = this.#isRunning(number) ? "Continue" : won ? "Play again" : "Play";
      return html(
        "button",
        {
          class: classes({ table: true, current: number === current }),
          "data-table": number,
          disabled: open ? undefined : "",
          onclick: () => whenReady(() => this.#open(number)),
        },
        html("span", { class: "number" }, `Table ${number}`),
        html("span", { class: "faces" }, ...opponents.map((opponent) => face(opponent.face, opponent.color))),
        html("span", { class: "names" }, opponents.map(({ name }) => name).join(", ")),
        stars(won),
        html("span", { class: "call" }, ...(open ? [call] : [icon("lock"), `Win table ${opened_by}`])),
      );
    });
    $("tables").replaceChildren(...cards);
    $("resume-ladder").textContent = `${this.#isRunning(current) ? "Continue" : "Play"} table ${current}`;
  }

  #asideKeys() {
    return [...this.ladder.slot.asideKeys, ...this.free.slot.asideKeys];
  }

  #drawAside() {
    const rows = this.#asideKeys().map((key) => {
      const place = this.free.slot.asideKeys.includes(key) ? "free" : "ladder";
      const restore = async () => {
        await this[place].restore(key);
        this.draw();
      };
      const remove = () => {
        write(key, null);
        this.draw();
      };
      const replace = () => replaceGame(this[place], place, "Restore the other", restore);
      return html(
        "li",
        {},
        html("p", {}, `A save of ${place === "free" ? "free play" : "the ladder"} was set aside.`),
        html("button", { onclick: () => whenReady(replace) }, "Restore"),
        html("button", { onclick: () => download(`${key}.json`, read(key)) }, "Download"),
        html(
          "button",
          { onclick: () => confirmLoss("Delete it for good?", ["Keep it"], ["Delete it", remove]) },
          "Delete",
        ),
      );
    });
    $("aside").replaceChildren(...rows);
  }
}
