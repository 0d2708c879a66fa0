"""Serve games to a front end in any language, over JSON-RPC 2.0 on standard input and output."""

from __future__ import annotations

import argparse
import json
import sys


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--schema", action="store_true", help="print the JSON Schema of every message, and exit")


def run(options: argparse.Namespace) -> None:
    if options.schema:
        from polyblok.service.schema import schema

        print(json.dumps(schema(), indent=2))
    else:
        from polyblok.cli.serving import serve

        serve(sys.stdin.buffer, sys.stdout.buffer)
