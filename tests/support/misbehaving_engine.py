"""A GTP engine with one fault: `misbehaving_engine.py FOLDER FAULT [ARGUMENT...]`.

It answers every genmove with e10. In FOLDER it logs its arguments and commands, and its processes' ids.
"""

import os
import pathlib
import signal
import subprocess
import sys
import time

folder, fault = pathlib.Path(sys.argv[1]), sys.argv[2]


def note(name, text):
    with open(folder / name, "a") as file:
        print(text, file=file)


def genmove():
    if fault == "flood":
        sys.stderr.write("thinking\n" * 500_000)
    if fault == "logs":
        print("==== thinking ====\n" * 100_000 + "." * 3_000_000)
    if fault == "crash" or (fault == "crash-once" and len((folder / "pids").read_text().split()) == 1):
        sys.exit("out of cheese")
    if fault == "hang":
        time.sleep(60)
    while fault == "babble":
        print("x" * 1000)
    return fault.removeprefix("say:") if fault.startswith("say:") else "= e10"


note("pids", os.getpid())
note("arguments", sys.argv[3:])
if fault == "no-start":
    sys.exit("Error: no such level")
if fault == "loads":
    time.sleep(1.2)
if fault in ("hang", "stubborn"):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    note("pids", subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(60)"]).pid)
if fault == "chatty":
    sys.stdout.reconfigure(newline="\r\n")
    print("Welcome!\n")

for line in sys.stdin:
    note("commands", line.strip())
    command = line.split()[0]
    if command == "quit" and fault == "stubborn":
        time.sleep(60)
    reply = genmove() if command == "genmove" else "= Faulty" if command == "name" else "="
    is_refused = command in fault.removeprefix("lacks:").split(",") or (fault == "whole-seconds" and "." in line)
    print("? no such thing" if is_refused else reply, end="\n\n", flush=True)
