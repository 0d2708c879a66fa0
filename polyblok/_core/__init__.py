"""The compiled core. Private: import from `polyblok`."""

import importlib
import os

try:
    importlib.import_module("polyblok._core.game")
except ModuleNotFoundError as error:
    if not (error.name or "").startswith(__name__):
        raise
    _checkout = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    raise ImportError(
        f"polyblok's compiled core is not built for this Python. In {_checkout}, run: python -m pip install -e ."
    ) from None
