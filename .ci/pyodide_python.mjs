// Runs Python on Pyodide, as `python` would: node pyodide_python.mjs (-m MODULE | -c CODE) ARGUMENTS
// It sees only the current folder. It imports from there, and has the packages that are installed in ./site.
import { loadPyodide } from "../build/emscripten/node_modules/pyodide/pyodide.mjs";

process.on("uncaughtException", (error) => {
  console.error(error.stack); // Node would also print the line, which is all of Pyodide.
  process.exit(1);
});
const python = await loadPyodide();
python.mountNodeFS("/here", process.cwd());
python.mountNodeFS(python.runPython("import site; site.getsitepackages()[0]"), "site");
python.globals.set("arguments", python.toPy(process.argv.slice(2)));
process.exitCode = python.runPython(`
import os, runpy, sys

os.chdir("/here")
sys.path.insert(0, "/here")
flag, *sys.argv = arguments
status = 0
try:
    runpy.run_module(sys.argv[0], run_name="__main__") if flag == "-m" else exec(sys.argv[0], {})
except SystemExit as exit:
    status = int(exit.code or 0)
status
`);
