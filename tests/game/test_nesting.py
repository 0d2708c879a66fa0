"""Deeply nested text is refused by every reader. On Pyodide, a compiled parser that recursed would crash Python."""

import json

import pytest

import polyblok
from polyblok import bots
from polyblok._base.nesting import DEEPEST, ShallowDecoder, check_toml
from polyblok._base.options import read_options
from polyblok.service import rpc

DEEP = 50_000
LISTS, OBJECTS = "[" * DEEP + "]" * DEEP, '{"a":' * DEEP + "1" + "}" * DEEP


@pytest.mark.parametrize("text", [LISTS, OBJECTS, '{"a":"\\"]}","b":' + LISTS + "}"], ids=["lists", "objects", "text"])
def test_deep_json_is_refused(text):
    for data in (text, text.encode("utf-16")):
        with pytest.raises(polyblok.FormatError, match="nested too deeply"):
            polyblok.from_json(data)
    with pytest.raises(polyblok.RulesError, match="nested too deeply"):
        polyblok.rules.loads(text, "rules.json")
    with pytest.raises(rpc.RequestError, match="nested too deeply"):
        rpc.decode(text.encode())


def test_brackets_in_strings_and_side_by_side_are_not_nesting():
    value = ["[" * 1000, '"{' * 1000, "\\", [[]] * 1000, json.loads("[" * (DEEPEST - 1) + "]" * (DEEPEST - 1))]
    assert json.loads(json.dumps(value), cls=ShallowDecoder) == value


@pytest.mark.parametrize("form", ["komi = {lists}", "komi{dots} = 1", "[board{dots}]"])
def test_deep_toml_is_refused(form):
    with pytest.raises(polyblok.RulesError, match="nested too deeply"):
        polyblok.rules.loads(form.format(lists=LISTS, dots=".a" * DEEP))


@pytest.mark.parametrize("form", ["# {}", 'name = "{}"', "name = '{}'", 'name = """\n"{}""""', "name = '''\n'{}'''"])
def test_dots_in_toml_strings_and_comments_are_not_nesting(form):
    check_toml(text := form.format("a." * 1000) + "\n")
    with pytest.raises(RecursionError):
        check_toml(text + "a." * 1000 + "a = 1")


@pytest.mark.parametrize("part", ["[", "(", "-", "1+", "a.", "not ", "lambda:", "1**", "f()"])
@pytest.mark.parametrize("count", [190, 1900])
def test_a_deep_value_in_a_name_is_refused(part, count):
    with pytest.raises(polyblok.PolyblokError):
        polyblok.rules.get(f"duo:komi={part * count}x")
    with pytest.raises(polyblok.PolyblokError):
        bots.create(f"sage:ideas={part * count}x")


@pytest.mark.parametrize("value", [-1.5e-07, 0x1F, None, b"x", "[" * 99, (), (1,), {1: [(2, "a,b")], "c": {3}}, 1 + 2j])
def test_a_literal_is_still_read_as_one(value):
    assert read_options(f"option={value!r}", "") == [("option", value)]
