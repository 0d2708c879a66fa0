"""Start the Cover game, and open the address that it prints: python examples/cover"""

import argparse
import contextlib
import socket
from pathlib import Path


def serve(parser: argparse.ArgumentParser, port: int) -> None:
    try:
        import uvicorn
        from server import app
    except ModuleNotFoundError as error:
        parser.exit(2, f'Cover needs {error.name}: run pip install ".[cover]" in polyblok\'s folder\n')
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        parser.exit(2, f"Cover cannot use port {port}, so choose another with --port: {error}\n")
    print(f"Cover is at http://127.0.0.1:{listener.getsockname()[1]} (Ctrl-C stops it)", flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def write(parser: argparse.ArgumentParser, folder: Path) -> None:
    try:
        import export
    except ModuleNotFoundError as error:
        parser.exit(2, f"Cover needs {error.name}: run pip install . in polyblok's folder\n")
    try:
        export.check_free(folder)
        print("Packing Python and polyblok for the browser. The first time, this takes some minutes.", flush=True)
        size = export.export(folder)
    except export.ERRORS as error:
        parser.exit(2, f"Cover was not exported: {error}\n")
    print(f"Cover is in {folder} ({size / 1e6:.1f} MB). Copy that folder to any file host.")
    print("To try it here, run python -m http.server --bind 127.0.0.1 in it.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python examples/cover", description="Play the Cover ladder in a browser.")
    ways = parser.add_mutually_exclusive_group()
    ways.add_argument("--port", type=int, default=8000, help="the port on 127.0.0.1; 0 takes any free one")
    ways.add_argument("--export", type=Path, metavar="FOLDER", help="write a static site, which needs no server")
    options = parser.parse_args()
    if options.export is None:
        serve(parser, options.port)
    else:
        write(parser, options.export)


if __name__ == "__main__":
    main()
