"""Bytes become the text that was saved, and a failed write loses nothing."""

import errno
import os

import pytest

from theorykit.errors import InputError
from theorykit.files import Change, decode, replace_file

TEXTS = ["$2 × 3 = 6$", "$1<2$ ¼", "x²±½\r\n", "y,s\né,1\nè,2\n", "$a^{-1}_{}$$$&&\\\\ é"]
WIDE = ["$x ≤ y$ ", "y;s\n猫;1\n犬;2\n", "$α+β≥γ$ a", "y\ts\n😀\t1\n😡\t2\n"]
UNICODE = [(name, mark) for name in ("utf-8", "utf-16-le", "utf-16-be") for mark in ("", "\ufeff")]
UNICODE += [("utf-32-le", "\ufeff"), ("utf-32-be", "\ufeff")]


@pytest.mark.parametrize(
    ("text", "encoding", "mark"),
    [(text, *way) for text in TEXTS + WIDE for way in UNICODE]
    + [(text, "cp1252", "") for text in TEXTS],
)
def test_text_is_read_and_written_back_as_it_was_saved(text, encoding, mark):
    for repeats in (1, 2, 900):
        data = (mark + text * repeats).encode(encoding)
        decoded = decode(data, "a", "")
        assert decoded.text == text * repeats
        assert decoded.changed([]) == data
        changed = (mark + "é" + (text * repeats)[2:]).encode(encoding)
        assert decoded.changed([Change(0, 2, "é")]) == changed


@pytest.mark.parametrize("text", ["", "猫", "\n"])
def test_the_least_of_files(text):
    assert decode(text.encode(), "a", "").text == text


@pytest.mark.parametrize(
    "data", [b"%PDF-1.7", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"a,b\n1,\0\n2,3\n", b"\xff\xfea"]
)
def test_other_bytes_are_refused(data):
    with pytest.raises(InputError, match=r"a\.md is .*binary.*; the remedy"):
        decode(data, "a.md", "the remedy")


def test_a_stray_byte_spoils_nothing_else():
    decoded = decode("2 × 3, caf".encode() + b"\xe9", "a", "")
    assert decoded.text == "2 × 3, café"
    assert decoded.changed([Change(2, 3, "≤")]) == "2 ≤ 3, caf".encode() + b"\xe9"


def test_a_byte_of_no_known_encoding_is_named():
    with pytest.raises(InputError, match="line 2 has the byte 0x8d"):
        decode(b"a\nb\x8d", "a", "")


def test_a_character_that_the_encoding_lacks_is_named():
    with pytest.raises(InputError, match="cp1252 has no '≤'"):
        decode("é < 1".encode("cp1252"), "a", "").changed([Change(2, 3, "≤")])


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "a").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left on device; nothing was saved"):
        replace_file(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_replaced_file_keeps_its_permissions_and_symlinks(tmp_path):
    (path := tmp_path / "a").write_bytes(b"old")
    path.chmod(0o640)
    (link := tmp_path / "link").symlink_to(path)
    replace_file(link, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o640)
    assert link.is_symlink()


def test_a_replaced_file_keeps_its_hard_links(tmp_path):
    (path := tmp_path / "a").write_bytes(b"old and long")
    (twin := tmp_path / "b").hardlink_to(path)
    replace_file(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new", b"new"]
    assert twin.samefile(path)


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root can give files")
def test_a_replaced_file_keeps_its_owner(tmp_path):
    (path := tmp_path / "a").write_bytes(b"old")
    os.chown(path, 1234, 5678)
    replace_file(path, b"new")
    assert (path.read_bytes(), path.stat().st_uid, path.stat().st_gid) == (b"new", 1234, 5678)
