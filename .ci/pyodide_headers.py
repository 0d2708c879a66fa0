"""Write the C headers and the platform's names for a Pyodide: python pyodide_headers.py STDLIB_ZIP FOLDER

Pyodide's npm package has no headers. They are those of this Python but for pyconfig.h, whose values Pyodide's
standard library records.
"""

import importlib
import re
import shutil
import sys
import sysconfig
from pathlib import Path


def main(library: str, folder: Path) -> None:
    sys.path.append(library)
    config = importlib.import_module("_sysconfigdata__emscripten_wasm32-emscripten").build_time_vars
    if config["VERSION"] != sysconfig.get_python_version():
        sys.exit(f"this Pyodide needs the headers of Python {config['VERSION']}")

    header = shutil.copytree(sysconfig.get_path("include"), folder / "include") / "pyconfig.h"
    macros = dict.fromkeys(re.findall(r"^(?:#define|/\* #undef) (\w+)", header.read_text(), re.MULTILINE))
    header.write_text("".join(f"#define {name} {config[name]}\n" for name in macros if config.get(name)))
    (folder / "platform.sh").write_text(
        f"export _PYTHON_HOST_PLATFORM=pyemscripten_{config['PYEMSCRIPTEN_PLATFORM_VERSION']}_wasm32\n"
        f"export SETUPTOOLS_EXT_SUFFIX={config['EXT_SUFFIX']}\n"
    )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
