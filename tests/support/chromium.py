"""The browser of the tests."""

import contextlib
import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Even a headless Chromium draws its toolbar as web pages, on every load. This list replaces Playwright's own.
UNUSED_FEATURES = [
    *["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "WebUIReloadButton", "AimEnabled", "LensOverlay"],
    *["RenderDocument", "PaintHolding", "MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "Translate"],
    *["HttpsUpgrades", "PreconnectToSearch", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"],
]


@contextlib.contextmanager
def chromium():
    path = shutil.which("chromium")
    if path is None:
        (pytest.fail if os.environ.get("POLYBLOK_REQUIRE_BROWSER") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", f"--disable-features={','.join(UNUSED_FEATURES)}", *OFFLINE]
        yield playwright.chromium.launch(executable_path=path, args=flags)
