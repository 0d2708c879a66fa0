// Runs trim.py in Pyodide for bundle.py: node trim.js PYODIDE_FOLDER JOB

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL(join(process.argv[2], "pyodide.mjs")));
const { wheels, modules, entry, bytecode, output } = JSON.parse(process.argv[3]);
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });

function copy(paths, folder) {
  python.FS.mkdir(folder);
  for (const path of paths) python.FS.writeFile(`${folder}/${basename(path)}`, readFileSync(path));
}

try {
  copy(wheels, "/wheels");
  copy(modules, "/application");
  python.mountNodeFS("/bytecode", bytecode);
  python.mountNodeFS("/output", output);
  python.runPython(readFileSync(new URL("trim.py", import.meta.url), "utf8"));
  python.globals.get("main")(entry);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
