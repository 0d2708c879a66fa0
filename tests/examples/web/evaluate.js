// Evaluates each line of standard input as an expression, and prints its value or its error as a line of JSON.

import { createInterface } from "node:readline";
import { Polyblok } from "polyblok";
import { Engine } from "./node_modules/polyblok/engine/engine.js";

const engine = await Engine.start();
Object.assign(globalThis, { engine, polyblok: new Polyblok(engine) });
const AsyncFunction = (async () => {}).constructor;
for await (const line of createInterface({ input: process.stdin })) {
  const outcome = await AsyncFunction(`return ${line}`)().then(
    (result) => ({ result: result ?? null }),
    (error) => ({ error: { ...error, name: error.name, message: error.message } }),
  );
  console.log(JSON.stringify(outcome));
}
