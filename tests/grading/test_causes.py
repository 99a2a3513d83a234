"""Why a program was rejected, and what --lenient and --debug make of it."""

import pytest
from support import ADD_PY, grade_one, pairs, require, write

import judge

pytestmark = pytest.mark.slow

SUM = "sum(map(int, %s.split()))"
READ = SUM % "input()"
FROM_FILE = SUM % "open('in.txt').read()"
NO_RETURN = (
    '#include <cstdio>\nint solve(){int a,b;scanf("%d%d",&a,&b);printf("%d\\n",a+b);fflush(stdout);}\n'
    "int main(){solve();}\n"
)


@pytest.mark.parametrize(
    ("source", "verdict", "kind", "words"),
    [
        (f"print({FROM_FILE})", "RE", "opens-file", "'in.txt'"),
        (f"o = open('out.txt', 'w')\nprint({FROM_FILE}, file=o)", "RE", "opens-file", "'in.txt'"),
        (f"print({READ}, file=open('out.txt', 'w'))", "WA", "opens-file", "'out.txt'"),
        ("import sys\nprint(open(sys.argv[1]).read())", "RE", "reads-arguments", "command line"),
        ("if 0: open('in.txt')\ninput()\nprint(4)", "WA", "wrong-answer", ""),
        (f"print(float({READ}))", "WA", "precision", "--tolerance 1e-6"),
        (f"print('', {READ})", "PE", "spacing", "--checker tokens"),
        (f"print('Sum:', {READ})", "WA", "wording", "--checker numbers"),
        ("input('Enter a number: ')\nprint(3)", "WA", "prompts", "--ignore-prompts"),
        ("input('Enter a number: ')\nprint(4)", "WA", "prompts", "the answer itself is wrong"),
        ("a, b = input().split()\nprint(a + b)", "WA", "echo", "joined as text"),
        (ADD_PY + "input('Press Enter')", "RE", "reads-past-end", "right so far"),
        ("input()\ninput()", "RE", "reads-past-end", "how many values"),
        (ADD_PY + "1 / 0", "RE", "right-so-far", "right so far"),
        ("input()\nprint(4)\n1 / 0", "RE", "crash", "a.py:3: 1 / 0"),
        (f"def main():\n    print({READ})", "WA", "never-called", "a.py:1: `main` is defined but never"),
        ("def main():\n    input()", "WA", "no-output", "printed nothing"),
        ("while True: print('ab' * 40)", "OLE", "repeats", "over and over"),
        ("input()", "WA", "no-output", "printed nothing"),
        ("x = 1\nprint(x", "CE", "compile-error", "a.py:2"),
    ],
)
def test_a_rejection_names_its_cause(source, verdict, kind, words):
    result = grade_one("a.py", source)
    assert (result.verdict, result.cause.kind) == (verdict, kind)
    assert "--" not in result.cause.message
    assert words in result.cause.message + result.cause.advice and bool(words) == bool(result.cause.message)


def test_an_accepted_program_has_no_cause_and_keeps_no_output():
    result = grade_one("a.py", ADD_PY)
    assert (result.cause, result.tests[0].output, result.accommodations) == (None, "", ())


def test_a_missing_return_is_named_by_its_line_and_forgiven_when_lenient(cli):
    require("g++")
    strict = cli("grade", pairs(), write("a.cpp", NO_RETURN), "--html", "r.html")
    assert strict.code == 1 and "Likely cause: a.cpp:2:" in strict.out and "`return`" in strict.out
    assert strict.json["submissions"][0]["cause"]["kind"] == "missing-return"
    lenient = cli("grade", "tests", "a.cpp", "--lenient")
    (allowed,) = lenient.json["submissions"][0]["accommodations"]
    assert lenient.code == 0 and "return" in allowed and allowed in lenient.out


def test_a_lenient_field_may_mix_files_and_standard_streams():
    sources = [
        ADD_PY,
        f"print({FROM_FILE}, file=open('C:\\\\work\\\\out.txt', 'w'))",
        "import sys\nprint(%s)" % (SUM % "open(sys.argv[1]).read()"),
        f"print({FROM_FILE} + 1)",
    ]
    tests = pairs(*[(f"{k} 2\n", f"{k + 2}\n") for k in range(4)])
    files = [write(f"{k}.py", source) for k, source in enumerate(sources)]
    result = judge.grade(tests, files, lenient=True, jobs=2)
    assert [(each.verdict, len(each.accommodations)) for each in result.submissions] == [
        ("AC", 0),
        ("AC", 2),
        ("AC", 1),
        ("WA", 1),
    ]


def test_lenient_grading_takes_standard_streams_where_the_problem_names_files():
    files = {"input_file": "in.txt", "output_file": "out.txt"}
    assert not grade_one("a.py", ADD_PY, **files).accepted
    plain = grade_one("a.py", ADD_PY, lenient=True, **files)
    assert plain.accepted and len(plain.accommodations) == 2
    proper = grade_one("b.py", f"print({FROM_FILE}, file=open('out.txt', 'w'))", lenient=True, **files)
    assert proper.accepted and not proper.accommodations
    other = grade_one(
        "c.py",
        f"print({FROM_FILE}, file=open('sum.out', 'w'))".replace("in.txt", "sum.in"),
        lenient=True,
        **files,
    )
    assert other.accepted and len(other.accommodations) == 2


def test_a_debug_build_gives_the_error_and_its_line(cli):
    require("gcc")
    source = '#include <stdio.h>\nint main(){int a,s=2147483647;scanf("%d",&a);\ns+=a;\nprintf("%d",s);}\n'
    lines = cli("grade", pairs(), write("a.c", source), "--debug").out.splitlines()
    assert "RE" in lines[0] and "signed integer overflow" in lines[0] and lines[1].strip() == "a.c:3: s+=a;"
    assert not any("standard error" in line for line in lines)


def test_whole_outputs_are_kept_within_a_bound():
    tests = pairs(*[("1 2\n", "3\n" * 5000)] * 12)
    result = grade_one("a.sh", "yes 4 | head -5000", tests)
    assert [len(test.output) for test in result.tests] == [4002] * 10 + [0, 0]
    assert result.tests[0].expected.startswith("3\n3\n") and result.tests[0].expected.endswith(" …")
