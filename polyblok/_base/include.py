"""Where the C API's files are installed."""

from __future__ import annotations

import os


def get_include() -> str:
    """Return the folder of `polyblok_api.h` and `polyblok_api.pxd`, for the include paths of a compiler and Cython."""
    return os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "_core", "include")
