import pytest

from judge.programs.source_text import to_utf8

WORDS = {
    "cp1252": "informação|año|Größe|é|é par|à bientôt|naïve|£5|25°C|¿Qué?|“ok”|Média:|élève",
    "gbk": "和|否|你好|无解|输入错误|答案|错|优|及格|素数|，|结果为：",
    "cp932": "こんにちは|答え",
    "utf-16": "é|和",
    "utf-16-le": "é|和",
    "utf-8-sig": "é",
}


@pytest.mark.parametrize("encoding", WORDS)
@pytest.mark.parametrize("template", ['print("%s")\n', '#include <stdio.h>\nint main() { puts("%s"); }\n'])
def test_short_sources_are_read_rightly(encoding, template):
    for word in WORDS[encoding].split("|"):
        converted = to_utf8((template % word).encode(encoding))
        assert converted.content.decode() == template % word and converted.encoding_name


def test_a_stated_encoding_applies_to_all_but_unicode():
    source = 'print("да")'
    assert to_utf8(source.encode("cp1251"), "cp1251") == (source.encode(), "cp1251")
    assert to_utf8(source.encode(), "cp1251") == (source.encode(), "")
    assert to_utf8(source.encode("utf-16"), "cp1251").content == source.encode()


def test_pythons_coding_line_is_honoured_and_then_made_true():
    converted = to_utf8('# coding: koi8-r\nprint("да")'.encode("koi8-r"), honours_coding_line=True)
    assert converted == ('# coding: utf-8\nprint("да")'.encode(), "koi8-r")
    assert to_utf8(b"# coding: none\n'\xe9'", honours_coding_line=True).encoding == "cp1252"


def test_newlines_become_plain():
    assert to_utf8(b"a\r\nb\rc\n\x1a") == (b"a\nb\nc\n", "")
