import ast
import base64
import json
import sys

import httpx
import pytest

import polyblok
from polyblok import bots, ladder
from tests.support.cover_saves import free_save, free_save_at, game_of, lopsided_game, sample, save_of
from tests.support.playing import DATA, ROOT, run_python


@pytest.fixture(scope="module")
def client(address):
    with httpx.Client(base_url=f"{address}/api/", trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture
def ask(client):
    return lambda name, /, **fields: client.post(name, json=fields).raise_for_status().json()


def test_a_save_of_version_1_still_opens(ask):
    old = sample("cover-save-1")
    answer = ask("view", save=old)
    assert answer["save"] == {**old, "version": 2, "game": {**old["game"], "hint": None}}
    assert [answer["game"][field] for field in ("rules", "scores", "turn")] == ["cover_2", [2, 8], "blue"]
    assert [table["open"] for table in answer["progress"]] == [True] * 3 + [False] * 4


@pytest.mark.parametrize(("route", "name"), [("view", "cover-save-2"), ("free/view", "cover-free-save-2")])
def test_a_save_of_version_2_opens_with_its_hint(ask, route, name):
    save = sample(name)
    answer = ask(route, save=save)
    assert (answer["save"], answer["hint"]["move"]) == (save, save.get("game", save)["hint"])


def test_a_hint_lasts_for_one_decision_and_a_damaged_one_costs_no_game(ask):
    save = sample("cover-free-save-2")
    for name, fields in ("move", {"move": "d9,d8"}), ("undo", {}), ("resign", {}):
        assert ask(f"free/{name}", save=save, **fields)["save"]["hint"] is None
    assert ask("free/view", save={**save, "hint": "<b>"})["hint"] is None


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


def test_stars_earned_elsewhere_are_added_and_unreadable_ones_are_not(ask):
    earned = [save_of(table=4)["progress"], {"stars": [3] * 7}, None]
    assert ask("view", save=sample(), earned=earned)["save"]["progress"]["stars"] == [2, 1, 1, 0, 0, 0, 0]


def test_a_free_save_of_version_1_still_opens(ask):
    save = sample("cover-free-save-1")
    answer = ask("free/view", save=save)
    assert answer["save"] == {**save, "version": 2, "helped": False, "hint": None}
    assert (answer["game"]["scores"], answer["game"]["resigned"]) == ([-74, -74, -79, -84], [1])


def test_a_free_save_of_version_3_opens_with_the_rules_that_were_loaded(ask):
    save = sample("cover-free-save-3")
    answer = ask("free/view", save=save)
    assert (answer["save"], answer["game"]["about"]["title"], answer["game"]["scores"]) == (save, "ring", [1, 3])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_rules_file_is_read_from_its_bytes(ask, encoding):
    ring = DATA / "rules" / "ring.toml"
    contents = base64.b64encode(ring.read_text().replace('"ring"', '"Größe"').encode(encoding)).decode()
    loaded = ask("free/rules", name="ring.toml", contents=contents)["rules"]
    assert polyblok.rules.from_data(loaded) == polyblok.rules.load(ring).replace(name="Größe")


@pytest.mark.parametrize(("name", "title"), [("duo", "duo"), ("duo:komi=[0,3]", "duo with changes")])
def test_loaded_rules_do_not_pass_for_the_preset_whose_name_they_keep(ask, name, title):
    assert ask("free/geometry", rules=polyblok.rules.to_data(name))["about"]["title"] == title


def test_a_download_gives_no_hidden_card_away_until_the_game_is_over(ask):
    def downloaded(save):
        return polyblok.loads(ask("free/download", save=save, format="json")["text"])

    save = free_save_at("shuffle", lambda game: len(game.placed) == 8)
    games, real = [downloaded(save) for _ in range(4)], game_of(save)
    assert [(game.view(0), game.placed, game.history) for game in games] == [(real.view(0), real.placed, ())] * 4
    assert len({tuple(game.view(seat).hand for seat in (1, 2, 3)) for game in games}) > 1
    over = free_save_at("shuffle", lambda game: game.is_over)
    assert downloaded(over).history == game_of(over).history


@pytest.mark.parametrize("rules", polyblok.rules.PRESETS)
def test_every_preset_is_played_hinted_resigned_and_taken_back(ask, client, rules):
    lineup = {field: free_save(rules, seat=1)[field] for field in ("rules", "seat", "opponents")}
    replied = ask("free/reply", save=ask("free/start", lineup=lineup)["save"])["save"]
    hint = ask("free/hint", save=replied)["hint"]
    moved = ask("free/move", save=replied, move=hint["move"])["save"]
    resigned = ask("free/resign", save=moved)
    assert (resigned["game"]["resigned"], resigned["save"]["moves"][1:]) == ([1], [hint["move"], "resign"])
    assert ask("free/undo", save=resigned["save"])["save"] == {**moved, "helped": True}
    assert ask("free/undo", save=moved)["save"] == {**replied, "helped": True}
    cells = client.get(f"geometry/{rules}").json()["board"]["cells"]
    assert len(cells) == len(polyblok.rules.get(rules).board.cells)


def test_the_opponents_are_every_bot_and_every_level(client):
    offered = client.get("setup").json()["opponents"]
    assert {type(bots.create(name)).__name__.lower() for name in offered} == set(bots.NAMES)
    with pytest.raises(polyblok.ArgumentError):
        bots.create(f"champion:level={sum('level' in name for name in offered) + 1}")


@pytest.mark.parametrize("phase", ["card", "declare", "lift"])
def test_a_hint_may_be_any_decision(ask, phase):
    save = free_save_at("shuffle", lambda game: game.player == 0 and game.phase == phase)
    assert game_of(save).is_legal(ask("free/hint", save=save)["hint"]["move"])


def test_a_thinking_bot_is_heard_from_before_it_has_its_move(client):
    save = free_save("classic", ["a20"], bot="champion:level=9")
    with client.stream("POST", "free/reply", json={"save": save}) as response:
        assert (next(response.iter_raw()).strip(), response.headers["Polyblok-Cover"]) == (b"", "1")


@pytest.mark.parametrize(
    ("name", "fields", "cause"),
    [
        ("move", {"save": save_of(), "move": "a1"}, "must cover e10"),
        ("move", {"save": save_of(), "move": "pass"}, "cannot pass"),
        ("move", {"save": save_of(), "move": "<b>"}, "not a move"),
        ("move", {"save": save_of(), "move": 3}, "move: it must be a string"),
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
        ("view", {"save": {**save_of(), "version": 3}}, "save.version"),
        ("view", {"save": {**save_of(), "progress": {}}}, "not saved progress"),
        ("view", {"save": free_save("duo")}, "save."),
        ("free/view", {"save": {**free_save("duo"), "version": 4}}, "save.version"),
        ("free/view", {"save": {**free_save("duo"), "rules": "chess"}}, "not a rule set"),
        ("free/view", {"save": free_save("duo", seat=2)}, "seats 0 to 1, not 2"),
        ("free/view", {"save": {**free_save("duo"), "opponents": []}}, "a bot for each other seat"),
        ("free/view", {"save": free_save("duo", bot="sage:playouts=999")}, "is not an opponent"),
        ("free/view", {"save": free_save("classic", ["resign", "resign"])}, "move 2 of the saved game"),
        ("free/move", {"save": free_save("duo"), "move": "resign 1"}, "not a move"),
        ("free/hint", {"save": free_save("duo", seat=1)}, "not your turn"),
        ("free/resign", {}, "no game is running"),
        ("free/view", {"save": {**free_save("duo"), "rules": {"name": "x"}}}, "'board' is missing"),
        ("free/rules", {"name": "a.toml", "contents": "?"}, "contents: it must be Base64"),
        ("free/rules", {"name": "a.toml", "contents": "PQ=="}, "a.toml: it is not valid TOML"),
        ("free/download", {"save": free_save("shuffle"), "format": "blksgf"}, "cannot express the rules"),
        ("download", {"save": save_of(), "format": "pdf"}, "format: it must be 'json' or 'blksgf'"),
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


@pytest.mark.parametrize("name", ["", "main.js", "style.css"])
def test_a_browser_must_check_its_copy_of_a_file_at_each_visit(client, address, name):
    first = client.get(f"{address}/{name}")
    again = client.get(first.url, headers={"If-None-Match": first.headers["ETag"]})
    assert (first.status_code, again.status_code) == (200, 304)
    assert first.headers["Cache-Control"] == again.headers["Cache-Control"] == "no-cache"


def test_a_port_in_use_gets_one_line(address):
    run = run_python(ROOT / "examples" / "cover", "--port", address.rpartition(":")[2])
    assert (run.returncode, run.stderr.count("\n"), "--port" in run.stderr) == (2, 1, True)


def test_the_game_uses_public_names_only():
    modules = {name: getattr(polyblok, name) for name in ("bots", "kit", "ladder", "sgf")}
    for file in (ROOT / "examples" / "cover").glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("polyblok"):
                assert node.module in ("polyblok", "polyblok.rules")
                assert {name.name for name in node.names} <= {*sys.modules[node.module].__all__, *modules}
            elif isinstance(node, ast.Attribute):
                owner = ast.unparse(node.value)
                assert owner == "self" or node.attr.endswith("__") or not node.attr.startswith("_")
                assert owner not in modules or node.attr in modules[owner].__all__
