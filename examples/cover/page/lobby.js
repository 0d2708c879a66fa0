// The first screen: the ladder's tables, the way to free play, and the saves that were set aside.

import { $, classes, face, html, icon, radio, stars } from "./elements.js";
import { confirmLoss, go, offerFocus } from "./screens.js";
import { read, write } from "./storage.js";

const PLACES = ["1st", "2nd", "3rd", "4th"];

/** Do something that replaces a session's game, but ask first if the player has moved in it and it is not over. */
export function replaceGame(session, place, label, replace) {
  if (!session.isRunning || !session.state.game.can_undo) return replace();
  const table = session.state.save.game?.table;
  const question = `Your ${table ? `game at table ${table}` : "free game"} is not finished.`;
  confirmLoss(question, ["Continue it", () => go(place)], [label, replace]);
}

export class Lobby {
  #drawn = [];

  constructor(setup, ladder, free) {
    Object.assign(this, { setup, ladder, free });
    $("resume-free").addEventListener("click", () => go("free"));
    $("new-free").addEventListener("click", () => go("new"));
  }

  async startTable(number) {
    this.#drawPlaces();
    const first = Number($("places").elements[this.setup.tables[number - 1].rules].value);
    if (await this.ladder.send("start", { table: number, first })) go("ladder");
  }

  draw() {
    const shown = [this.ladder.state, this.free.state, this.#asideKeys().join()];
    if (shown.some((part, index) => part !== this.#drawn[index])) {
      this.#drawn = shown;
      this.#drawPlaces();
      this.#drawTables();
      this.#drawAside();
      const preset = this.setup.presets.find(({ name }) => name === this.free.state.game?.rules);
      $("resume-free").hidden = !this.free.isRunning;
      $("resume-free").textContent = `Continue ${preset?.title}`;
    }
    offerFocus($("tables").querySelector(".current"));
  }

  /** One choice for each size of table, made once and then left to the player. */
  #drawPlaces() {
    if ($("places").firstChild) return;
    const { game } = this.ladder.state.save;
    const kinds = new Map(this.setup.tables.map(({ rules, firsts }) => [rules, firsts]));
    for (const [rules, firsts] of kinds) {
      const chosen = this.ladder.state.game?.rules === rules ? game.first : 0;
      const options = firsts.map((first, place) => radio(rules, first, first === chosen, PLACES[place]));
      $("places").append(html("fieldset", {}, html("legend", {}, `At a table for ${firsts.length}, move`), ...options));
    }
  }

  #drawTables() {
    const { progress, save } = this.ladder.state;
    const running = this.ladder.isRunning ? save.game.table : null;
    const current = running ?? progress.findLastIndex(({ open }) => open) + 1;
    const cards = this.setup.tables.map(({ number, opponents }) => {
      const { open, stars: won } = progress[number - 1];
      const call = number === running ? "Continue" : won ? "Play again" : "Play";
      const start = () => replaceGame(this.ladder, "ladder", "Start a new game", () => this.startTable(number));
      return html(
        "button",
        {
          class: classes({ table: true, current: number === current }),
          "data-table": number,
          disabled: open ? undefined : "",
          onclick: number === running ? () => go("ladder") : start,
        },
        html("span", { class: "number" }, `Table ${number}`),
        html("span", { class: "faces" }, ...opponents.map((opponent) => face(opponent.face, opponent.color))),
        html("span", { class: "names" }, opponents.map(({ name }) => name).join(", ")),
        stars(won),
        html("span", { class: "call" }, ...(open ? [call] : [icon("lock"), `Win table ${number - 1}`])),
      );
    });
    $("tables").replaceChildren(...cards);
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
      const file = URL.createObjectURL(new Blob([read(key)], { type: "application/json" }));
      return html(
        "li",
        {},
        html("p", {}, `A save of ${place === "free" ? "free play" : "the ladder"} was set aside.`),
        html("button", { onclick: () => replaceGame(this[place], place, "Restore the other", restore) }, "Restore"),
        html("a", { href: file, download: `${key}.json` }, "Download"),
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
