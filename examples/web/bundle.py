"""Write the files that run polyblok in a page or under Node: python examples/web/bundle.py FOLDER

It needs npm, and builds polyblok's wheel for Pyodide unless POLYBLOK_WHEEL names one.
What it downloads and compiles is kept in build/web.
"""

import argparse
import hashlib
import json
import lzma
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
CACHE = ROOT / "build" / "web"

PYODIDE = (ROOT / ".ci" / "pyodide-version").read_text().strip()
PACKAGES = [f"pyodide@{PYODIDE}", "xz-decompress@0.2.3"]
LIBRARIES = ["numpy==2.6.0", "ftfy==6.3.1", "wcwidth==0.2.14"]
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
NOTICE = f"""\
Pyodide {PYODIDE} is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source, with the licenses of the libraries compiled into it, is at https://github.com/pyodide/pyodide
Python's standard library and NumPy are included in part, and as bytecode.
xz.js is xz-decompress, under the MIT license. Its notices are at its top.
"""
# xz-decompress is not an ES module.
XZ_MODULE = b"""\
// @ts-nocheck
// biome-ignore-all lint: This is minified code of others.
const root = { "stream/web": globalThis };
(function (exports, module, define, require) {
%s
}).call(root);
export const { XzReadableStream } = root["xz-decompress"];
"""


class BundleError(Exception):
    """A tool is missing or failed, or an argument is wrong."""


def bundle(folder: Path, modules: Sequence[Path], entry: str) -> list[Path]:
    """Write `engine.js` and all that it loads into a folder, and return the paths. docs/web.md describes its use.

    Args:
        folder: It is made if need be. Files of an earlier bundle are replaced, and others are left.
        modules: The application's `.py` files, which become top-level modules.
        entry: The `module:function` that answers. It takes a text and a `stop`, and returns a text.

    Raises:
        BundleError: A tool is missing or failed, or `entry` cannot be imported.
    """
    wheel = Path(os.environ.get("POLYBLOK_WHEEL") or run(ROOT / ".ci" / "pyodide-wheel").splitlines()[-1])
    packages = cached("npm", PACKAGES, install_packages) / "node_modules"
    pyodide = packages / "pyodide"
    info = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    platform = f"pyemscripten_{info['abi_version']}_{info['arch']}"
    if not (wheel.name.endswith(f"{platform}.whl") and zipfile.is_zipfile(wheel)):
        raise BundleError(f"{wheel} is not a wheel for {platform}")
    wheels = [*download_libraries(info["python"], platform), wheel.resolve()]
    trimmed = trim(pyodide, wheels, [module.resolve() for module in modules], entry)

    parts = {
        "pyodide": [pyodide / name for name in PYODIDE_FILES],
        "stdlib": [trimmed / "python_stdlib.zip"],
        **{name: [trimmed / name] for name in ("libraries", "polyblok", "application")},
    }
    files = {source.name: source.read_bytes() for source in (HERE / "runtime").glob("*.js")}
    manifest = [f"export const ENTRY = {json.dumps(entry)};", "export const PARTS = ["]
    with ThreadPoolExecutor() as threads:
        for (name, members), data in zip(parts.items(), threads.map(compress, parts.values()), strict=True):
            # Hosts leave a .bin as it is. To some other suffixes they add a Content-Encoding.
            files[file_name := f"{name}-{digest([data])}.bin"] = data
            url = f'new URL("./{file_name}", import.meta.url)'  # Vite copies a file that is named so.
            sizes = json.dumps({member.name: member.stat().st_size for member in members})
            manifest.append(f"  {{ url: {url}, size: {len(data)}, members: {sizes} }},")
    files["manifest.js"] = "\n".join([*manifest, "];\n"]).encode()
    files["xz.js"] = XZ_MODULE % (packages / "xz-decompress/dist/package/xz-decompress.min.js").read_bytes()
    files["LICENSES.txt"] = licenses(wheels)

    folder.mkdir(parents=True, exist_ok=True)
    for name in parts:
        for earlier in folder.glob(f"{name}-{'[0-9a-f]' * 16}.bin"):
            earlier.unlink()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return [folder / name for name in files]


def run(*command: str | Path) -> str:
    program = shutil.which(command[0])
    if program is None:
        raise BundleError(f"the bundle needs {command[0]}, which is not on PATH")
    outcome = subprocess.run([program, *command[1:]], capture_output=True, text=True, check=False)
    if outcome.returncode:
        raise BundleError(f"{Path(program).name} failed:\n{outcome.stderr.strip()}")
    return outcome.stdout


def digest(inputs: Iterable[str | bytes]) -> str:
    hashes = (hashlib.sha256(each.encode() if isinstance(each, str) else each).digest() for each in inputs)
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:16]


def cached(name: str, inputs: Iterable[str | bytes], fill: Callable[[Path], object]) -> Path:
    """Return the folder that `fill` wrote for these inputs, now or earlier."""
    folder = CACHE / f"{name}-{digest(inputs)}"
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            (draft := Path(scratch, name)).mkdir()
            fill(draft)
            if not folder.exists():
                draft.rename(folder)
    return folder


def install_packages(folder: Path) -> None:
    run("npm", "install", "--no-audit", "--ignore-scripts", "--prefix", folder, *PACKAGES)


def download_libraries(python: str, platform: str) -> list[Path]:
    arguments = ["--no-deps", "--python-version", python, "--platform", platform, *LIBRARIES]
    folder = cached(
        "wheels", arguments, lambda new: run(sys.executable, "-m", "pip", "download", "-d", new, *arguments)
    )
    return sorted(folder.iterdir())


def trim(pyodide: Path, wheels: list[Path], modules: list[Path], entry: str) -> Path:
    """Run trim.py in Pyodide, whose bytecode it must write."""
    inputs = [PYODIDE, entry, (HERE / "trim.py").read_bytes(), *(module.name for module in modules)]
    inputs += [module.read_bytes() for module in modules]
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:  # Two builds of a wheel differ in their dates.
            inputs += [f"{member.filename} {member.CRC}" for member in archive.infolist()]
    bytecode = cached("bytecode", [PYODIDE, (HERE / "trim.py").read_bytes()], lambda folder: None)
    job = {"wheels": wheels, "modules": modules, "entry": entry, "bytecode": bytecode}

    def fill(folder: Path) -> None:
        run("node", HERE / "trim.js", pyodide, json.dumps({**job, "output": folder}, default=os.fspath))

    return cached("trimmed", inputs, fill)


def compress(members: list[Path]) -> bytes:
    """Join files and compress them as xz. With gzip, which browsers unpack themselves, the bundle is a third larger."""
    data = b"".join(member.read_bytes() for member in members)
    folder = cached("xz", [data], lambda new: (new / "data").write_bytes(lzma.compress(data, check=lzma.CHECK_CRC32)))
    return (folder / "data").read_bytes()


def licenses(wheels: list[Path]) -> bytes:
    python = Path(sys.base_prefix if os.name == "nt" else sysconfig.get_path("stdlib"), "LICENSE.txt")
    texts = {"Pyodide": NOTICE.encode(), "Python": python.read_bytes()}
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            texts |= {name: archive.read(name) for name in archive.namelist() if ".dist-info/licenses/" in name}
    return b"\n\n".join(f"======== {name}\n\n".encode() + text for name, text in texts.items())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python examples/web/bundle.py", description=__doc__.partition(":")[0])
    parser.add_argument("folder", type=Path, help="where to write the files")
    options = parser.parse_args()
    try:
        paths = bundle(options.folder, [HERE / "serving.py"], "serving:handle")
    except (BundleError, OSError) as error:
        parser.exit(2, f"{error}\n")
    print(f"Wrote {sum(path.stat().st_size for path in paths) / 1e6:.1f} MB to {options.folder}", file=sys.stderr)


if __name__ == "__main__":
    main()
