import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import HDU

from judge.programs.definitions import language_named, load_languages
from judge.programs.detection import guess_language, language_of, may_be_source
from judge.programs.recognise import NoProgramError, recognise

PROSE = [
    "Manual Submission",
    "Sorry, I could not finish this in time (my laptop broke).\nI will import it and print it tomorrow.",
    "Case #1: 1 1\nCase #2: 2 1\n",
    '# My report\n\n```c\n#include <stdio.h>\nint main() { printf("3"); }\n```\n',
    "1 2\n3 4\n",
    "",
]


def guess(name, source):
    found = guess_language(name, source if isinstance(source, bytes) else source.encode(), load_languages())
    return found and found.language.id


@pytest.mark.parametrize(
    "port", [HDU / "solution.py", *sorted((HDU / "ports").iterdir())], ids=lambda path: path.name
)
@pytest.mark.parametrize("saved_as", ["utf-8", "utf-16"])
def test_each_port_is_known_by_its_text(port, saved_as):
    content = port.read_text(encoding="utf-8").replace("\n", "\r\n").encode(saved_as)
    assert guess("17.someone", content) == language_of(port.name, b"", load_languages()).id


@pytest.mark.parametrize(
    ("name", "source", "language"),
    [
        ("online text", "print(sum(map(int,input().split())))", "python"),
        ("a", "print(3)", "python"),
        ("a", "a, b = map(int, input().split())\nprint(a + b)", "python"),
        ("a", "print sum(map(int,raw_input().split()))", "python"),
        ("a", 'main(){int a,b;scanf("%d%d",&a,&b);printf("%d",a+b);}', "c"),
        ("a", "#include<iostream>\nint main(){std::cout<<3;}", "cpp"),
        ("a", "console.log(3)", "javascript"),
        ("a", "puts gets.split.map(&:to_i).sum", "ruby"),
        ("a", "<?php echo 3;", "php"),
        ("a", "begin writeln(3) end.", "pascal"),
        ("a", "#!/usr/bin/env -S python2.7 -u\npass", "python2"),
        ("a", "#!/bin/bash\necho all of this is one long sentence", "shell"),
        ("a.py.txt", "x = 1", "python"),
        ("a.cpp (1)", "int main() {}", "cpp"),
        ("a.py.txt", '#include <stdio.h>\nint main() { puts("3"); }', "c"),
        ("a", "import scala.io.Source\nobject A {\n  val n = 1\n  def main() { println(n) }\n}", "scala"),
        ("a", "(ns sum)\n(defn -main [] (println (+ (read) (read))))", None),
        ("README", "import sys\nprint(sys.argv)", None),
        ("a", b"\x7fELF\2\1\1\0\0\0\0#include <stdio.h>\nint main(", None),
    ],
)
def test_short_programs(name, source, language):
    assert guess(name, source) == language


@pytest.mark.parametrize("prose", PROSE)
@pytest.mark.parametrize("forced", [None, "python"])
def test_prose_is_no_program_whatever_the_language_is_said_to_be(prose, forced):
    languages = load_languages()
    with pytest.raises(NoProgramError):
        recognise(
            "it",
            "it",
            {"hand-in.txt": prose.encode()},
            languages,
            forced and language_named(forced, languages),
        )


def test_a_guess_is_noted_and_a_known_extension_wins():
    languages, files = load_languages(), {"a.py.txt": b"print(3)"}
    program = recognise("it", "it", files, languages)
    assert (program.main, program.notes) == ("main.py", ("a.py.txt was taken for Python from its name",))
    assert recognise("it", "it", files | {"b.c": b"int main() {}"}, languages).notes == ()


def test_documents_and_large_data_are_not_read():
    names = [
        name for name in ("a", "a.txt", "a.c", "a.pdf", "a.PNG") if may_be_source(name, 9, load_languages())
    ]
    assert names == ["a", "a.txt", "a.c"] and not may_be_source("a", 1 << 30, load_languages())


@settings(max_examples=25)
@given(st.binary(max_size=200))
def test_any_bytes_are_a_program_or_none(content):
    assert guess("a", content) in {None, *(language.id for language in load_languages())}
