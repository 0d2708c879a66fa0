// Evaluates each line of standard input as an expression, and prints its value or its error as a line of JSON.

import { createInterface } from "node:readline";
import * as client from "polyblok";

Object.assign(globalThis, client, { polyblok: await client.load() });
const AsyncFunction = (async () => {}).constructor;
for await (const line of createInterface({ input: process.stdin })) {
  const outcome = await AsyncFunction(`return ${line}`)().then(
    (result) => ({ result: result ?? null }),
    (error) => ({ error: { ...error, name: error.name, message: error.message } }),
  );
  console.log(JSON.stringify(outcome));
}
