// One save, the ladder's or free play's. Its requests go one at a time, each with the save that the last returned.

import { Refusal, request } from "./connection.js";
import { notify, withdrawQuestion } from "./screens.js";
import { parsed, read, Slot, write } from "./storage.js";

const seedOf = (save) => (save?.game ?? save)?.seed;

export class Session {
  /** The server's last answer: the `save`, the `game` and its `hint` if there are any, and the ladder's `progress`. */
  state = null;
  /** The board and the shapes of that game. */
  geometry = null;
  /** Whether the bots may move. */
  playing = false;
  busy = false;
  /** Whether a hint is to be fetched as soon as it is the player's turn. */
  wantsHint = false;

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

  /** Before the first answer this is whatever is stored, unchecked. */
  get save() {
    return this.state ? this.state.save : parsed(read(this.slot.key));
  }

  /** Whether a game is unfinished. */
  get isRunning() {
    if (this.state) return Boolean(this.state.game) && !this.state.game.winners;
    const seed = seedOf(this.save);
    return seed !== undefined && seed !== this.slot.finishedSeed;
  }

  /** Whether a game is unfinished, and the player has moved in it. */
  get isUnderway() {
    return this.isRunning && this.state.game.can_undo;
  }

  /** The player's decision that the server has yet to answer, if any. */
  get sentMove() {
    return this.#orders.find(({ name }) => name === "move")?.fields?.move;
  }

  isSending(name) {
    return this.#orders.some((order) => order.name === name);
  }

  /** Make a request after those before it, unless one like it is waiting. Resolves with whether it took effect. */
  async send(name, fields) {
    if (this.isSending(name)) return false;
    return new Promise((settle) => {
      this.#setOrders([...this.#orders, { name, fields, settle }]);
      this.wantsHint = false;
      this.#botsTurn.abort();
      this.#page.draw();
      this.run();
    });
  }

  askForHint() {
    this.wantsHint = true;
    this.#page.draw();
    this.run();
  }

  /** A request that changes nothing. */
  ask(name, fields, signal) {
    return request(this.#prefix + name, { save: this.state?.save, ...fields }, signal);
  }

  /** Add another save's stars, and perhaps take its game. Resolves as `send` does. */
  take(save, withGame = true) {
    return this.send("view", withGame ? { save, earned: this.#earned } : { earned: [save.progress] });
  }

  /** Make a save that was set aside the current one again, if the server takes it now. */
  async restore(key) {
    if (await this.take(parsed(read(key)))) write(key, null);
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
    this.wantsHint &&= this.isRunning;
    if (!this.isRunning) return null;
    if (game.player !== game.seat) return this.playing ? this.#fetchReply : null;
    return this.wantsHint ? this.#orderHint : null;
  }

  #orderHint() {
    this.send("hint");
  }

  async #catchUp() {
    const [isFirst, text] = [!this.state, this.slot.load()];
    if (!(await this.#view(text))) return;
    if (isFirst) return this.#resumeOrders(parsed(text));
    // The player gave these orders, or was asked that question, with another position in view.
    this.wantsHint = false;
    const [hadOrders, hadQuestion] = [this.#dropOrders(), withdrawQuestion(this)];
    if (hadOrders || hadQuestion) notify("Your game went on in another tab.");
  }

  /** Take up the orders that were on their way when the page was closed. */
  #resumeOrders(storedSave) {
    const { save, orders } = this.slot.loadOrders();
    if (!orders.length) return;
    const isCurrent = JSON.stringify(save) === JSON.stringify(storedSave);
    this.#setOrders(isCurrent ? orders : []);
    if (!isCurrent) notify("Your last move was not sent: the game went on in another tab.");
  }

  /** Make a stored text the state, or as much of it as the server takes. Returns as `#accept` does. */
  async #view(text) {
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
    const { name, fields, settle } = this.#orders[0];
    try {
      if (!(await this.#accept(await this.ask(name, fields)))) return;
      this.#setOrders(this.#orders.slice(1));
      settle?.(true);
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
    this.slot.finishedSeed = answer.game?.winners ? seedOf(answer.save) : null;
    this.state = answer;
    this.geometry = geometry;
    return true;
  }

  #giveUp(error) {
    if (!(error instanceof Refusal)) throw error;
    notify(`That did not work: ${error.message}.`);
  }

  #dropOrders() {
    if (!this.#orders.length) return false;
    for (const { settle } of this.#orders) settle?.(false);
    this.#setOrders([]);
    return true;
  }

  #setOrders(orders) {
    this.#orders = orders;
    this.slot.storeOrders(this.state.save, orders);
  }
}
