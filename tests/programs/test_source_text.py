import pytest

from judge.programs.source_text import to_utf8

WORDS = {
    "cp1252": "informação|año|Größe|é|é par|à bientôt|naïve|£5|25°C|¿Qué?|“ok”|Média:|élève",
    "gbk": "和|否|你好|无解|输入错误|答案|错|优|及格|素数|，|结果为：",
    "cp932": "こんにちは|答え",
    "cp1251": "да|Введите число|Ответ",
    "cp1250": "błąd|Podaj liczbę",
    "cp949": "정답|홀수",
    "utf-16": "é|和",
    "utf-16-le": "é|和",
    "utf-8-sig": "é",
}


@pytest.mark.parametrize("encoding", WORDS)
@pytest.mark.parametrize("template", ['print("%s")\n', '#include <stdio.h>\nint main() { puts("%s"); }\n'])
def test_a_few_words_tell_the_encoding_and_any_one_is_read_as_stated(encoding, template):
    source = template % WORDS[encoding]
    converted = to_utf8(source.encode(encoding))
    assert converted.content.decode() == source and converted.encoding
    for word in WORDS[encoding].split("|"):
        assert to_utf8((template % word).encode(encoding), encoding).content.decode() == template % word


def test_a_stated_encoding_applies_to_all_but_unicode():
    source = 'print("да")'
    assert to_utf8(source.encode("cp1251"), "cp1251") == (source.encode(), "cp1251")
    assert to_utf8(source.encode(), "cp1251") == (source.encode(), "")
    assert to_utf8(source.encode("utf-16"), "cp1251").content == source.encode()


def test_pythons_coding_line_is_honoured_and_then_made_true():
    converted = to_utf8('# coding: koi8-r\nprint("да")'.encode("koi8-r"), honours_coding_line=True)
    assert converted == ('# coding: utf-8\nprint("да")'.encode(), "koi8-r")
    assert "é" in to_utf8(b"# coding: none\n'\xe9'", honours_coding_line=True).content.decode()


def test_newlines_become_plain():
    assert to_utf8(b"a\r\nb\rc\n\x1a") == (b"a\nb\nc\n", "")
