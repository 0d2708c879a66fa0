// Free play's form: the rules, the player's seat and the opponents.

import { emptyBoard } from "./board.js";
import { request } from "./connection.js";
import { $, html, listItems, radio, swatch } from "./elements.js";
import { base64Of, offerToOpen } from "./files.js";
import { go, offerFocus, replaceGame, whenReady } from "./screens.js";

const DEFAULT_OPPONENT = "builder";

function summarize(text, kind = "") {
  $("summary").textContent = text;
  $("summary").className = kind;
}

export class LineupScreen {
  #seat = 0;
  #bots = []; // by seat, also for the one that the player has taken
  #isDrawn = false;
  #preset; // the rules that are drawn, as the server describes them
  #loaded; // the data of the last rules file
  #loadedOption = new Option();

  constructor(setup, session, geometry) {
    Object.assign(this, { setup, session, geometry });
    $("rules").append(...setup.presets.map(({ name, title }) => new Option(title, name)));
    $("rules").addEventListener("change", () => this.#drawPreset());
    $("changes").addEventListener("change", () => this.#drawPreset());
    offerToOpen($("load-rules"), (file) => this.#load(file));
    $("lineup-form").addEventListener("submit", (event) => {
      event.preventDefault();
      whenReady(async () => {
        if (!this.#isChosen(this.#preset?.name)) await this.#drawPreset();
        if (this.#isChosen(this.#preset?.name)) replaceGame(session, "free", "Start a new game", () => this.#start());
      });
    });
  }

  draw() {
    if (!this.#isDrawn) {
      this.#isDrawn = true;
      this.#copyLastGame();
      this.#drawPreset();
    }
    offerFocus($("start"));
  }

  /** The form begins with the last game's choices, which may not have been checked yet. */
  #copyLastGame() {
    const { rules, seat, opponents } = this.session.save ?? {};
    if (!rules || !Array.isArray(opponents) || !Number.isInteger(seat) || seat < 0) return;
    this.#seat = seat;
    this.#bots = opponents.toSpliced(seat, 0, DEFAULT_OPPONENT);
    if (typeof rules !== "string") return this.#chooseLoaded(rules);
    const [preset, ...changes] = (this.session.state?.game.rules ?? rules).split(":");
    if (this.setup.presets.some(({ name }) => name === preset)) $("rules").value = preset;
    $("changes").value = changes.join(":");
  }

  /** A name, or the data of a rules file. */
  get #rules() {
    if (this.#loadedOption.selected) return this.#loaded;
    return [$("rules").value, $("changes").value.trim()].filter(Boolean).join(":");
  }

  #isChosen(rules) {
    return JSON.stringify(rules) === JSON.stringify(this.#rules);
  }

  get #opponents() {
    return this.#bots.slice(0, this.#preset.seats.length).toSpliced(this.#seat, 1);
  }

  async #load(file) {
    try {
      summarize(`Reading ${file.name}…`);
      const fields = { name: file.name, contents: await base64Of(file) };
      this.#chooseLoaded((await request("free/rules", fields)).rules);
      this.#drawPreset();
    } catch (error) {
      summarize(error.message, "refused");
    }
  }

  #chooseLoaded(rules) {
    this.#loaded = rules;
    this.#loadedOption.textContent = `${rules.name} (from a file)`;
    $("rules").append(this.#loadedOption);
    this.#loadedOption.selected = true;
  }

  async #drawPreset() {
    const rules = this.#rules;
    const listed = this.setup.presets.find(({ name }) => name === rules);
    $("changes").hidden = this.#loadedOption.selected;
    if (listed) this.#drawSeats(listed);
    try {
      const { board, about } = await this.geometry(rules);
      if (!this.#isChosen(rules)) return;
      if (!listed) this.#drawSeats(about);
      emptyBoard($("preview"), board);
    } catch (refusal) {
      if (this.#isChosen(rules)) summarize(refusal.message, "refused");
    }
  }

  #drawSeats(preset) {
    this.#preset = preset;
    if (this.#seat >= preset.seats.length) this.#seat = 0;
    summarize(`${preset.summary}.`);
    $("lineup-rules").replaceChildren(...listItems(preset.sentences));
    $("seats").replaceChildren(...preset.seats.map((colors, seat) => this.#row(colors, seat)));
    this.#markSeat();
  }

  #row(colors, seat) {
    const options = Object.entries(this.setup.opponents).map(([bot, title]) => new Option(title, bot));
    const select = html("select", { "aria-label": `Who plays ${colors.join(" and ")}` }, ...options);
    if (!Object.hasOwn(this.setup.opponents, this.#bots[seat])) this.#bots[seat] = DEFAULT_OPPONENT;
    select.value = this.#bots[seat];
    select.addEventListener("change", () => {
      this.#bots[seat] = select.value;
      this.#markSeat();
    });
    const you = radio("seat", seat, seat === this.#seat, "Sit here");
    you.addEventListener("change", () => {
      this.#seat = seat;
      this.#markSeat();
    });
    return html("li", {}, html("span", { class: "colors" }, ...colors.map(swatch)), you, select, html("small"));
  }

  #markSeat() {
    const { seats, sides } = this.#preset;
    [...$("seats").children].forEach((row, seat) => {
      const isPartner = sides[this.#seat].includes(seats[seat][0]);
      row.querySelector("select").hidden = seat === this.#seat;
      row.lastChild.textContent = seat === this.#seat ? "You" : isPartner ? "Partner" : "";
    });
    $("slow").hidden = !this.#opponents.some((bot) => this.setup.slow_opponents.includes(bot));
  }

  async #start() {
    const lineup = { rules: this.#preset.name, seat: this.#seat, opponents: this.#opponents };
    if (await this.session.send("start", { lineup })) go("free");
  }
}
