import ast
import json

import httpx
import pytest

import polyblok
from polyblok import ladder
from tests.support.cover_saves import game_of, lopsided_game, sample, save_of
from tests.support.playing import ROOT, run_python


@pytest.fixture(scope="module")
def client(address):
    with httpx.Client(base_url=f"{address}/api/", trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture
def ask(client):
    return lambda name, **fields: client.post(name, json=fields).raise_for_status().json()


def test_a_save_of_version_1_still_opens(ask):
    answer = ask("view", save=sample())
    assert answer["save"] == sample()
    assert (answer["game"]["scores"], answer["game"]["turn"]) == ([2, 8], "blue")
    assert [table["open"] for table in answer["progress"]] == [True] * 3 + [False] * 4


@pytest.mark.parametrize("table", ladder.TABLES, ids=lambda table: table.number)
def test_every_table_has_opponents_that_move(ask, table):
    save = ask("start", save=save_of(table=table.number), table=table.number, first=1)["save"]
    for _ in table.opponents:
        save = ask("reply", save=save)["save"]
    assert game_of(save).player == 0


def test_the_same_save_gets_the_same_reply(ask):
    save = save_of(["e10"])
    assert ask("reply", save=save) == ask("reply", save=save) != ask("reply", save=save_of(["e10"], seed=2))


def test_a_win_opens_the_next_table_and_help_makes_it_one_star(ask):
    *moves, last = [str(move) for _, move in lopsided_game(loser=1)]
    won = ask("move", save=save_of(moves), move=last)
    assert won["progress"][0]["stars"] == ladder.table(1).stars(game_of(won["save"])) >= 1
    assert [table["open"] for table in won["progress"][:3]] == [True, True, False]
    hinted = ask("hint", save=save_of(moves))
    assert hinted["hint"]["move"] in game_of(hinted["save"]).legal_moves()
    assert hinted["save"]["game"]["helped"]
    assert ask("move", save=hinted["save"], move=last)["progress"][0]["stars"] == 1
    undone = ask("undo", save=won["save"])
    assert (undone["save"]["game"], undone["progress"]) == (save_of(moves, helped=True)["game"], won["progress"])


@pytest.mark.parametrize(
    ("name", "fields", "cause"),
    [
        ("move", {"save": save_of(), "move": "a1"}, "must cover e10"),
        ("move", {"save": save_of(), "move": "pass"}, "cannot pass"),
        ("move", {"save": save_of(), "move": "<b>"}, "not a move"),
        ("move", {"save": save_of(), "move": 3}, "move: Input should be a valid string"),
        ("move", {"save": save_of(["e10"]), "move": "j5"}, "not your turn"),
        ("move", {"move": "e10"}, "no game is running"),
        ("reply", {"save": save_of()}, "no opponent is to move"),
        ("undo", {"save": save_of(["j5"], first=1)}, "no move to take back"),
        ("start", {"table": 2, "first": 0}, "table 2 is closed"),
        ("start", {"table": 8, "first": 0}, "from 1 to 7"),
        ("start", {"table": 1, "first": 2}, "moves first"),
        ("why", {"save": save_of(), "piece": "X", "orientation": 9, "cell": "a1"}, "orientation"),
        ("view", {"save": save_of(["e10", "j5", "e11,e12"])}, "move 3 of the saved game"),
        ("view", {"save": save_of(["e10"] * 101)}, "at most 100"),
        ("view", {"save": save_of(seed=-1)}, "save.game.seed"),
        ("view", {"save": {**save_of(), "version": 2}}, "save.version"),
        ("view", {"save": {**save_of(), "progress": {}}}, "not saved progress"),
    ],
)
def test_a_bad_request_gets_its_cause(client, name, fields, cause):
    response = client.post(name, json=fields)
    assert response.status_code in (400, 422)
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    "body", [b"", b"{", b"\xff\xfe", b"[" * 9000, b'{"\\ud800": 1}', b'{"save": NaN}'], ids=range(6)
)
def test_a_body_that_is_no_request_is_refused(client, body):
    response = client.post("view", content=body)
    assert (response.status_code, bool(response.json()["detail"])) == (422, True)


def test_an_oversized_request_is_refused_with_or_without_its_length(client):
    body = json.dumps({"save": save_of()}).encode() + b" " * 20_000
    for content in body, iter([body[:10_000], body[10_000:]]):
        response = client.post("view", content=content)
        assert (response.status_code, "larger than" in response.json()["detail"]) == (413, True)


def test_a_port_in_use_gets_one_line(address):
    run = run_python(ROOT / "examples" / "cover", "--port", address.rpartition(":")[2])
    assert (run.returncode, run.stderr.count("\n"), "--port" in run.stderr) == (2, 1, True)


def test_the_game_uses_public_names_only():
    modules = {name: getattr(polyblok, name) for name in ("bots", "kit", "ladder")}
    for file in (ROOT / "examples" / "cover").glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("polyblok"):
                assert {name.name for name in node.names} <= {*polyblok.__all__, *modules}
            elif isinstance(node, ast.Attribute):
                owner = ast.unparse(node.value)
                assert owner == "self" or not node.attr.startswith("_")
                assert owner not in modules or node.attr in modules[owner].__all__
