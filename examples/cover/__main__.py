"""Start the Cover game, and open the address that it prints: python examples/cover"""

import argparse
import contextlib
import socket


def main() -> None:
    parser = argparse.ArgumentParser(prog="python examples/cover", description="Play the Cover ladder in a browser.")
    parser.add_argument("--port", type=int, default=8000, help="the port on 127.0.0.1; 0 takes any free one")
    port = parser.parse_args().port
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


if __name__ == "__main__":
    main()
