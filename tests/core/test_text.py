"""Bytes as people save them."""

import pytest

from judge.core.text import to_text


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("张伟 王芳 李秀英", "gb18030"),
        ("Иванов Петрова Сидоров", "cp1251"),
        ("山田太郎 佐藤さくら すずき", "cp932"),
        ("김민준 이서연 박지훈", "cp949"),
        ("Łukasz Wiśniewska Żółć", "cp1250"),
        ("Conceição João François", "cp1252"),
    ],
)
def test_a_few_foreign_words_among_much_ascii_decide_the_encoding(names, encoding):
    rows = "".join(
        f"2026{n:04},{name},student{n}@school.example,A\r\n" for n, name in enumerate(names.split())
    )
    text = "id,name,email,section\r\n" + rows
    assert to_text(text.encode(encoding)).text == text and to_text(text.encode(encoding)).is_guess


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_is_read_with_or_without_a_mark(encoding):
    text = "title: Größe der Fläche\nlimits: {time: 2}\n"
    assert to_text(text.encode(encoding), "cp1251").text == text


def test_a_stated_encoding_is_no_guess():
    assert to_text("да".encode("koi8-r"), "koi8-r") == ("да", "koi8-r", False)
