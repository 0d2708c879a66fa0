"""What an export does to its folder. browser/test_site.py plays a real one."""

import importlib
import re

import pytest

from tests.support.playing import ROOT, run_python

COVER = ROOT / "examples" / "cover"


@pytest.fixture
def export(monkeypatch):
    """Exports with any bytes in the engine's place."""
    monkeypatch.syspath_prepend(COVER)
    module = importlib.import_module("export")

    def run(folder, engine):
        monkeypatch.setattr(module, "engine_files", lambda: {"engine/part.bin": engine})
        module.export(folder)

    return run


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_new_export_replaces_the_old_one_and_no_other_file(export, tmp_path):
    site, fresh = tmp_path / "site", tmp_path / "fresh"
    export(site, b"old")
    (old,) = (path.name for path in site.iterdir() if path.is_dir())
    others = {
        "CNAME": b"mine",
        "main.js": b"mine",
        f"{old}/engine/notes.txt": b"mine",
        "cover-0123456789ab/files.json": b'["a.txt"]',
        "cover-0123456789ab/a.txt": b"mine",
        "cover-ba9876543210/files.json": b"\xff",
    }
    for name, data in others.items():
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_bytes(data)
    export(site, b"new")
    export(fresh, b"new")
    assert contents(site) == contents(fresh) | others


def test_the_page_and_the_manifest_name_files_of_the_export_by_relative_addresses(export, tmp_path):
    export(tmp_path, b"")
    files = contents(tmp_path)
    named = re.findall(r'(?:href=|src=|"src": )"([^"#]+)"', (files["index.html"] + files["cover.webmanifest"]).decode())
    assert len(named) > 8
    assert set(named) <= set(files)


@pytest.mark.parametrize("name", ["index.html", "cover.webmanifest", "cover-offline.js"])
def test_a_file_that_was_edited_since_the_last_export_is_not_overwritten(export, tmp_path, name):
    export(tmp_path, b"old")
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(FileExistsError, match=name):
        export(tmp_path, b"new")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("target", "cause"), [(".", "index.html is not as an export"), ("index.html", "not a folder")])
def test_the_command_refuses_a_place_that_is_taken_in_one_line(tmp_path, target, cause):
    (tmp_path / "index.html").write_text("mine")
    run = run_python(COVER, "--export", tmp_path / target)
    assert (run.returncode, run.stderr.count("\n"), cause in run.stderr) == (2, 1, True)
    assert contents(tmp_path) == {"index.html": b"mine"}
