// Downloads Python and the application, starts them in a worker, and passes texts to and fro.
//
//   const engine = await Engine.start({ onProgress: (loaded, total) => {} }); // After a DownloadError, call it again.
//   const answer = await engine.ask(text, { signal }); // The Python entry gets the text and a `stop`.
//   engine.close();
//
// bundle.py copies this file and worker.js, and writes the others beside them.

import { ENTRY, PARTS } from "./manifest.js";

const SILENCE_MS = 30_000; // A download that brings nothing for so long has failed.

/** Node's modules are not imported, so that a page's bundler does not look for them. */
const node = globalThis.process?.versions?.node ? globalThis.process : undefined;

/** A file did not arrive whole. Calling `start` again fetches what is still missing. */
export class DownloadError extends Error {
  name = "DownloadError";
}

/** The worker was closed or has died. It answers nothing more. */
export class StoppedError extends Error {
  name = "StoppedError";
}

/** @type {Map<URL, Uint8Array>} What has arrived for a start that has not yet succeeded. */
const arrived = new Map();
/** @type {RequestCache} After a failure, the browser's cache may hold what was wrong. */
let cache = "default";

/**
 * @param {URL} url
 * @param {(loaded: number) => void} onBytes
 */
async function read(url, onBytes) {
  if (node && url.protocol === "file:") return node.getBuiltinModule("node:fs/promises").readFile(url);
  const silence = new AbortController();
  const wait = () => setTimeout(() => silence.abort(new Error("the connection went silent")), SILENCE_MS);
  let timer = wait();
  try {
    const response = await fetch(url, { cache, signal: silence.signal });
    if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    let loaded = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = wait();
      chunks.push(chunk.value);
      loaded += chunk.value.length;
      onBytes(loaded);
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {{url: URL, size: number}} part
 * @param {(loaded: number) => void} onBytes
 */
async function download({ url, size }, onBytes) {
  try {
    const data = arrived.get(url) ?? (await read(url, (loaded) => onBytes(Math.min(loaded, size))));
    if (data.length !== size) throw new Error(`${data.length} bytes came in place of ${size}`);
    arrived.set(url, data);
    return data;
  } catch (cause) {
    throw failedDownload(url, /** @type {Error} */ (cause).message);
  }
}

/**
 * @param {URL} url
 * @param {string} reason
 */
function failedDownload(url, reason) {
  arrived.delete(url);
  cache = "reload";
  return new DownloadError(`The download of ${url.pathname.split("/").pop()} failed: ${reason}`);
}

/**
 * A flag that a busy worker can read. Pages have shared memory only under special headers, so there it is a blob's
 * URL, which the worker can fetch until it is revoked.
 */
function newStopFlag() {
  if (node) {
    const flag = new Int32Array(new SharedArrayBuffer(4));
    return { flag, set: () => void Atomics.store(flag, 0, 1) };
  }
  const flag = URL.createObjectURL(new Blob());
  return { flag, set: () => URL.revokeObjectURL(flag) };
}

/**
 * Starts a worker of the page or of Node.
 * @param {(message: any) => void} onMessage
 * @param {(error: Error) => void} onDeath
 * @returns {{postMessage(message: object): void, terminate(): unknown, ref?(): void, unref?(): void}}
 */
function newWorker(onMessage, onDeath) {
  if (node) {
    const threads = node.getBuiltinModule("node:worker_threads");
    return new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] })
      .on("message", onMessage)
      .on("error", (error) => onDeath(new StoppedError(`The engine has died: ${error}`)))
      .on("exit", () => onDeath(new StoppedError("The engine has died")));
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => onMessage(event.data);
  // The event has no message if the script did not load.
  worker.onerror = ({ message }) =>
    onDeath(
      message
        ? new StoppedError(`The engine has died: ${message}`)
        : new DownloadError("The download of worker.js failed"),
    );
  return worker;
}

export class Engine {
  /** @type {{resolve: (text: string) => void, reject: (error: Error) => void}[]} The worker answers in order. */
  #waiting = [];
  /** @type {Error | undefined} */
  #end;
  #worker = newWorker(
    (answer) => this.#receive(answer),
    (error) => this.#stop(error),
  );

  /**
   * Resolves with the Python function's answer. Texts are answered one at a time, in order.
   * @param {string} text
   * @param {{signal?: AbortSignal}} [options] Aborting the signal sets the function's `stop`. It still answers.
   * @returns {Promise<string>}
   */
  async ask(text, { signal } = {}) {
    if (!signal) return this.#send({ text });
    const { flag, set } = newStopFlag();
    signal.addEventListener("abort", set);
    if (signal.aborted) set();
    try {
      return await this.#send({ text, flag });
    } finally {
      signal.removeEventListener("abort", set);
      set();
    }
  }

  /** Ends the worker, and rejects all that waits for it. */
  close() {
    this.#stop(new StoppedError("The engine was closed"));
  }

  /**
   * Resolves with an engine that is ready. It rejects with a `DownloadError` if a file does not arrive whole.
   * @param {{onProgress?: (loaded: number, total: number) => void, onPart?: (url: URL, data: Uint8Array) => void}}
   *   [options] Progress is in bytes. `onPart` gets each large file, for a page that stores them to work offline.
   */
  static async start({ onProgress, onPart } = {}) {
    const engine = new Engine();
    const total = PARTS.reduce((sum, part) => sum + part.size, 0);
    let loaded = 0;
    const installed = [];
    try {
      for (const part of PARTS) {
        const data = await download(part, (bytes) => onProgress?.(loaded + bytes, total));
        loaded += part.size;
        onProgress?.(loaded, total);
        onPart?.(part.url, data);
        // The worker installs each part while the next ones download.
        const installing = engine.#send({ data, members: part.members }).catch((error) => {
          throw error.name === "Damaged" ? failedDownload(part.url, "it is damaged") : error;
        });
        installing.catch(() => {}); // It is awaited below.
        installed.push(installing);
      }
      await Promise.all(installed);
      await engine.#send({ entry: ENTRY });
    } catch (error) {
      engine.close();
      throw error;
    }
    arrived.clear();
    return engine;
  }

  /**
   * @param {object} message
   * @returns {Promise<string>}
   */
  #send(message) {
    return new Promise((resolve, reject) => {
      if (this.#end) throw this.#end;
      this.#worker.postMessage(message);
      this.#worker.ref?.();
      this.#waiting.push({ resolve, reject });
    });
  }

  /** @param {{text: string, error?: {name: string, message: string, isFatal: boolean}}} answer */
  #receive({ text, error }) {
    if (error?.isFatal) return this.#stop(new StoppedError(`The engine has died: ${error.message}`));
    const asker = this.#waiting.shift();
    if (this.#waiting.length === 0) this.#worker.unref?.(); // An idle engine does not keep Node running.
    if (error) asker?.reject(Object.assign(new Error(error.message), { name: error.name }));
    else asker?.resolve(text);
  }

  /** @param {Error} error */
  #stop(error) {
    this.#end ??= error;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(this.#end);
  }
}
