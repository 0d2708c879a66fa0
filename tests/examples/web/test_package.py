"""What `npm pack` makes: its version, its types, and the manual's programs under Node and Vite."""

import json
import re
import shutil
import subprocess

import pytest

import polyblok
from tests.support.chromium import chromium
from tests.support.file_host import hosting
from tests.support.playing import ROOT
from tests.support.web import npm

MANUAL = "".join(re.findall(r"^```js\n(.*?)^```$", (ROOT / "docs/web.md").read_text("utf-8"), re.MULTILINE | re.DOTALL))
LAST_LINE = "The first piece must cover blue's starting point."
TYPED = """\
import { load } from "polyblok";
import type { Color, Snapshot } from "polyblok/protocol";

const game = await (await load()).newGame("duo", { seed: 1 });
const whole: Snapshot = await game.snapshot(0);
const turn: Color | null = whole.turn;
await game.push((await game.snapshot(0, { parts: ["actions"] })).actions[0], { seat: 0 });
"""
MISTAKES = [
    "whole.scorse;",
    "whole.turn === 'purple';",
    "(await game.snapshot(0, { parts: [] })).actions[0];",
    "game.push(3);",
    "game.choose('pip', { second: 1 });",
    "game.save({ format: 'png' });",
    "(await game.choose('pip')).action;",
    "(await game.explain('a1')).rule;",
]


def tsc(packed, folder, *arguments):
    command = [packed / "node_modules/.bin/tsc", "--noEmit", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout


def test_the_package_has_polybloks_version():
    assert json.loads((ROOT / "examples/web/package.json").read_text())["version"] == polyblok.__version__


@pytest.mark.pyodide
def test_the_types_refuse_each_mistake_and_nothing_else(packed, project):
    (project / "typed.ts").write_text(TYPED + "\n".join(MISTAKES))
    printed = tsc(packed, project, "--strict", "--module", "nodenext", "typed.ts")
    first = TYPED.count("\n") + 1
    assert re.findall(r"^(\S+)\((\d+),", printed, re.MULTILINE) == [
        ("typed.ts", str(line)) for line in range(first, first + len(MISTAKES))
    ]


@pytest.mark.pyodide
def test_the_client_fails_its_check_if_the_protocol_changes(packed, tmp_path):
    folder = shutil.copytree(packed, tmp_path / "web", ignore=shutil.ignore_patterns("node_modules"))
    (folder / "node_modules").symlink_to(packed / "node_modules")
    types = folder / "types/protocol.d.ts"
    types.write_text(types.read_text().replace("words: string", "typed: string"))
    assert re.match(r"polyblok\.js\(.*words", tsc(packed, folder))


@pytest.mark.pyodide
def test_the_manuals_programs_run_under_node_and_then_it_exits(project):
    (project / "manual.js").write_text(MANUAL)
    *events, move, rule = subprocess.check_output(["node", "manual.js"], cwd=project, timeout=300).decode().splitlines()
    assert (" places " in events[0], "e10" in move, rule) == (True, True, LAST_LINE)


@pytest.mark.pyodide
def test_the_manuals_programs_run_in_a_page_that_vite_built(project):
    (project / "manual.js").write_text(MANUAL)
    (project / "index.html").write_text('<script type="module" src="manual.js"></script>')
    npm(project, "exec", "--", "vite", "build", "--base", "./")
    with hosting(project / "dist") as host, chromium() as browser:
        page = browser.new_page()
        with page.expect_console_message(lambda message: message.text == LAST_LINE, timeout=300_000):
            page.goto(host.address)
        assert page.page_errors() == []


@pytest.mark.pyodide
def test_a_closed_engine_rejects_what_waits_and_what_follows(project):
    program = """
    import { Polyblok, StoppedError } from "polyblok";
    import { Engine } from "./node_modules/polyblok/engine/engine.js";

    const polyblok = new Polyblok(new Engine());
    const waiting = polyblok.names();
    polyblok.close();
    for (const { reason } of await Promise.allSettled([waiting, polyblok.names()]))
      console.log(reason instanceof StoppedError, reason.message);
    """
    printed = subprocess.check_output(["node", "--input-type=module", "-e", program], cwd=project, timeout=300)
    assert printed.decode().splitlines() == ["true The engine was closed"] * 2
