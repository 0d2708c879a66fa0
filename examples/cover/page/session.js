// One save, the ladder's or free play's. Its requests go one at a time, each with the save that the last returned.

import { Refusal, request } from "./connection.js";
import { notify } from "./screens.js";
import { parsed, read, Slot, write } from "./storage.js";

export class Session {
  /** The server's last answer: the `save`, the `game` if there is one, and the ladder's `progress`. */
  state = null;
  /** The board and the shapes of that game. */
  geometry = null;
  /** Whether the bots may move. */
  playing = false;
  busy = false;

  #page;
  #prefix;
  #orders = []; // what the player has asked for; the first is on its way
  #earned = []; // the best progress that this tab has seen, if any
  #botsTurn = new AbortController();
  #hasWarned = false;

  /**
   * `page` has `geometry(rules)`, which fetches one; `draw()`, for every change; and `pause(game)`, which resolves
   * when the player has had time to see a position.
   */
  constructor(key, prefix, page) {
    this.slot = new Slot(key);
    this.#prefix = prefix;
    this.#page = page;
  }

  /** Whether a game is unfinished. */
  get isRunning() {
    return Boolean(this.state?.game) && !this.state.game.winners;
  }

  isSending(name) {
    return this.#orders.some((order) => order.name === name);
  }

  /** Make a request after those before it, unless one like it is waiting. Resolves with whether it took effect. */
  async send(name, fields) {
    if (this.isSending(name)) return false;
    return new Promise((settle) => {
      this.#orders.push({ name, fields, settle });
      this.#botsTurn.abort();
      this.#page.draw();
      this.run();
    });
  }

  /** A request that changes nothing. */
  ask(name, fields, signal) {
    return request(this.#prefix + name, { save: this.state?.save, ...fields }, signal);
  }

  /** Make a save that was set aside the current one again, if the server takes it now. */
  async restore(key) {
    if (await this.send("view", { save: parsed(read(key)), earned: this.#earned })) write(key, null);
  }

  setPlaying(playing) {
    this.playing = playing;
    if (!playing || this.slot.isStale) this.#botsTurn.abort();
    this.run();
  }

  /** Do whatever is due: catch up with the storage, then send the player's requests, then let the bots move. */
  async run() {
    if (this.busy) return;
    for (let step = this.#next(); step; step = this.#next()) {
      this.busy = true;
      this.#page.draw();
      await step.call(this);
    }
    this.busy = false;
    this.#page.draw();
  }

  #next() {
    if (!this.state || this.slot.isStale) return this.#catchUp;
    if (this.#orders.length) return this.#sendOrder;
    const { game } = this.state;
    return this.playing && this.isRunning && game.player !== game.seat ? this.#fetchReply : null;
  }

  async #catchUp() {
    // The player asked for these with another position in view.
    if (this.#dropOrders()) notify("Your game went on in another tab.");
    const text = this.slot.load();
    const save = parsed(text);
    // A damaged game does not cost the stars.
    const parts = [{ save }, { earned: [...this.#earned, save?.progress] }, {}];
    for (const part of parts) {
      try {
        return await this.#accept(await this.ask("view", { save: null, earned: this.#earned, ...part }));
      } catch (refusal) {
        if (!(refusal instanceof Refusal) || part === parts.at(-1)) throw refusal;
        if (part !== parts[0]) continue;
        this.slot.setAside(text);
        notify(`Your save could not be read, and was set aside (${refusal.message}).`);
      }
    }
  }

  async #sendOrder() {
    const { name, fields } = this.#orders[0];
    try {
      if (await this.#accept(await this.ask(name, fields))) this.#orders.shift().settle(true);
    } catch (error) {
      this.#giveUp(error);
      this.#dropOrders();
    }
  }

  async #fetchReply() {
    this.#botsTurn = new AbortController();
    const { signal } = this.#botsTurn;
    const interrupted = new Promise((resolve) => signal.addEventListener("abort", resolve));
    try {
      const seen = Promise.race([this.#page.pause(this.state.game), interrupted]);
      const [answer] = await Promise.all([this.ask("reply", {}, signal), seen]);
      if (!signal.aborted) await this.#accept(answer);
    } catch (error) {
      if (signal.aborted) return;
      this.#giveUp(error);
      this.playing = false;
    }
  }

  /** Store an answer and make it the state. If another tab wrote meanwhile, keep only its stars, and return false. */
  async #accept(answer) {
    if (answer.save?.progress) this.#earned = [answer.save.progress];
    const geometry = answer.game && (await this.#page.geometry(answer.game.rules));
    if (this.slot.isStale) return false;
    if (!this.slot.store(answer.save) && !this.#hasWarned) {
      this.#hasWarned = true;
      notify("This browser will not keep your game or your stars.");
    }
    this.state = answer;
    this.geometry = geometry;
    return true;
  }

  #giveUp(error) {
    if (!(error instanceof Refusal)) throw error;
    notify(`That did not work: ${error.message}.`);
  }

  #dropOrders() {
    const dropped = this.#orders.splice(0);
    for (const { settle } of dropped) settle(false);
    return dropped.length > 0;
  }
}
