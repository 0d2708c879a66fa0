"""Builds the Cython core. Everything else about the package is in pyproject.toml."""

import gc
import hashlib
import os
import shutil
import threading
from pathlib import Path

import Cython
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("polyblok", "_core")
CACHE = Path("build", "compiled")
LINKED = {"backend": "kernel", "bulk": "analysis"}  # the folder of c/ that an extension links in
# For the C that Cython writes: -O2 or -O3 where it holds an inner loop, -Og where it only starts long calls, and -O1
# for the others. -O2 takes half as long again as -O1, and over twice as long as -Og. What is linked in gets -O3.
OPTIMIZATION = {
    **dict.fromkeys(["game", "position", "search", "batch.rows"], "-O3"),
    **dict.fromkeys(["batch.games", "c_api", "cards.game", "move", "movelist", "runs"], "-O2"),
    **dict.fromkeys(["backend", "bulk", "compiled_rules", "batch.thread_pool"], "-Og"),
}
DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "binding": False,  # Plain method descriptors are the cheapest to call.
    "cdivision": True,
    "embedsignature": True,
    "embedsignature.format": "clinic",
}


class BuildExtensions(build_ext):
    """Builds the extensions in parallel, and keeps each for the next build.

    pip builds in a new temporary folder with a newly installed Cython, so modification times cannot tell what is
    up to date. A digest of all that goes into an extension does.
    """

    cython_lock = threading.Lock()  # Cython is not thread-safe. The C compiler runs beside it.

    def build_extensions(self) -> None:
        for extension in self.extensions:
            extension.extra_compile_args += self.flags(OPTIMIZATION.get(extension.name.split(".", 2)[2], "-O1"))
        self.parallel = self.parallel or (os.cpu_count() or 1) + 1  # One more, since one may wait for Cython.
        super().build_extensions()

    def flags(self, level: str) -> list[str]:
        """No flag names a processor: c/board/platform.h marks the functions that need one.

        WebAssembly cannot choose as it runs, but whatever runs Pyodide has its 128-bit vectors.
        """
        flags = ["/O2", "/std:c11"] if self.compiler.compiler_type == "msvc" else [level, "-g0"]
        if self.plat_name.endswith("wasm32"):
            flags.append("-msimd128")
        return flags + os.environ.get("POLYBLOK_CFLAGS", "").split()

    def build_extension(self, extension: Extension) -> None:
        built = Path(self.get_ext_fullpath(extension.name))
        folder = CACHE / self.get_ext_filename(extension.name)
        inputs = [*extension.sources, *extension.depends]
        kept = folder / self.digest(extension, inputs)
        if kept.exists() and not self.force:
            built.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(kept, built)
            return
        with self.cython_lock:
            [translated] = cythonize(extension, build_dir=self.build_temp, force=True, compiler_directives=DIRECTIVES)
        extension.sources, linked = translated.sources[:1], translated.sources[1:]
        extension.extra_objects = self.compiler.compile(
            linked, self.build_temp, None, extension.include_dirs, self.debug, None, self.flags("-O3")
        )
        built.unlink(missing_ok=True)
        super().build_extension(extension)
        if self.digest(extension, inputs) == kept.name:  # Nothing was edited meanwhile.
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            os.replace(shutil.copy(built, folder / "partial"), kept)

    def digest(self, extension: Extension, inputs: list[str]) -> str:
        names = "compiler_so", "linker_so", "macros", "include_dirs", "libraries", "library_dirs"
        compiler = [getattr(self.compiler, name, None) for name in names]
        settings = Cython.__version__, compiler, bool(self.debug), extension.extra_compile_args
        texts = [Path(path).read_bytes() for path in ("setup.py", *inputs)]
        return hashlib.sha256(repr((settings, texts)).encode()).hexdigest()[:32]


def extension(source: Path) -> Extension:
    linked = sorted(CORE.glob(f"c/{LINKED[source.stem]}/*.c")) if source.stem in LINKED else []
    return Extension(
        ".".join(source.with_suffix("").parts),
        [path.as_posix() for path in (source, *linked)],
        include_dirs=[(CORE / "c").as_posix()],
        depends=[path.as_posix() for path in sorted([*CORE.rglob("*.h"), *CORE.rglob("*.pxd")])],
    )


gc.set_threshold(200_000)  # At the default, Cython spends a sixth of its time collecting.
# The extensions that take longest start first.
sources = sorted(CORE.rglob("*.pyx"), key=lambda path: (path.stem not in LINKED, -path.stat().st_size))
setup(cmdclass={"build_ext": BuildExtensions}, ext_modules=list(map(extension, sources)))
