import shutil

import pytest

from tests.support.playing import ROOT
from tests.support.web import npm

MADE = shutil.ignore_patterns("engine", "types", "node_modules", "*.tgz")


@pytest.fixture(scope="session")
def packed(tmp_path_factory):
    """A copy of examples/web, after the manual's commands have made the package."""
    clone = tmp_path_factory.mktemp("clone")
    (ROOT / "build").mkdir(exist_ok=True)
    for name in ".ci", "build":
        (clone / name).symlink_to(ROOT / name)
    folder = shutil.copytree(ROOT / "examples" / "web", clone / "examples" / "web", ignore=MADE)
    npm(folder, "install")
    npm(folder, "pack")
    return folder


@pytest.fixture(scope="session")
def project(packed, tmp_path_factory):
    """A new project that has installed the package."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    npm(folder, "install", *packed.glob("*.tgz"), "vite@8.4.6")
    return folder
