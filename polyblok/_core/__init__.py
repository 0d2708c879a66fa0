"""The compiled core. Private: import from `polyblok`."""

import importlib
import os

_FOLDER = os.path.dirname(os.path.abspath(__file__))

try:
    importlib.import_module("polyblok._core.game")
except ModuleNotFoundError as error:
    if not (error.name or "").startswith(__name__):
        raise
    _checkout = os.path.dirname(os.path.dirname(_FOLDER))
    raise ImportError(
        f"polyblok's compiled core is not built for this Python. In {_checkout}, run: python -m pip install -e ."
    ) from None


def get_include() -> str:
    """Return the folder of `polyblok_api.h` and `polyblok_api.pxd`, for the include paths of a compiler and Cython."""
    return os.path.join(_FOLDER, "include")
