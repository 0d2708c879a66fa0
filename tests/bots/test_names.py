"""One grammar names a bot everywhere."""

import pytest

from polyblok import ArgumentError, arena, bots
from polyblok.bots.names import BuiltInName, EngineName, OwnName, parse


@pytest.mark.parametrize(
    ("name", "meaning"),
    [
        (" Sage : IDEAS = 08 , size=1e1, ", BuiltInName("sage", {"ideas": 8, "size": 10.0})),
        ("pip:", BuiltInName("pip", {})),
        ("./my/bot.py:Outer.Bot", OwnName("my/bot.py", "Outer.Bot", {})),
        (
            "my:Bot:Depth=2,on=true,n=08,a=b=c",
            OwnName("my", "Bot", {"Depth": 2, "on": True, "n": "08", "a": "b=c"}),
        ),
        (r".\mybot.py:Bot", OwnName("mybot", "Bot", {})),
        (r"old\mybot.py:Bot", OwnName("old/mybot.py", "Bot", {})),
        (r"C:\My Bots\O'Brien.py:Bot:n=1", OwnName("C:/My Bots/O'Brien.py", "Bot", {"n": 1})),
        ("../old/bot.py:Bot", OwnName("../old/bot.py", "Bot", {})),
        ("/a=b/bot.py:Bot", OwnName("/a=b/bot.py", "Bot", {})),
        ("my sage = sage:ideas=8", BuiltInName("sage", {"ideas": 8})),
        ("GTP:engine --book a:b", EngineName("engine --book a:b", None, "gtp")),
        ("json:timeout=2:node bot.js", EngineName("node bot.js", 2, "json")),
        ("gtp:timeout=0.5:engine", EngineName("engine", 0.5, "gtp")),
    ],
)
def test_a_name_is_a_built_in_bot_a_class_or_an_engine(name, meaning):
    parsed = parse(name, bots.NAMES)
    assert (type(parsed), parsed) == (type(meaning), meaning)


def test_a_module_may_have_the_name_of_a_built_in_bot(tmp_path):
    with pytest.raises(ArgumentError, match="name=value"):
        parse("sage:Bot", bots.NAMES, str(tmp_path))
    (tmp_path / "sage.py").touch()
    assert parse("sage:Bot", bots.NAMES, str(tmp_path)) == OwnName("sage", "Bot", {})
    assert parse("sage:ideas=2", bots.NAMES, str(tmp_path)) == BuiltInName("sage", {"ideas": 2})


@pytest.mark.parametrize("name", ["gtp:touch made", "os:mkdir:path=made"])
def test_create_runs_no_code_that_a_name_points_to(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ArgumentError, match="is not a built-in bot"):
        bots.create(name)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("value", ["{[]}", "(" * 500, "-" * 100_000 + "1", "9" * 5000, "\0", "abc"], ids=len)
def test_an_odd_value_is_refused_like_any_wrong_one(value):
    with pytest.raises(ArgumentError, match="ideas must be a whole number"):
        bots.create(f"sage:ideas={value}")


def test_a_built_in_class_keeps_the_name_that_match_files_hold():
    names = arena.Match([bots.Champion, bots.Builder], "duo").names
    assert names == ("polyblok.bots.champion:Champion", "polyblok.bots.builder:Builder")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("pip", "Pip()"),
        ("builder:kept=2.5", "Builder(size=4, kept=2.5, taken=4)"),
        ("master:playouts=2", "Master(ideas=16, playouts=2, size=4, kept=1, taken=4)"),
        ("champion", "Champion()"),
        ("champion:seconds=1", "Champion(seconds=1)"),
        ("champion:level=3", "Champion(level=3)"),
        ("champion:seconds=0.5,simulations=7", "Champion(seconds=0.5, simulations=7)"),
    ],
)
def test_a_bot_shows_its_options(name, shown):
    assert repr(bots.create(name, seed=1)) == shown
