"""The installed package under Node. It must answer as the native service does, though its Python is trimmed."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from polyblok import Game, bots, rules
from polyblok.service.dispatch import METHODS
from tests.support.playing import ROOT, random_game
from tests.support.requests import Caller

pytestmark = pytest.mark.pyodide

DATA = ROOT / "tests" / "data"
# The parameters that the client takes before its options.
POSITIONAL = {
    "new": ["rules"],
    "load": ["text"],
    "snapshot": ["seat"],
    "events": ["seat"],
    "push": ["action"],
    "resign": ["seat"],
    "cell_at": ["x", "y"],
    "placement": ["piece", "orientation", "cell"],
    "nearest": ["piece", "cell"],
    "explain": ["action"],
    "find": ["words"],
    "choose": ["bot"],
}
CALLED = {
    "names": "polyblok.names",
    "new": "game = await polyblok.newGame",
    "load": "game = await polyblok.loadGame",
    "cell_at": "game.cellAt",
}
UNWRAPPED = {"choose": "action", "save": "text"}


@pytest.fixture(scope="module")
def node(project):
    """Evaluates JavaScript, and returns a `result` or an `error`."""
    command = ["node", shutil.copy(Path(__file__).with_name("evaluate.js"), project)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:

        def evaluate(expression):
            print(expression, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield evaluate
        process.kill()


class Both:
    """Makes each call in the client and in the native service, and returns what both answered."""

    def __init__(self, node):
        self.node, self.native, self.opened = node, Caller(), {}

    def __call__(self, method, **params):
        expected = self.native.ask(method, **params, **({} if method in ("names", "new", "load") else self.opened))
        arguments = [*(params.pop(name, None) for name in POSITIONAL.get(method, ())), params]
        answer = self.node(f"{CALLED.get(method, f'game.{method}')}(...{json.dumps(arguments)})")
        if "error" in expected:
            assert answer == {"error": {"name": "ServiceError", **expected["error"]}}
            return expected["error"]
        result = expected["result"]
        if method in ("new", "load"):
            self.opened, result = result, {}
        assert answer == {"result": result[UNWRAPPED[method]] if method in UNWRAPPED else result}
        return answer["result"]


@pytest.fixture
def both(node):
    return Both(node)


def test_every_method_answers_as_the_service_does(both):
    assert both("names")["bots"] == list(bots.NAMES)
    both("new", rules="duo:komi=[0,3]")
    both("new", rules=both("rules")["rules"])
    both("geometry")
    assert both("cell_at", x=4.2, y=4.9) == "e10"
    assert not both("placement", piece="V3", orientation=0, cell="c3")["legal"]
    assert both("nearest", piece="V3", cell="c3", orientation=0)["move"] == "e9,f9,e10"
    assert both("explain", action="a1", seat=0)["reason"] == "misses_start"
    assert both("find", words="V3 e10 f9")["actions"] == ["e9,f9,e10", "f9,e10,f10"]
    both("push", action="e10,f10", seat=0)
    assert both("analyze", count=0)["code"] == -32602
    both("push", action=both("choose", bot="pip", seed=1))
    assert both("pop", seat=1)["since"] == 1
    for format in "position", "blksgf", "json":
        both("load", text=both("save", format=format))
        assert both("snapshot", seat=1, parts=["actions"])["scores"] == [2, 3]
    both("resign", seat=1)
    assert both("events", seat=0, since=0)[-1]["kind"] == "end"
    both("close")
    assert both("snapshot")["message"].startswith("there is no open game")
    # A signal takes the place of `cancel`.
    assert {sent["method"] for sent, _ in both.native.traffic} == set(METHODS) - {"cancel"}


@pytest.mark.parametrize("preset", rules.PRESETS)
def test_a_preset_is_played_as_the_service_plays_it(both, preset):
    both("new", rules=preset, seed=1)
    both("rules")
    both("geometry")
    for bot in "random", "pip", "builder", "sage":
        both("push", action=both("choose", bot=bot, seed=2))
    both("snapshot", seat=both("snapshot", parts=[])["player"])
    both("load", text=random_game(preset).to_json())
    assert both("snapshot")["winners"]
    both("events")
    both("save", format="blksgf")


@pytest.mark.parametrize("preset", ["duo", "classic", "trigon", "shuffle"])
@pytest.mark.parametrize("left", [25, 2], ids=["middle", "end"])
def test_every_bot_and_the_analysis_give_legal_actions(node, preset, left):
    game = random_game(preset)
    for _ in range(min(left, len(game.history))):
        game.pop()
    node(f"game = await polyblok.loadGame({json.dumps(game.to_json())})")
    legal = set(map(str, game.legal_moves()))
    for bot in bots.NAMES:
        assert node(f"game.choose('{bot}', {{ seconds: 0.05 }})")["result"] in legal
    assert node("game.analyze({ count: 1, simulations: 8 })")["result"][0]["move"] in legal


@pytest.mark.parametrize("path", [*DATA.glob("games/*"), *DATA.glob("formats/*")], ids=lambda path: path.name)
def test_a_stored_game_opens(both, path):
    assert both("load", text=path.read_text("utf-8"), number=1) == {}
    assert both("snapshot")["pieces"]


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("new", {"rules": "clasic"}),
        ("new", {"rules": "duo:komy=1"}),
        ("new", {"rules": "duo:komi=[0,"}),
        ("new", {"rules": {"board": 3}}),
        ("new", {"rules": "duo", "sead": 1}),
        ("load", {"text": ""}),
        ("load", {"text": "(;GM[Blokus Duo]CA[Shift_JIS]PB[é 東];B[a1])"}),
        ("load", {"text": "[" * 200_000}),
        ("push", {"action": "a1"}),
        ("push", {"action": "e10", "seat": 1}),
        ("push", {"action": "\ud800 é"}),
        ("choose", {"bot": "mastr"}),
        ("pop", {}),
    ],
)
def test_a_wrong_call_gets_the_services_error_and_the_game_goes_on(both, method, params):
    both("new", rules="duo")
    assert both(method, **params)["code"] != -32603
    assert both("push", action="e10")[0]["kind"] == "place"


def test_an_exception_in_the_application_does_not_end_the_engine(node):
    assert "RecursionError" in node("engine.ask('['.repeat(200_000))")["error"]["message"]
    assert node("polyblok.names()")["result"]["bots"] == list(bots.NAMES)


def test_a_number_that_json_lacks_is_not_taken_for_the_default(node):
    error = node("polyblok.newGame('duo', { seed: NaN })")["error"]
    assert error == {"name": "RangeError", "message": "seed cannot be NaN"}


def test_a_search_that_is_not_stopped_runs_to_its_end(node):
    node("game = await polyblok.newGame('duo')")
    found = node("game.analyze({ count: 99, simulations: 30, signal: new AbortController().signal })")["result"]
    expected = bots.Champion(0, simulations=30).analyze(Game("duo"), 99)
    assert sum(each["visits"] for each in found) == sum(each.visits for each in expected) > 20


@pytest.mark.parametrize(
    "search",
    [
        "game.choose('champion', { seconds: 600, signal: AbortSignal.abort() })",
        "game.choose('champion', { seconds: 600, signal: AbortSignal.timeout(100) })",
        "(await game.analyze({ seconds: 600, signal: AbortSignal.timeout(100) }))[0].move",
        "(setTimeout(() => game.close(), 100), game.choose('champion', { seconds: 600 }))",
    ],
)
def test_a_search_that_is_stopped_gives_its_best_move(node, search):
    node("game = await polyblok.newGame('duo')")
    assert "e10" in node(f"Promise.race([{search}, new Promise((wake) => setTimeout(wake, 120_000))])")["result"]
