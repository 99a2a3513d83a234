"""Bytes as people save them."""

import pytest

from judge.core.text import decode_typed, guess_encoding


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("张伟 王芳 李秀英", "gb18030"),
        ("Иванов Петрова Сидоров", "cp1251"),
        ("山田太郎 佐藤さくら すずき", "cp932"),
        ("Łukasz Wiśniewska Żółć", "cp1250"),
        ("Conceição João François", "cp1252"),
    ],
)
def test_a_few_foreign_words_among_much_ascii_decide_the_encoding(names, encoding):
    rows = "".join(
        f"2026{n:04},{name},student{n}@school.example,A\r\n" for n, name in enumerate(names.split())
    )
    text = "id,name,email,section\r\n" + rows
    assert guess_encoding(text.encode(encoding)) == encoding and decode_typed(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_is_read_with_or_without_a_mark(encoding):
    text = "title: Größe der Fläche\nlimits: {time: 2}\n"
    assert decode_typed(text.encode(encoding)) == text
