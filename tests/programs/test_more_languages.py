import pytest
from support import ADD_PY, grade_one, pairs, require, write, write_all

import judge

pytestmark = pytest.mark.slow

# The tool, an extension, a program that adds two numbers, and one with an error on its second line.
LANGUAGES = {
    "csharp": (
        "mcs",
        ".cs",
        "using System;\nusing System.Linq;\nclass A { static void Main() {\n"
        "Console.WriteLine(new System.Numerics.BigInteger(Console.ReadLine().Split().Sum(int.Parse))); } }",
        "class A {\nstatic void Main() { slip(); } }",
    ),
    "kotlin": (
        "kotlinc",
        ".kt",
        'fun main() {\n    val (a, b) = readLine()!!.split(" ").map { it.toInt() }\n    println(a + b)\n}',
        "",
    ),
    "pascal": (
        "fpc",
        ".pas",
        "uses SysUtils, Math;\nvar a, b: longint;\nbegin\n  readln(a, b);\n"
        "  writeln(IntToStr(max(0, a + b)));\nend.",
        "begin\n  slip;\nend.",
    ),
    "ruby": (
        "ruby",
        ".rb",
        "require 'set'\ndef deep(n)\n  n == 0 ? 0 : deep(n - 1)\nend\n"
        "puts gets.split.map(&:to_i).sum + deep(100_000)",
        "puts 1\nputs )",
    ),
    "php": (
        "php",
        ".php",
        '<?php\nfscanf(STDIN, "%d %d", $a, $b);\necho $a + $b + $unset, "\\n";',
        "<?php\necho );",
    ),
    "python2": (
        "python2",
        ".py2",
        "#!/usr/bin/python2\nimport sys\n# é\nif __name__ == '__main__':\n"
        "\tprint sum(map(int, raw_input().split())) + len(sys.argv) / 2",
        "print 1\nprint )",
    ),
    "scala": (
        "scalac",
        ".scala",
        "package cup.one\nobject Parts { object Inner { val zero = 0 } }\nobject Sum extends App {\n"
        '  println(scala.io.StdIn.readLine().split(" ").map(_.toInt).sum + Parts.Inner.zero)\n}',
        "object A extends App {\n  slip()\n}",
    ),
    "haskell": (
        "ghc",
        ".hs",
        "import qualified Data.Map as Map\nmain = do\n  numbers <- map read . words <$> getLine\n"
        "  print (sum numbers + Map.size Map.empty)",
        "main :: IO ()\nmain = slip",
    ),
    "ocaml": (
        "ocamlopt",
        ".ml",
        'let () =\n  let words = Str.split (Str.regexp " ") (read_line ()) in\n'
        '  Printf.printf "%d\\n" (List.fold_left (+) 0 (List.map int_of_string words))',
        "let a = 1\nlet () = slip a",
    ),
    "d": (
        "gdc",
        ".d",
        'import std.stdio;\nvoid main() { int a, b; readf(" %d %d", &a, &b); writeln(a + b); }',
        "void main() {\n  slip();\n}",
    ),
    "perl": (
        "perl",
        ".pl",
        'use strict;\nuse List::Util "sum";\nmy @numbers = split " ", <STDIN>;\nprint sum(@numbers), "\\n";',
        "print 1;\nprint );",
    ),
    "lua": (
        "luac",
        ".lua",
        'local a, b = io.read("n", "n")\nprint(a + b)',
        "print(1)\nprint())",
    ),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_is_found_by_its_text_and_accepted_confined(one_worker, language):
    tool, _, source, _ = LANGUAGES[language]
    require(tool)
    result = grade_one("17.someone", source, sandbox="required", workers=one_worker)
    assert (result.verdict, result.language) == ("AC", language), result
    assert "17.someone was taken for" in result.notes[0]


@pytest.mark.parametrize("language", [name for name, row in LANGUAGES.items() if row[3]])
def test_a_compile_error_names_the_users_line(build, language):
    tool, extension, _, broken = LANGUAGES[language]
    require(tool)
    failure = build(f"mine{extension}", broken).failure
    places = (":2", "(2,", " on line 2", " line 2", '", line 2')
    assert any(f"mine{extension}{place}" in failure for place in places), failure


def test_a_prolog_program_is_not_blamed_for_being_bad_perl():
    with pytest.raises(judge.UsageError, match="known|language"):
        grade_one("a.pl", ":- initialization(main).\nmain :- write(3), nl.\n")


def test_a_helper_script_beside_a_program_is_not_a_rival(one_worker):
    folder = write_all({"a.py": ADD_PY, "make_tests.pl": "print 1;", "plot.lua": "print(1)"}, "work")
    assert judge.grade(pairs(), folder, workers=one_worker).ok


def test_a_users_whole_definition_inherits_no_compiler(one_worker):
    write("languages.yaml", "haskell: {extensions: [.hs], run: 'bash {main}'}")
    assert grade_one("a.hs", "echo 3", workers=one_worker).accepted


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("a.lua", "error('no such score')", "a.lua:1: no such score"),
        ("a.d", 'void main() { throw new Exception("no such score"); }', "no such score"),
    ],
)
def test_a_crash_is_told_by_its_error_and_not_by_a_stack_frame(one_worker, name, source, words):
    require("luac", "gdc")
    assert words in grade_one(name, source, workers=one_worker).tests[0].message
