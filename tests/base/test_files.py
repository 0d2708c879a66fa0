import os
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from polyblok import FormatError
from polyblok._base import files

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes and named pipes")


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(failure, tmp_path, monkeypatch):
    def fail(_):
        raise failure

    (path := tmp_path / "game").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        files.write_whole(path, "new")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.parametrize("attempt", [files.check_writable, lambda path: files.write_whole(path, "")])
def test_an_error_names_the_callers_path(attempt, tmp_path):
    for path in tmp_path / "missing" / "game", tmp_path:
        with pytest.raises(OSError, match=path.name) as caught:
            attempt(path)
        assert caught.value.filename == str(path)


@posix
def test_a_link_is_followed_and_permissions_are_kept(tmp_path):
    (path := tmp_path / "game").touch(0o600)
    (link := tmp_path / "link").symlink_to(path)
    files.write_whole(link, "né\n")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, "né\n".encode(), 0o600)


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        files.write_whole(path, "text")
        assert (reader.read(), path.is_fifo()) == (b"text", True)


TEXTS = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\r\ufeff"))


@settings(max_examples=300)
@given(TEXTS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
@example("* * * * * * * *\n55u0\naau0\n", "utf-8")
@example("_éFrom: é~~;(é---->> \n", "utf-8")
@example("(;GM[Blokus]PB[\x9b\x07]C[" + "■□▲▼" * 90 + "])", "utf-8")
def test_unicode_reads_back_however_little_it_looks_like_prose(text, encoding):
    assert files.decode(text.encode(encoding)) == text


def test_other_bytes_are_windows_1252_or_as_declared():
    assert files.decode("Zoë – 5 €\n".encode("cp1252")) == "Zoë – 5 €\n"  # noqa: RUF001
    assert files.decode("Иван\n".encode("koi8-r"), "koi8-r") == files.decode("Иван\n".encode(), "koi8-r") == "Иван\n"


def test_utf_16_that_is_cut_short_is_refused():
    with pytest.raises(FormatError, match="it is not utf-16-le text, from byte 2 on"):
        files.decode(b"\xff\xfea")
