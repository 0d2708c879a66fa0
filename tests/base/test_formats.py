import pytest

from polyblok import ArgumentError, FormatError
from polyblok._base.formats import Format

NOTES = Format("notes", 2, "the notebook")


@pytest.mark.parametrize("version", [1, 2, 2.0])
def test_this_version_and_earlier_ones_open(version):
    data = {**NOTES.envelope(), "version": version}
    assert NOTES.open(data, "no notes") == {"format": "notes", "version": version}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "^no notes$"),
        ({"format": "other", "version": 1}, "^no notes$"),
        ({"format": "notes", "version": 3}, "^the notebook has format version 3, .* up to version 2, so upgrade it$"),
        ({"format": "notes", "version": 0}, "^the notebook is damaged: there is no format version 0$"),
        *(({"format": "notes", "version": odd}, "must be a whole number") for odd in (None, True, "1", 1.5, 1e999)),
    ],
)
def test_any_other_envelope_is_refused_with_the_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        NOTES.open(data, "no notes")


@pytest.mark.parametrize(("value", "kind"), [(True, int), (1.0, int), (2**63, int), (1e999, float), (1, str)])
def test_a_field_or_an_item_of_another_type_is_refused(value, kind):
    with pytest.raises(FormatError, match="damaged: 'a' must be"):
        NOTES.field({"a": value}, "a", kind)
    with pytest.raises(FormatError, match="damaged: each item of 'a' must be"):
        NOTES.items({"a": [value]}, "a", kind)


def test_a_whole_number_will_do_for_a_float():
    assert NOTES.items({"a": [0, 0.5]}, "a", float) == (0, 0.5)


def test_a_refusal_while_reading_names_the_part():
    with pytest.raises(FormatError, match=r"^the notebook is damaged in page 2: torn$"), NOTES.reading("page 2"):
        raise ArgumentError("torn")
