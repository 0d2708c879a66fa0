from polyblok import ArgumentError
from polyblok._base.printable import describe, encodable, one_line, printable


def test_controls_become_spaces_but_lines_and_joined_letters_stay():
    assert printable("a\x1b[2J\x9b\n\tb\u200dc") == "a [2J \n\tb\u200dc"


def test_one_line_keeps_the_spaces_of_a_name():
    assert one_line(" two  spaces.txt: \r\n \x1b\u2028\u202egone\n") == "two  spaces.txt: gone"


def test_what_an_encoding_lacks_is_replaced():
    assert encodable("é李", "replace", "latin-1") == "é?"


def test_an_error_has_its_type_unless_it_is_polybloks():
    errors = ArgumentError("a\nb"), KeyError("a"), SystemExit()
    assert list(map(describe, errors)) == ["a b", "KeyError: 'a'", "SystemExit"]
