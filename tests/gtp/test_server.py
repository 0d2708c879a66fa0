import json
import re

import pytest

import polyblok
from polyblok import bots, sgf
from tests.support.gtp_replies import replies
from tests.support.playing import DATA, after, run_python

RECORDS = DATA / "reference" / "records"


def test_ids_come_back_and_comments_and_empty_lines_get_no_reply():
    script = "\ufeff# a comment", "", "7 name # why", "\t8\tnonsense\r", "protocol_version", "9", "quit", "name"
    assert replies(*script) == ["=7 polyblok", "?8 unknown command", "= 2", "?9 unknown command", "="]


def test_the_documented_commands_are_known_and_listed():
    names = "all_legal clear_board final_score genmove known_command list_commands loadsgf name play quit reg_genmove"
    names = f"{names} showboard undo version set_game set_random_seed g p get_place cputime protocol_version".split()
    names += ["get_value", "move_values", "param", "param_base", "savesgf", "time_left", "time_settings"]
    listed, unknown, *known = replies("list_commands", "known_command x", *(f"known_command {n}" for n in names))
    assert (listed.split()[1:], unknown, set(known)) == (sorted(names), "= false", {"= true"})
    assert float(replies("cputime")[0][2:]) > 0


@pytest.mark.parametrize(
    "command",
    [
        *("play w a1", "play w", "play 2 j5", "play w pass", "p e10", "p x", "genmove", "genmove 3", "g w"),
        *("undo 1", "clear_board now", "set_game Nexos", "set_game", "set_random_seed x", "all_legal red", "quit 1"),
        *("loadsgf missing", f'loadsgf "{RECORDS / "expected.json"}"', f'loadsgf "{RECORDS / "classic.blksgf"}" 0'),
        *("param x 1", "param use_book", "param use_book 2", "param rave_weight x", "param fixed_simulations -1"),
        *("savesgf", "savesgf missing/a", "time_settings 1 1", "time_settings -1 0 0", "time_left b nan 0"),
        b"play w \xff\xfe",
        pytest.param("play w j5" + " " * 200_000 + "x", id="long"),
    ],
)
def test_a_bad_command_is_refused_and_changes_nothing(command):
    rest = "showboard", "g", "undo", "undo", "undo", "param"
    _, refusal, *after_it = replies("p e10", command, *rest)
    assert refusal.startswith("? ")
    assert after_it == replies("p e10", *rest)[1:]


def test_genmove_plays_and_reg_genmove_does_not():
    asked, undone, played, left = replies("reg_genmove b", "undo", "genmove b", "all_legal b")
    assert polyblok.Game("duo").is_legal(asked[2:])
    assert undone == "? cannot undo"
    assert left.split()[1:] == list(map(str, after("duo", played[2:]).legal_moves("blue")))


def test_any_color_may_move_out_of_turn():
    *_, generated, undone, score = replies("play W J5", "play white i4, i3", "genmove w", "undo", "final_score")
    assert (generated[0], undone, score) == ("=", "=", "= W+3")


def test_g_and_p_follow_the_turn_to_the_end():
    *moves, undone, last = replies("p e10", *["g"] * 45, "undo", "g")
    assert after("duo", "e10", *(move[2:] for move in moves[1:] if move != "= pass")).is_over
    assert (moves[-1], undone) == ("= pass", "=")
    assert last != "= pass"


def test_a_stuck_color_passes():
    answers = replies(
        f'loadsgf "{RECORDS / "duo.blksgf"}" 27', "genmove b", "play b pass", "all_legal b", "final_score"
    )
    assert answers == ["=", "= pass", "=", "=", "= B+4"]
    assert replies(f'loadsgf "{RECORDS / "duo.blksgf"}" 27', "reg_genmove w", "genmove b", "move_values")[3] == "="


def test_loadsgf_sets_the_variant_and_final_score_is_pentobis():
    for name, expected in json.loads((RECORDS / "expected.json").read_text()).items():
        assert replies(f'loadsgf "{RECORDS / name}" 999', "final_score")[1] == f"= {expected['final_score']}"


@pytest.mark.parametrize(
    ("name", "colors", "places"),
    [
        ("trigon", "1234", ["= 3 shared", "= 1", "= 2", "= 3 shared"]),
        ("classic_2", "1234", ["= 2", "= 1", "= 2", "= 1"]),
        ("classic_3", "14", ["= 1", "? green is shared and has no rank"]),
        ("duo", "bw", ["= 1 shared"] * 2),
    ],
)
def test_get_place_ranks_the_players(name, colors, places):
    assert replies(f'loadsgf "{RECORDS / name}.blksgf"', *(f"get_place {color}" for color in colors))[1:] == places


def test_green_is_the_second_of_two_colors():
    assert replies("play green j5", "final_score")[1] == "= W+1"


def test_savesgf_writes_what_loadsgf_reads(tmp_path):
    path = tmp_path / "a game.blksgf"
    *_, shown = replies("g", "g", "g", "undo", f'savesgf "{path}"', "showboard")
    assert (len(sgf.load(path).game().history), replies(f'loadsgf "{path}"', "showboard")[1]) == (2, shown)


@pytest.mark.parametrize(
    ("loaded", "commands", "saved"),
    [
        (";B[e10]C[a](;W[j5]C[b])(;W[j5,k5])", "", ";B[e10]C[a](;W[j5]C[b])(;W[j5,k5])"),
        (";B[e10]C[a];W[j5];C[b]", ";p f11,f12", ";B[e10]C[a];W[j5];C[b];B[f11,f12]"),
        (";B[e10];W[j5]C[b]", "2;p j5,k5", ";B[e10](;W[j5]C[b])(;W[j5,k5])"),
        (";B[e10]C[a](;W[j5];C[b])(;W[j5,k5])", ";undo", ";B[e10]C[a];W[j5,k5]"),
        ("B[e10];W[j5]", "1", ""),
        ("B[e10]", ";undo", ""),
        (";AW[j5]B[e10]", ";undo", "AW[j5]PL[B]"),
        (";B[e10]RESIGN[W]", ";undo", ";B[e10]"),
        (";B[e10]C[a]", ";clear_board", ""),
    ],
)
def test_savesgf_keeps_a_loaded_records_tree_as_pentobi_does(loaded, commands, saved, tmp_path):
    (path := tmp_path / "a").write_text(f"(;GM[Blokus Duo]{loaded})")
    assert set(replies(*f'loadsgf "{path}" {commands}'.split(";"), f'savesgf "{path}"')) == {"="}
    assert re.sub(r"\n|(FF|CA|AP)\[.*?\]", "", path.read_text()) == f"(;GM[Blokus Duo]{saved})"


@pytest.mark.parametrize(
    ("commands", "result"),
    [
        ("", "W+R"),
        (";p f11,f12", None),
        (";undo", None),
        (";undo;p j5", "W+R"),
        ("2;p j5,k5", "W+R"),  # The main line stays.
    ],
)
def test_savesgf_keeps_a_result_only_while_the_main_line_ends_where_it_did(commands, result, tmp_path):
    (path := tmp_path / "a").write_text("(;GM[Blokus Duo]RE[W+R];B[e10];W[j5])")
    assert set(replies(*f'loadsgf "{path}" {commands}'.split(";"), f'savesgf "{path}"')) == {"="}
    assert sgf.load(path).result == result


def test_savesgf_gives_a_resigned_game_that_was_played_out_its_score(tmp_path):
    (path := tmp_path / "a").write_text("(;GM[Blokus Duo]RE[W+R];B[e10];W[j5])")
    *_, score, _ = replies(
        f'loadsgf "{path}"', *["genmove b", "genmove w"] * 20, "final_score", f'savesgf "{path}"', bot="pip"
    )
    assert f"= {sgf.load(path).result}" == score


def test_loadsgf_reads_a_game_before_a_bad_one_and_savesgf_keeps_both(tmp_path):
    (path := tmp_path / "a").write_bytes((DATA / "records" / "one-bad-game.blksgf").read_bytes())
    assert replies(f'loadsgf "{path}"', "undo", f'savesgf "{path}"') == ["="] * 3
    assert [polyblok.load(path, number).scores() for number in (1, 3)] == [(1, 1), (2, 1)]
    assert "(;GM[Blokus Duo]PB[Second]\n;B[e10];W[j5];B[f10,g10])" in path.read_text()


@pytest.mark.parametrize("declared", ["CA[ISO-8859-2]", ""])
def test_savesgf_declares_the_encoding_in_which_it_writes_a_bad_game(declared, tmp_path):
    bad = "(;{}GM[Blokus Duo]PB[Łukasz]C[not CA[this one];B[a1])"
    text = "(;GM[Blokus Duo]CA[ISO-8859-2];B[e10])" + bad.format(declared)
    (path := tmp_path / "a").write_bytes(text.encode("iso8859-2"))
    assert replies(f'loadsgf "{path}"', f'savesgf "{path}"') == ["="] * 2
    assert path.read_text("utf-8").endswith(bad.format("CA[UTF-8]"))


def test_a_records_free_starts_last_for_its_game_only():
    either = f'loadsgf "{DATA / "records" / "duo-either-start.blksgf"}"'
    assert [reply[0] for reply in replies(f"{either} 1", "play b j5", "clear_board", "play b j5")] == [*"===?"]


def test_values_are_those_of_the_last_search_and_change_no_later_move():
    script = "get_value", "move_values", "genmove b", "get_value", "move_values", "g"
    before, nothing, move, value, values, then = replies(*script, bot="champion:level=4")
    rows = [re.fullmatch(r"(\d+) \d+\.0 ([01]\.\d{3}) \[(\w+)\](\S+)", line) for line in values[2:].split("\n")]
    assert (before, nothing, rows[0][4], rows[0][2]) == ("= 0", "=", move[2:], value[2:])
    assert all(polyblok.rules.get("duo").move(row[4]).piece == row[3] for row in rows)
    assert [move, then] == replies("g", "g", bot="champion:level=4")


@pytest.mark.parametrize("before", [2, 26])
def test_values_take_no_second_search(before, monkeypatch):
    monkeypatch.delattr(bots.Champion, "analyze")
    script = f'loadsgf "{RECORDS / "duo.blksgf"}" {before}', "genmove w", "get_value", "move_values"
    _, move, value, values = replies(*script, bot="champion:level=3")
    assert values.split("\n")[0].endswith(f"{value[1:]} [{polyblok.rules.get('duo').move(move[2:]).piece}]{move[2:]}")


def test_the_value_tells_who_is_winning_whatever_the_bot():
    script = *["genmove w"] * 3, "get_value", "reg_genmove b", "get_value"
    *_, ahead, _, behind = replies(*script, bot="builder")
    assert float(behind[2:]) < 0.5 < float(ahead[2:])


def test_parameters_keep_what_they_are_set_to():
    *_, listed, base = replies("param rave_weight .5", "param_base resign 0", "param", "param_base")
    assert {"rave_weight 0.5", "use_book 0", "rave_parent_max 50000"} < set(listed.split("\n"))
    assert base == "= accept_illegal 0\nresign 0"


def test_fixed_simulations_replace_champions_budget():
    *_, values = replies("param fixed_simulations 7", "g", "move_values", bot="champion:level=5")
    assert sum(int(line.split()[0]) for line in values[2:].split("\n")) == 7


def test_the_tree_is_kept_from_move_to_move_under_fixed_simulations_too():
    *_, values = replies("set_game Blokus Duo", "param fixed_simulations 30", "g", "g", "move_values")
    assert sum(int(line.split()[0]) for line in values[2:].split("\n")) > 30


def test_a_seed_fixes_the_moves():
    assert replies("g", "g", seed=5) == replies("set_random_seed 5", "g", "g")[1:] != replies("g", "g", seed=6)


@pytest.mark.parametrize("choose", [lambda game: 1 / 0, lambda game: "a1", lambda game: print("=\n") or game.push(0)])
def test_a_bots_failure_is_a_reply_and_changes_nothing(choose, capsys):
    bot = type("Bot", (), {"choose": staticmethod(choose)})
    failed, undone = replies("g", "undo", bot=lambda seed: bot())
    assert (failed[0], undone, capsys.readouterr().out) == ("?", "? cannot undo", "")


def test_the_command_takes_pentobis_flags():
    flags = "--game", "t2", "--quiet", "--nobook", "--noresign", "-r", "3", "--threads", "1"
    done = run_python("-m", "polyblok", "gtp", *flags, stdin="genmove 1\nfinal_score\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert after("trigon_2", re.fullmatch(r"= (\S+)\n\n= B\+\d\n\n", done.stdout)[1]).turn == 1


@pytest.mark.parametrize("rules", ["race", "nexos", polyblok.rules.get("duo").replace(komi=[0, 3])])
def test_rules_that_gtp_has_no_name_for_are_refused_with_those_that_it_has(rules):
    with pytest.raises(polyblok.RulesError, match="choose from classic, classic_2, classic_3, duo"):
        replies(rules=rules)


@pytest.mark.parametrize(("bot", "cause"), [("nobody", "not a bot"), (lambda seed: 1 / 0, "ZeroDivision"), (7, "name")])
def test_a_bot_that_cannot_start_is_refused(bot, cause):
    with pytest.raises(polyblok.ArgumentError, match=cause):
        replies(bot=bot)


@pytest.mark.parametrize(
    ("flags", "bot"),
    [
        ([], "champion:simulations=50"),
        (["-l", "1"], "champion:simulations=1"),
        (["--bot", "champion", "--level", "3"], "champion:simulations=15"),
        (["--bot", "pip"], "pip"),
    ],
)
def test_a_level_is_champions_budget(flags, bot):
    outcome = run_python("-m", "polyblok", "gtp", "-g", "duo", "--seed", 1, *flags, stdin="g\n" * 8)
    game, policy = polyblok.Game("duo"), bots.create(bot, 1)
    for reply in outcome.stdout.split()[1::2]:
        game.push(policy.choose(game))
        assert reply == str(game.history[-1][1])
    assert (len(game.history), outcome.stderr) == (8, "")
