// polyblok's JSON protocol behind promises. A method takes the required parameters in order, and the others as options.

import { Engine } from "./engine/engine.js";

export { DownloadError, StoppedError } from "./engine/engine.js";

/** @import * as P from "polyblok/protocol" */
/** @typedef {keyof P.Methods} Method */
/** @template {Method} M @typedef {P.Methods[M]["params"]} Params */
/** @template {Method} M @typedef {Promise<P.Methods[M]["result"]>} Result */
/**
 * @template {Method} M
 * @template {keyof Params<M>} [Given=never]
 * @typedef {Omit<Params<M>, "game" | Given>} Options
 */
/** @typedef {{signal?: AbortSignal}} Stoppable Once the signal aborts, a search answers with its best so far. */

/** The service refused a request, and the game is unchanged. For an illegal move, `data` says why. */
export class ServiceError extends Error {
  name = "ServiceError";

  /** @param {P.Error} error */
  constructor({ code, message, data }) {
    super(message);
    this.code = code;
    this.data = data;
  }
}

/**
 * @template {Method} M
 * @param {Engine} engine
 * @param {M} method
 * @param {Params<M>} params
 * @param {AbortSignal} [signal]
 * @returns {Result<M>}
 */
async function call(engine, method, params, signal) {
  const request = JSON.stringify({ jsonrpc: "2.0", id: 0, method, params }, (name, value) => {
    // It would be sent as null, which asks for the default.
    if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`${name} cannot be ${value}`);
    return value;
  });
  const { result, error } = JSON.parse(await engine.ask(request, { signal }));
  if (error) throw new ServiceError(error);
  return result;
}

/**
 * Downloads and starts the engine. After a `DownloadError`, call it again.
 * @param {{onProgress?: (loaded: number, total: number) => void}} [options] Progress is in bytes.
 */
export async function load(options) {
  return new Polyblok(await Engine.start(options));
}

export class Polyblok {
  #engine;

  /** @param {Engine} engine Use `load` to get one. */
  constructor(engine) {
    this.#engine = engine;
  }

  /** The presets, and the bots from the weakest on. */
  names() {
    return call(this.#engine, "names", {});
  }

  /**
   * @param {Params<"new">["rules"]} [rules] A name such as "duo:komi=[0,3]", or data. By default "classic".
   * @param {Options<"new", "rules">} [options]
   */
  async newGame(rules, options) {
    return new Game(this.#engine, await call(this.#engine, "new", { ...options, rules }));
  }

  /**
   * @param {string} text A saved game, a record or a position.
   * @param {Options<"load", "text">} [options]
   */
  async loadGame(text, options) {
    return new Game(this.#engine, await call(this.#engine, "load", { ...options, text }));
  }

  /** Ends the worker and all its games. */
  close() {
    this.#engine.close();
  }
}

export class Game {
  #engine;
  #opened;
  #closing = new AbortController();

  /**
   * Use `newGame` or `loadGame` to get one.
   * @param {Engine} engine
   * @param {P.Opened} opened
   */
  constructor(engine, opened) {
    this.#engine = engine;
    this.#opened = opened;
  }

  /**
   * @template {Method} M
   * @param {M} method
   * @param {Options<M>} params
   * @param {AbortSignal} [signal]
   */
  #call(method, params, signal) {
    return call(this.#engine, method, /** @type {Params<M>} */ ({ ...params, ...this.#opened }), signal);
  }

  /** @param {AbortSignal} [signal] */
  #orClosing(signal) {
    return signal ? AbortSignal.any([signal, this.#closing.signal]) : this.#closing.signal;
  }

  /**
   * All that a seat may see, or without one a spectator.
   * @template {P.Part} [Kept=P.Part]
   * @param {number | null} [seat]
   * @param {{parts?: Kept[]}} [options] The large parts to keep, by default all.
   */
  snapshot(seat, options) {
    const snapshot = this.#call("snapshot", { ...options, seat });
    return /** @type {Promise<P.Snapshot & Required<Pick<P.Snapshot, Exclude<Kept, "polygons">>>>} */ (snapshot);
  }

  /**
   * What happened, as a seat may see it.
   * @param {number | null} [seat]
   * @param {Options<"events", "seat">} [options]
   */
  events(seat, options) {
    return this.#call("events", { ...options, seat });
  }

  /**
   * Plays an action, and resolves with its events.
   * @param {string} action
   * @param {Options<"push", "action">} [options]
   */
  push(action, options) {
    return this.#call("push", { ...options, action });
  }

  /** @param {number} seat */
  resign(seat) {
    return this.#call("resign", { seat });
  }

  /**
   * Takes back the last action.
   * @param {Options<"pop">} [options]
   */
  pop(options) {
    return this.#call("pop", { ...options });
  }

  /**
   * The text that `loadGame` takes.
   * @param {Options<"save">} [options]
   */
  async save(options) {
    return (await this.#call("save", { ...options })).text;
  }

  /** The rules as data, and in sentences for a player. */
  rules() {
    return this.#call("rules", {});
  }

  /** The empty board and the shapes of each piece, to draw. */
  geometry() {
    return this.#call("geometry", {});
  }

  /**
   * The cell under a point of that drawing.
   * @param {number} x
   * @param {number} y
   */
  cellAt(x, y) {
    return this.#call("cell_at", { x, y });
  }

  /**
   * What a piece would do over a cell, legal or not.
   * @param {string} piece
   * @param {number} orientation
   * @param {string} cell
   */
  placement(piece, orientation, cell) {
    return this.#call("placement", { piece, orientation, cell });
  }

  /**
   * The legal placement that is nearest to a cell.
   * @param {string} piece
   * @param {string} cell
   * @param {Options<"nearest", "piece" | "cell">} [options]
   */
  nearest(piece, cell, options) {
    return this.#call("nearest", { ...options, piece, cell });
  }

  /**
   * Why an action is refused, or null.
   * @param {string} action
   * @param {Options<"explain", "action">} [options]
   */
  explain(action, options) {
    return this.#call("explain", { ...options, action });
  }

  /**
   * The actions that typed words may mean.
   * @param {string} words
   * @param {Options<"find", "words">} [options]
   */
  find(words, options) {
    return this.#call("find", { ...options, words });
  }

  /**
   * The action that a bot would play. It is not pushed.
   * @param {string} bot
   * @param {Options<"choose", "bot"> & Stoppable} [options]
   */
  async choose(bot, { signal, ...options } = {}) {
    return (await this.#call("choose", { ...options, bot }, this.#orClosing(signal))).action;
  }

  /**
   * Champion's best moves.
   * @param {Options<"analyze"> & Stoppable} [options]
   */
  analyze({ signal, ...options } = {}) {
    return this.#call("analyze", options, this.#orClosing(signal));
  }

  /** Stops the game's searches, and frees it. */
  async close() {
    this.#closing.abort();
    await this.#call("close", {});
  }
}
