// Writes types/protocol.d.ts from the protocol's schema, which it reads from standard input.

import { mkdirSync, writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const { $defs } = await json(process.stdin);
const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });

const methods = $defs.Request.anyOf.map(({ $ref }) => {
  const { method, params } = $defs[$ref.split("/").pop()].properties;
  return [method.const, object({ params, result: { $ref: $ref.replace(/Request$/, "Result") } })];
});
const protocol = { ...object({ methods: { title: "Methods", ...object(Object.fromEntries(methods)) } }), $defs };
protocol.properties.error = { $ref: "#/$defs/Error" };

mkdirSync("types", { recursive: true });
writeFileSync("types/protocol.d.ts", await compile(protocol, "Protocol", { additionalProperties: false }));
