"""Writes Cover as a static site.

All files go into a folder that is named for their contents, so that no cache can mix two exports. Three of them
are also needed at the top, where their addresses never change.
"""

import contextlib
import hashlib
import json
import re
import sys
import tempfile
from pathlib import Path

import routes

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "web"))

from bundle import BundleError, bundle  # noqa: E402

MODULES = ["worker", "routes", "fields", "saves", "sitting", "ladder_play", "free_play"]
AT_THE_TOP = ["cover-offline.js", "cover.webmanifest", "index.html"]
LISTING = "files.json"
INSTALLING = """\
  <link rel="manifest" href="cover.webmanifest">
  <link rel="apple-touch-icon" href="icon-192.png">
"""
ERRORS = (BundleError, OSError)

Files = dict[str, bytes]


def export(folder: Path) -> int:
    """Write the site, and return its bytes. It replaces an earlier export, and touches no other file."""
    check_free(folder)
    files = page_files() | engine_files()
    write_site(folder, files)
    return sum(map(len, files.values()))


def page_files() -> Files:
    files = {path.name: path.read_bytes() for part in ("page", "site") for path in (HERE / part).glob("[!.]*")}
    files["index.html"] = files["index.html"].replace(b"</head>", f"{INSTALLING}</head>".encode())
    return files | {"setup.js": f"export default {routes.written(routes.offers())};\n".encode()}


def engine_files() -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        paths = bundle(Path(scratch), [HERE / f"{name}.py" for name in MODULES], "worker:handle")
        return {f"engine/{path.name}": path.read_bytes() for path in paths}


def exports_in(folder: Path) -> dict[Path, list[str]]:
    """The folder of each export, with the names of its files."""
    found = {}
    for listing in folder.glob(f"cover-{'[0-9a-f]' * 12}/{LISTING}"):
        with contextlib.suppress(ValueError):
            if isinstance(names := json.loads(listing.read_bytes()), list) and LISTING in names:
                found[listing.parent] = names
    return found


def check_free(folder: Path) -> None:
    """A file at the top is Cover's only if an export's own folder has the same."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is not a folder")
    for name in AT_THE_TOP:
        ours = [(earlier / name).read_bytes() for earlier in exports_in(folder) if (earlier / name).is_file()]
        if (folder / name).exists() and (folder / name).read_bytes() not in ours:
            raise FileExistsError(f"{folder / name} is not as an export wrote it: move it, or choose another folder")


def write_site(folder: Path, files: Files) -> None:
    """The page is replaced only when all that it needs is there, so an export that is cut short breaks no site."""
    digest = hashlib.sha256(b"".join(hashlib.sha256(name.encode() + files[name]).digest() for name in sorted(files)))
    own = folder / f"cover-{digest.hexdigest()[:12]}"
    addresses = re.compile(rb'((?:href=|src=|"src": )")([\w-]+\.(?:css|js|png|svg)")')
    files = {
        LISTING: json.dumps(sorted([LISTING, *files])).encode(),
        **files,
        **{name: addresses.sub(rf"\1{own.name}/\2".encode(), files[name]) for name in AT_THE_TOP},
    }
    for name, data in files.items():
        write_whole(own / name, data)
    for name in AT_THE_TOP:
        write_whole(folder / name, files[name])
    for earlier, listed in exports_in(folder).items():
        if earlier != own:
            remove(earlier, listed)


def write_whole(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        (draft := Path(scratch, path.name)).write_bytes(data)
        draft.replace(path)


def remove(earlier: Path, listed: list[str]) -> None:
    """Delete what an export listed, and the folders that are then empty."""
    for path in [*sorted(earlier.rglob("*"), reverse=True), earlier]:
        if path.relative_to(earlier).as_posix() in listed:
            path.unlink()
        elif path in (earlier, earlier / "engine"):
            with contextlib.suppress(OSError):
                path.rmdir()
