// The worker that engine.js starts. It gets the parts, then the entry's name, and then texts, and answers each.

import { XzReadableStream } from "./xz.js";

const POLL_MS = 50; // Reading a page's stop flag is a request, so it is not done at every chance.

const node = globalThis.process?.versions?.node ? globalThis.process : undefined;

const PYTHON = `
import json, marshal, os, pkgutil, site, types

# On deeply nested text, the compiled scanner overflows JavaScript's stack, which ends Python. This one raises an error.
json.scanner.make_scanner = json.scanner.py_make_scanner
json._default_decoder = json.JSONDecoder()

def install(part):
    for name, data in marshal.loads(part.to_bytes()).items():
        path = os.path.join(site.getsitepackages()[0], name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(data)

def handler(entry):
    function = pkgutil.resolve_name(entry)
    return lambda text, is_set: function(text, types.SimpleNamespace(is_set=is_set))
`;

/** @type {Record<string, Blob>} Pyodide's own files, until it runs. */
let files = {};
/** @type {any} */
let python;
/** @type {(text: string, isSet: () => boolean) => string} */
let handle;

/** @param {Uint8Array<ArrayBuffer>} data */
async function decompress(data) {
  try {
    return await new Response(new XzReadableStream(new Blob([data]).stream())).arrayBuffer();
  } catch (error) {
    throw Object.assign(new Error(String(error)), { name: "Damaged" });
  }
}

/**
 * @param {ArrayBuffer} whole
 * @param {Record<string, number>} members The size of each file, in their order.
 */
async function install(whole, members) {
  if (python) return python.globals.get("install")(whole);
  let start = 0;
  for (const [name, size] of Object.entries(members)) {
    const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
    files[name] = new Blob([new Uint8Array(whole, start, size)], { type });
    start += size;
  }
  if ("python_stdlib.zip" in files) await startPython();
}

/** Gives each of Pyodide's files an address that it can load. Node imports no blobs, so there they are real files. */
async function locateFiles() {
  const names = Object.keys(files);
  if (!node) {
    const urls = Object.fromEntries(names.map((name) => [name, URL.createObjectURL(files[name])]));
    // Pyodide adds the name of its .wasm to the index, and after a # that changes nothing.
    const indexURL = `${urls["pyodide.asm.wasm"]}#`;
    return { urls, indexURL, release: () => Object.values(urls).forEach(URL.revokeObjectURL) };
  }
  const fs = node.getBuiltinModule("node:fs");
  const folder = fs.mkdtempSync(`${node.getBuiltinModule("node:os").tmpdir()}/polyblok-`);
  for (const name of names) fs.writeFileSync(`${folder}/${name}`, new Uint8Array(await files[name].arrayBuffer()));
  const { pathToFileURL } = node.getBuiltinModule("node:url");
  const urls = Object.fromEntries(names.map((name) => [name, pathToFileURL(`${folder}/${name}`).href]));
  return {
    urls: { ...urls, "python_stdlib.zip": `${folder}/python_stdlib.zip` },
    indexURL: folder,
    release: () => fs.rmSync(folder, { recursive: true }),
  };
}

async function startPython() {
  const { urls, indexURL, release } = await locateFiles();
  const load = (/** @type {string} */ url) => import(/* @vite-ignore */ /* webpackIgnore: true */ url);
  try {
    const { loadPyodide } = await load(urls["pyodide.mjs"]);
    python = await loadPyodide({
      indexURL,
      stdLibURL: urls["python_stdlib.zip"],
      lockFileContents: JSON.parse(await files["pyodide-lock.json"].text()),
      createPyodideModule: (await load(urls["pyodide.asm.mjs"])).default,
    });
  } finally {
    release();
    files = {};
  }
  python.runPython(PYTHON);
}

/** @param {string | Int32Array | undefined} flag */
function readerOf(flag) {
  if (typeof flag !== "string") return () => flag !== undefined && Atomics.load(flag, 0) === 1;
  let isSet = false;
  let due = 0;
  return () => {
    if (isSet || performance.now() < due) return isSet;
    const request = new XMLHttpRequest();
    try {
      request.open("GET", flag, false);
      request.send();
      isSet = request.status !== 200;
    } catch {
      isSet = true;
    }
    due = performance.now() + POLL_MS;
    return isSet;
  };
}

/** @param {any} message */
async function answer({ data, members, entry, text, flag }) {
  if (data) await install(await decompress(data), members);
  else if (entry) handle = python.globals.get("handler")(entry);
  else return handle(text, readerOf(flag));
}

/** @type {any} */
const port = node ? node.getBuiltinModule("node:worker_threads").parentPort : globalThis;

/** @param {any} error */
function report({ name, message, type }) {
  // After anything but an ordinary exception, Python cannot go on.
  const isFatal = name !== "Damaged" && (name !== "PythonError" || type === "SystemExit");
  port.postMessage({ error: { name, message, isFatal } });
}

let answered = Promise.resolve();
port.addEventListener("message", (/** @type {MessageEvent} */ { data }) => {
  answered = answered.then(async () => port.postMessage({ text: await answer(data) })).catch(report);
});
