import io
import struct
import tracemalloc
import zipfile

import pytest
from support import zipped

from judge.core import archive


def packed(content, method):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as file:
        file.writestr("a", content)
    return buffer.getvalue()


def first_member(data):
    opened = archive.open_zip(io.BytesIO(data))
    return b"".join(archive.read_member(opened, opened.infolist()[0]))


@pytest.mark.parametrize(
    "method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]
)
def test_each_compression_is_read_and_its_damage_is_found(method):
    content = b"".join(b"%d\n" % number for number in range(9000))
    data = packed(content, method)
    assert first_member(data) == content
    with pytest.raises(archive.ArchiveError, match="'a' is damaged"):
        first_member(data[:500] + bytes([data[500] ^ 1]) + data[501:])


def test_no_more_than_the_declared_size_is_expanded():
    size = 20 << 20
    data = packed(bytes(size), zipfile.ZIP_BZIP2).replace(struct.pack("<L", size), struct.pack("<L", 10))
    tracemalloc.start()
    try:
        with pytest.raises(archive.ArchiveError, match="longer than it declares"):
            first_member(data)
        assert tracemalloc.get_traced_memory()[1] < size // 2
    finally:
        tracemalloc.stop()


def test_a_long_listing_is_refused_unread():
    data = zipped(dict.fromkeys("abc", "")).replace(b"PK\1\2", b"lost")
    wide_record = struct.pack("<4s28xQQ8x4s16x", b"PK\6\6", 10**6, 0, b"PK\6\7")
    for source, most in ((data, 2), (data[:-22] + wide_record + data[-22:], 10)):
        with pytest.raises(archive.ArchiveError, match=f"more than the limit of {most} files"):
            archive.open_zip(io.BytesIO(source), most)


@pytest.mark.parametrize("name", ["../a", "/a", "C:/a", "a/../../b", "a/" * 41, "a" * 256])
def test_an_unsafe_name(name):
    with pytest.raises(archive.ArchiveError):
        archive.safe_parts(name)
