"""JSON-RPC 2.0 as its specification has it, the parameters, and the limits."""

import gc
import threading

import pytest

import polyblok
from polyblok.service import Service, dispatch
from tests.support.requests import Caller, request

LONG = {"bot": "champion", "seconds": 600}


@pytest.fixture
def call():
    caller = Caller()
    caller("new", rules="duo")
    return caller


def brief(response):
    return response["id"], response["error"]["code"] if "error" in response else response["result"]


@pytest.mark.parametrize("id", [7, "seven", 7.5, None])
def test_a_response_has_the_id_of_its_request(id):
    assert Service().handle(request("new", id)) == {"jsonrpc": "2.0", "id": id, "result": {"game": 1}}


@pytest.mark.parametrize(
    ("message", "id"),
    [
        (1, None),
        (None, None),
        ([], None),
        ({"jsonrpc": "2.0", "method": 1, "params": "bar"}, None),
        ({"jsonrpc": 2.0, "id": 3, "method": "new"}, 3),
        ({"id": 3, "method": "new"}, 3),
        ({"jsonrpc": "2.0", "id": 3, "method": "new", "params": None}, 3),
        (request("new", [3]), None),
        (request("new", True), None),
        (request("new", float("inf")), None),
    ],
)
def test_an_invalid_request_is_answered_even_without_an_id(message, id):
    assert brief(Service().handle(message)) == (id, -32600)


def test_a_notification_is_carried_out_and_never_answered(call):
    for method, params in ("push", {"game": 1, "action": "e10"}), ("push", {}), ("dance", {}):
        assert call.service.handle({"jsonrpc": "2.0", "method": method, "params": params}) is None
    assert call("snapshot", game=1)["scores"] == [1, 0]


def test_a_batch_is_carried_out_in_order_with_a_response_for_each_request(call):
    push = {"jsonrpc": "2.0", "method": "push", "params": {"game": 1, "action": "e10"}}
    batch = [push, request("choose", "a", game=1, bot="pip"), 1, request("dance", "b"), request("close", "c", game=1)]
    chosen, *others = call.service.handle(batch)
    assert "j5" in chosen["result"]["action"]
    assert list(map(brief, others)) == [(None, -32600), ("b", -32601), ("c", None)]
    assert call.service.handle([push, push]) is None
    assert brief(call.service.handle([push] * 101)) == (None, 3)


@pytest.mark.parametrize(
    ("method", "params", "cause"),
    [
        ("snapshot", {}, "'game' is missing"),
        ("snapshot", {"game": 2}, "no open game 2"),
        ("close", {"game": 2}, "no open game 2"),
        ("snapshot", {"game": True}, "'game' must be a whole number"),
        ("snapshot", {"game": 1, "seat": 2}, "from 0 to 1"),
        ("snapshot", {"game": 1, "parts": ["feet"]}, "one of polygons, hands"),
        ("events", {"game": 1, "sinse": 1}, "this method has game, seat, since"),
        ("push", {"game": 1, "action": 5}, "'action' must be a string"),
        ("push", {"game": 1, "action": "resign 1"}, "is not a move"),
        ("resign", {"game": 1}, "only a seat can resign"),
        ("new", {"rules": "chess"}, "not a rule set"),
        ("new", {"rules": "pyproject.toml"}, "not a rule set"),
        ("new", {"rules": {"board": 1}}, "is missing from the rules"),
        ("load", {"text": "README.md"}, "it is not a"),
        ("choose", {"game": 1, "bot": "json:true"}, "not a built-in bot"),
        ("choose", {"game": 1, "bot": "os:getcwd"}, "not a built-in bot"),
        ("choose", {"game": 1, "bot": "pip", "seconds": 601}, "from 0.001 to 600"),
        ("analyze", {"game": 1, "count": 0}, "count must be"),
    ],
)
def test_wrong_parameters_are_named(call, method, params, cause):
    error = call.error(method, **params)
    assert (error["code"], cause in error["message"]) == (-32602, True), error


def test_parameters_go_by_name_and_may_be_left_out(call):
    assert brief(call.service.handle({**request("new"), "params": ["duo"]})) == (1, -32602)
    assert brief(call.service.handle({"jsonrpc": "2.0", "id": 1, "method": "new"})) == (1, {"game": 2})


@pytest.mark.parametrize("method", dispatch.METHODS)
def test_no_value_of_a_parameter_is_an_internal_error(call, method):
    usual = {"game": 1, "action": "e10", "words": "F", "piece": "F", "cell": "e10", "orientation": 0, "x": 1, "y": 1}
    usual |= {"bot": "pip", "text": "pb1", "id": 1, "simulations": 1}
    known = dispatch.parameters(dispatch.METHODS[method])
    for name in known:
        for value in None, True, -1, 10**400, 0.5, "", "\ud800", [], [[]], ["\0"], {}, {"board": {}, "starts": 1}:
            sent = request(method)
            sent["params"] = {key: usual[key] for key in known if key in usual} | {name: value}
            stop = threading.Event()
            stop.set()
            assert call.service.handle(sent, stop).get("error", {}).get("code") != -32603, (name, value)


def test_a_whole_number_may_be_written_with_a_point(call):
    data = polyblok.rules.to_data("duo")
    data["board"]["width"] = 14.0
    game = call("new", rules=data, seed=1.0)["game"]
    assert call("snapshot", game=float(game), seat=1.0)["seat"] == 1


def test_a_fault_of_ours_is_an_internal_error_and_the_service_goes_on(call, monkeypatch):
    monkeypatch.setattr(polyblok.kit, "events", lambda *_: 1 / 0)
    assert call.error("events", game=1) == {"code": -32603, "message": "ZeroDivisionError: division by zero"}
    assert call("snapshot", game=1)["turn"] == "blue"


def test_open_games_are_limited_and_closed_ones_leave_nothing(call):
    for _ in range(999):
        call("new", rules="duo")
    assert call.error("new")["code"] == 3
    for game in range(1, 1001):
        call("close", game=game)
    assert call("new")["game"] == 1001
    assert sum(isinstance(each, polyblok.BaseGame) for each in gc.get_referents(call.service._games)) == 1


def test_a_search_works_on_the_game_as_it_was(call):
    search = call.service.begin(request("choose", game=1, bot="pip"))
    call("push", game=1, action="e10")
    assert "e10" in search()["result"]["action"]


@pytest.mark.parametrize(("method", "params"), [("cancel", {"id": "long"}), ("close", {"game": 1})])
def test_a_search_that_is_cancelled_answers_with_its_best_so_far(call, method, params):
    search = call.service.begin(request("choose", "long", game=1, **LONG))
    call("new", rules="duo")
    other = call.service.begin(request("analyze", "other", game=2, simulations=20, count=1000))
    assert call.service.handle({**request(method), "params": params})["result"] is None
    assert "e10" in search()["result"]["action"]
    assert sum(each["visits"] for each in other()["result"]) > 15


def test_searches_are_limited_until_one_ends(call):
    searches = [call.service.begin(request("choose", game=1, bot="pip")) for _ in range(16)]
    assert call.error("choose", game=1, bot="pip")["code"] == 3
    searches[0]()
    assert "e10" in call("choose", game=1, bot="pip")["action"]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *((field, ["a1"] * 5000) for field in ("pieces", "starts", "first_piece", "komi")),
        *((field, [0] * 20) for field in ("colors", "seats", "teams")),
        *((field, [[0] * 20]) for field in ("seats", "teams")),
        ("removed", {"blue": ["X"] * 5000}),
        ("removed", {"blue" + " " * spaces: [] for spaces in range(20)}),
        ("obstacles", {"layout": ["a1"] * 5000}),
    ],
)
def test_a_list_that_no_rules_can_have_is_refused_by_its_length(field, value):
    error = Caller().error("new", rules=polyblok.rules.to_data("duo") | {field: value})
    assert "items, which is more than any rules can have" in error["message"]


@pytest.mark.parametrize("change", ["obstacles={}", "obstacles.layout=[{}]"])
def test_a_huge_number_in_the_name_of_rules_is_a_wrong_parameter(change):
    assert Caller().error("new", rules="duo:" + change.format("0x" + "f" * 5000))["code"] == -32602
