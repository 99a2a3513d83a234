"""Causes that rest on an experiment, and remarks from a checked build."""

import pytest
from support import grade_one, pairs, require, write

import judge

pytestmark = pytest.mark.slow


def c_program(body):
    require("gcc")
    headers = "#include <stdio.h>\n#include <stdlib.h>\n"
    return f'{headers}int main(void) {{\nint a, b; scanf("%d%d", &a, &b);\n{body}\n}}\n'


SUM = 'printf("%d\\n", a + b);'


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        (f"int big; if (a > b) big = a; if (big == 77) a++; {SUM}", "unset-variable", "`big`"),
        (f"int *p = malloc(8); *p = a; {SUM}", "leak", "`malloc`"),
        (f"volatile int t[2] = {{0}}; a += 0 * t[b]; {SUM}", "sanitizer", "index 2"),
    ],
)
def test_an_accepted_program_gets_a_remark_with_its_line(body, kind, words):
    result = grade_one("a.c", c_program(body), remark_cost=10)
    (remark,) = result.remarks
    assert (result.verdict, result.score, remark.kind) == ("AC", 90, kind)
    assert words in remark.message and "a.c:5:" in remark.message


def test_a_sound_program_gets_no_remark_even_if_it_holds_the_filling():
    body = f"char c; int *p; for (c = 0; c < 127; c++); p = malloc(8); p = realloc(p, 99); free(p); {SUM}"
    result = grade_one("a.c", c_program(body), remark_cost=10)
    assert (result.score, result.remarks) == (100, ())


def test_references_and_destructors_are_understood():
    require("g++")
    source = (
        "#include <cstdio>\nstruct Box { int *p; Box() { p = new int[3]; } ~Box() { delete[] p; } } box;\n"
        'void get(int &x) { scanf("%d", &x); }\n'
        "int main() { int a, b; int &c = b; get(a); get(c);\n"
        'int *lost = new int(a);\nprintf("%d", *lost + b); }\n'
    )
    (remark,) = grade_one("a.cpp", source, remarks=True).remarks
    assert remark.kind == "leak" and "a.cpp:5:" in remark.message


def test_one_s_own_program_is_not_examined_unless_it_crashes():
    assert grade_one("a.c", c_program(f"int *p = malloc(8); *p = a; {SUM}")).remarks == ()
    crash = grade_one("b.c", c_program('printf("%d", a / (b - 2));'))
    assert crash.verdict == "RE" and "division by zero\nb.c:5:" in crash.cause.message


def test_a_warning_is_the_cause_only_if_mending_it_helps():
    harmless = grade_one("a.c", c_program('if (a == 9) printf("%f", a); printf("%d", a + b + 1);'))
    assert (harmless.cause.kind, [each.kind for each in harmless.remarks]) == ("wrong-answer", ["warning"])
    assert grade_one("b.c", c_program('printf("%.0f", a + b);')).cause.kind == "wrong-format"


def test_a_second_scanner_is_named():
    require("javac")
    source = (
        "public class Two {\nstatic int ask() { return new java.util.Scanner(System.in).nextInt(); }\n"
        "public static void main(String[] x) { System.out.println(ask() + ask()); } }\n"
    )
    cause = grade_one("Two.java", source).cause
    assert cause.kind == "second-scanner" and "Two.java:2:" in cause.message


def test_a_page_leads_with_the_mistake_and_names_no_flag_or_hidden_value(cli):
    write("t/sample/1.in", "1 2\n"), write("t/sample/1.ans", "3\n")
    write("t/secret/1.in", "1 4321\n"), write("t/secret/1.ans", "4322\n")
    write("class/ann.py", "print(float(sum(map(int, input().split()))))")
    write("class/bob.py", "print(12)")
    write("class/cy.c", c_program(f"volatile int t[3] = {{0}}; if (b > 9) t[b % 4318] = 0; {SUM}"))
    write("class/di.c", "#include <conio.h>\n" + c_program(SUM))
    assert "--lenient" in cli("grade", "./t", "--batch", "class", "--feedback", "fb").out
    pages = {
        each.stem: each.read_text().partition("<main")[2] for each in write("x", "").parent.glob("fb/*.html")
    }
    assert not any("--lenient" in page or "--tolerance" in page or "4321" in page for page in pages.values())
    assert "3.0 should be 3" in pages["ann"] and "index 3" not in pages["cy"] and "Remark" in pages["cy"]
    order = ["the program gives 12, but the right answer is 3", "Input", "What the test expects", "CPU time"]
    assert sorted(order, key=pages["bob"].index) == order


def test_an_endless_loop_is_stopped_sooner_once_it_is_plain():
    tests = pairs(*[(f"{k} 2\n", f"{k + 2}\n") for k in range(5)])
    source = write("a.c", c_program("for (;;);"))
    (result,) = judge.grade(tests, source, time_limit=0.2, scoring="file", jobs=1).submissions
    assert [each.verdict for each in result.tests] == ["TLE"] * 5
    assert [each.cut_short for each in result.tests] == [False, False, True, True, False]
    assert result.tests[3].cpu_seconds < 0.4 <= result.tests[0].cpu_seconds + 0.02


def test_a_program_that_ends_on_any_test_gets_the_whole_margin_on_all():
    tests = pairs(*[(f"{k} 2\n", f"{k + 2}\n") for k in range(4)])
    late = "if (a < 2) for (;;); while (a == 2 && clock() < CLOCKS_PER_SEC * 0.3);"
    source = write("a.c", "#include <time.h>\n" + c_program(f"{late} {SUM}"))
    (result,) = judge.grade(tests, source, time_limit=0.2, scoring="file", jobs=1).submissions
    assert [(each.verdict, each.runs) for each in result.tests] == [
        ("TLE", 1),
        ("TLE", 1),
        ("TLE", 3),
        ("AC", 1),
    ]


@pytest.mark.parametrize(
    ("test_input", "body", "kind", "words"),
    [
        ("1 2\n", "\nfor (a = 0; a < 9; a++)\n do b = a; while (rand() >= 0);", "loop", "do b = a;"),
        ("1 2\n", "\nwhile (getchar() != 'x') b++;", "loop", "after the input has ended"),
        ("1 2", "while (getchar() != '\\n'); puts(\"3\");", "last-newline", "no line break at its end"),
        ("1 2 30 40 50\n", 'puts("9");', "unread-input", 'after "1 2", and leaves "30 40 50" unread'),
    ],
)
def test_how_a_program_reads_or_loops_is_a_cause(test_input, body, kind, words):
    source = write("a.c", c_program(body))
    (result,) = judge.grade(pairs((test_input, "3\n")), source, time_limit=0.1, remarks=True).submissions
    assert result.cause.kind == kind and words in result.cause.message
