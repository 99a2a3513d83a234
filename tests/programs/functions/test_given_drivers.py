"""A problem's own main program, built with each candidate."""

import pytest
from programs.functions.calls import TOOLS, said
from support import pairs, require, write, write_all

import judge
from judge.core import store
from judge.core.errors import UsageError

pytestmark = pytest.mark.slow

DRIVERS = {
    "py": (
        "import sys\nfrom square import square\nprint(square(int(input())))  # SECRET\n",
        "def square(n):\n    return 81 // n * n * n * n // 81\nprint(square(int(input())))\n",
    ),
    "c": (
        '#include <stdio.h>\nint square(int);\nint main(void) { int n; scanf("%d", &n); /* SECRET */\n'
        'printf("%d\\n", square(n)); }\n',
        "int square(int n) { return n * n; }\nint main(void) { return 1; }\n",
    ),
    "java": (
        "public class grader { public static void main(String[] words) { // SECRET\n"
        "System.out.println(new Square().of(new java.util.Scanner(System.in).nextInt())); } }\n",
        "public class Square { int of(int n) { return n * n; } }\n",
    ),
    "js": (
        'const { square } = require("./square");\n'
        'console.log(square(+require("fs").readFileSync(0, "utf8"))); // SECRET\n',
        "const square = (n) => n * n;\nconsole.log(square(2));\nmodule.exports = { square };\n",
    ),
    "go": (
        'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(square(n)) }\n',
        "package main\nfunc square(n int) int { return n * n }\nfunc main() {}\n",
    ),
    "rs": (
        "mod square;\nfn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();\n"
        'println!("{}", square::square(s.trim().parse().unwrap())); }\n',
        "pub fn square(n: i32) -> i32 { n * n }\n",
    ),
}


def graded(kind, source, test=("3\n", "9\n"), driver=None):
    require(TOOLS.get(kind, "python3"))
    driver = write(f"staff/grader.{kind}", driver or DRIVERS[kind][0])
    return judge.grade(pairs(test), write(f"mine-1.{kind}", source), driver=driver).submissions[0]


@pytest.mark.parametrize("kind", DRIVERS)
def test_a_candidate_of_any_name_is_built_with_the_driver(kind):
    result = graded(kind, DRIVERS[kind][1])
    assert result.verdict == "AC", said(result)


@pytest.mark.parametrize(
    ("kind", "source", "message"),
    [
        ("py", "def square(n):\n    return n // 0\n", "ZeroDivisionError"),
        ("py", "def square(): pass\n", "takes 0 positional arguments"),
        ("py", "def cube(n): pass\n", "cannot import name 'square'"),
        ("js", "exports.cube = 1\n", "square is not a function"),
        ("c", "int cube(int n) { return n; }\n", "`square` is not defined"),
        ("java", "public class Square { }\n", "does not fit the problem's driver"),
    ],
)
def test_the_drivers_source_never_reaches_feedback(kind, source, message):
    shown = said(graded(kind, source))
    assert message in shown and "SECRET" not in shown and "nextInt" not in shown, shown


def test_a_compiled_driver_is_not_there_to_be_read():
    assert graded("c", DRIVERS["c"][1]).verdict == "AC"
    kept = [path.read_bytes() for path in store.cache_folder("builds").rglob("*.c")]
    assert any(b"n * n" in each for each in kept) and not any(b"SECRET" in each for each in kept)


def test_a_grader_and_a_candidate_call_each_other_through_the_graders_header():
    write("staff/task.h", "int ask(void);\nint solve(void);\n")
    driver = '#include <stdio.h>\n#include "task.h"\nint ask(void) { return getchar() - 48; }\n'
    driver += 'int main(void) { printf("%d\\n", solve()); }\n'
    result = graded("c", '#include "task.h"\nint solve(void) { return 3 * ask(); }\n', driver=driver)
    assert result.verdict == "AC", said(result)


def test_a_language_without_a_driver_is_refused_and_two_for_one_are_an_error():
    tests, driver = pairs(("3\n", "9\n")), write("driver.c", DRIVERS["c"][0])
    result = judge.grade(tests, write("a.py", "print(9)"), driver=driver).submissions[0]
    assert (result.verdict, result.message) == ("CE", "the problem has a driver for C, but none for Python")
    with pytest.raises(UsageError, match="both drivers for C"):
        judge.grade(tests, "a.py", driver=[driver, write("other.c", DRIVERS["c"][0])])


def test_a_packages_included_files_go_to_their_language_alone():
    write_all(
        {
            "problem.yaml": "name: Square\nlimits: {time_limit: 2}\n",
            "data/secret/1.in": "3\n",
            "data/secret/1.ans": "9\n",
            "include/python3/main.py": DRIVERS["py"][0],
            "include/default/nine.h": "#define NINE 9\n",
        },
        "package",
    )
    whole = write("a.c", '#include <stdio.h>\n#include "nine.h"\nint main(void) { printf("%d\\n", NINE); }')
    result = judge.grade("package", [write("square.py", "def square(n): return n * n"), whole])
    assert [each.verdict for each in result.submissions] == ["AC", "AC"], list(map(said, result.submissions))
