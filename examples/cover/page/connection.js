// Asks the server until it answers. It keeps no state, so a request may be sent any number of times.
// An export has site/connection.js in this file's place.

import { $ } from "./elements.js";

const SILENCE_MS = 3000; // The server sends something every second, also while a bot thinks.
const OPEN_ATTEMPTS = 3; // An earlier attempt may yet get through on a slow connection.

/** The server itself understood a request and said no. Nothing that the network answers in its place is one. */
export class Refusal extends Error {}

/** For each request that has failed so far, the function that sends it again. */
const failing = new Set();

function setFailing(retry, isFailing) {
  failing[isFailing ? "add" : "delete"](retry);
  $("trouble").hidden = failing.size === 0;
}

export const loadSetup = () => request("setup");

export function retryNow() {
  for (const retry of failing) retry();
}

async function fetchAnswer(name, body, signal, onData) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${name}`, { ...post, signal });
  if (!response.headers.has("Polyblok-Cover")) throw new Error("something else answered for the server");
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    onData();
    text += chunk.value;
  }
  const answer = JSON.parse(text);
  if (!response.ok) throw new Refusal(answer.detail);
  return answer;
}

/** Resolves with the server's answer. It rejects only with a Refusal, or when `signal` aborts. */
export function request(name, body, signal) {
  const attempts = [];
  let timer;
  let succeed;
  let fail;
  const answer = new Promise((...settlers) => ([succeed, fail] = settlers));

  function listen() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      setFailing(attempt, true);
      attempt();
    }, SILENCE_MS);
  }

  function attempt() {
    const mine = new AbortController();
    attempts.push(mine);
    attempts.at(-OPEN_ATTEMPTS - 1)?.abort();
    listen();
    fetchAnswer(name, body, mine.signal, () => {
      if (mine.signal.aborted) return;
      for (const other of attempts.splice(0, Infinity, mine)) if (other !== mine) other.abort();
      setFailing(attempt, false);
      listen();
    }).then(succeed, (error) => {
      if (error instanceof Refusal) fail(error);
      else if (!mine.signal.aborted) setFailing(attempt, true);
    });
  }

  signal?.addEventListener("abort", () => fail(signal.reason));
  attempt();
  return answer.finally(() => {
    clearTimeout(timer);
    for (const each of attempts) each.abort();
    setFailing(attempt, false);
  });
}
