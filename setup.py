"""Builds the Cython core. Everything else about the package is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("polyblok", "_core")


class BuildExtensions(build_ext):
    """Adds the compiler's own flags. None names a processor: c/platform.h marks the functions that need one."""

    def build_extensions(self) -> None:
        flags = ["/O2", "/std:c11"] if self.compiler.compiler_type == "msvc" else ["-O3", "-g0"]
        for extension in self.extensions:
            extension.extra_compile_args += flags + os.environ.get("POLYBLOK_CFLAGS", "").split()
        self.parallel = self.parallel or os.cpu_count()
        super().build_extensions()


def extension(source: Path) -> Extension:
    kernels = sorted(CORE.glob("c/*.c")) if source.stem == "backend" else []
    return Extension(
        f"polyblok._core.{source.stem}",
        [path.as_posix() for path in (source, *kernels)],
        include_dirs=[(CORE / "c").as_posix()],
        depends=[path.as_posix() for path in sorted(CORE.glob("c/*.h"))],
    )


setup(
    cmdclass={"build_ext": BuildExtensions},
    ext_modules=cythonize(
        [extension(source) for source in sorted(CORE.glob("*.pyx"))],
        build_dir="build/cython",
        compiler_directives={
            "language_level": 3,
            "auto_pickle": False,
            "binding": False,  # Plain method descriptors are the cheapest to call.
            "cdivision": True,
            "embedsignature": True,
            "embedsignature.format": "clinic",
        },
    ),
)
