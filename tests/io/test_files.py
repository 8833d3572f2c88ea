import bz2
import gzip
import lzma
import zipfile

import pytest

from lexmt.errors import InputError
from lexmt.io import files
from lexmt.io.files import decode_blocks, read_lines
from lexmt.io.outputs import staged

TEXT = "żółw\n\nlast"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain", TEXT.encode()),
        ("bom", TEXT.encode("utf-8-sig")),
        ("utf16", TEXT.replace("\n", "\r\n").encode("utf-16")),
        ("crlf", f"{TEXT}\n".replace("\n", "\r\n").encode()),
        ("a.gz", gzip.compress(TEXT.encode())),
        ("a.xz", lzma.compress(TEXT.encode())),
        ("a.bz2", bz2.compress(TEXT.encode())),
    ],
)
@pytest.mark.parametrize("block", [1, 3, 1000])
def test_every_way_of_saving_gives_the_same_lines(name, content, block, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BLOCK", block)
    (tmp_path / name).write_bytes(content)
    assert list(read_lines(tmp_path / name)) == ["żółw", "", "last"]


@pytest.mark.parametrize("inner", "\r\u2028\u2029\x85\x0c\x0b\x1c\x00")
def test_only_lf_ends_a_line(inner):
    assert "".join(decode_blocks([f"a{inner}b\nc\n".encode()], "f")) == "a b\nc\n"


@pytest.mark.parametrize(
    ("chunks", "message"),
    [
        ([b"one\ntwo\n", b"three\nf\xf3r\n"], "f, line 4: byte 0xf3 is not UTF-8"),
        ([b"one\n" + b"x" * 600_000, b"x" * 600_000], "f, line 2: longer than the limit"),
        ([b"one\rtwo\rthree\r"], "f, line 1: its lines end in CR alone"),
    ],
)
def test_bad_input_is_named_with_its_line(chunks, message):
    with pytest.raises(InputError, match=message):
        list(decode_blocks(chunks, "f"))


@pytest.mark.parametrize("content", [gzip.compress(b"text\n" * 999)[:-9], b"not compressed"])
def test_a_broken_archive_is_an_error(content, tmp_path):
    (tmp_path / "a.gz").write_bytes(content)
    with pytest.raises(InputError, match="a.gz: cannot be read"):
        list(read_lines(tmp_path / "a.gz"))


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(ZeroDivisionError), staged(tmp_path / "out") as scratch:
        scratch.write_text("new")
        raise ZeroDivisionError
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


@pytest.mark.parametrize("name", ["a.gz", "a.xz", "a.zip"])
def test_a_file_that_expands_past_the_limit_is_refused(name, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "FREE_EXPANSION", 1 << 20)
    content = b"a line\n" * 2_000_000
    if name == "a.zip":
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a", content)
    else:
        (tmp_path / name).write_bytes((gzip if name == "a.gz" else lzma).compress(content))
    with pytest.raises(InputError, match=f"{name}: it expands to over 200 times"):
        list(read_lines(tmp_path / name))


@pytest.mark.parametrize("bad", [b"f\xf3r", b"x" * 1_000_001], ids=["not UTF-8", "too long"])
def test_the_lines_before_a_bad_one_are_read(bad):
    blocks = decode_blocks([b"one\ntwo\n" + bad + b"\nfour\n"], "f")
    assert next(blocks) == "one\ntwo\n"
    with pytest.raises(InputError, match="f, line 3") as error:
        next(blocks)
    assert "setting" not in str(error.value)
