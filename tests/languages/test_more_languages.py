import pytest
from support import grade_one, require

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
        "import sys\n# é\nif __name__ == '__main__':\n"
        "\tprint sum(map(int, raw_input().split())) + len(sys.argv) / 2",
        "print 1\nprint )",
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
    assert any(f"mine{extension}{place}" in failure for place in (":2", "(2,", " on line 2")), failure
