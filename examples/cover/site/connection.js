// Takes page/connection.js's place in an export. It asks Python in a worker, and waits until that has loaded.

import { $ } from "./elements.js";
import { DownloadError, Engine } from "./engine/engine.js";
import { isWithdrawn, keepOffline } from "./offline.js";
import setup from "./setup.js";

/** Python understood a request and said no. */
export class Refusal extends Error {}

let running; // resolves with the engine
let retry = () => {};

export const loadSetup = () => setup;

export const retryNow = () => retry();

/** Say what went wrong. Resolves when the player wants to try again, or the network is back. */
async function report(error) {
  console.warn(error);
  $("cause").textContent =
    error instanceof DownloadError ? "The download failed. Check your connection." : "The game has stopped working.";
  $("trouble").classList.add("given-up");
  $("trouble").hidden = false;
  await new Promise((resolve) => (retry = resolve));
  $("trouble").hidden = true;
  if (await isWithdrawn()) location.reload();
}

async function start() {
  const parts = new Map();
  const onProgress = (value, max) => Object.assign($("progress"), { max, value });
  for (;;) {
    $("loading").hidden = false;
    try {
      const engine = await Engine.start({ onProgress, onPart: (url, data) => parts.set(url.href, new Blob([data])) });
      $("loading").hidden = true;
      keepOffline(parts);
      return engine;
    } catch (error) {
      $("loading").hidden = true;
      await report(error);
    }
  }
}

async function ask(text, signal) {
  for (;;) {
    running ??= start();
    const mine = running;
    const engine = await mine;
    signal?.throwIfAborted();
    try {
      return JSON.parse(await engine.ask(text, { signal }));
    } catch (error) {
      engine.close();
      if (running === mine) running = report(error).then(start);
    }
  }
}

/** Resolves with Python's answer. It rejects only with a Refusal, or when `signal` aborts. */
export async function request(name, body, signal) {
  const { answer, refusal } = await new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
    ask(`${name} ${JSON.stringify(body)}`, signal).then(resolve, reject);
  });
  if (refusal !== undefined) throw new Refusal(refusal);
  return answer;
}
