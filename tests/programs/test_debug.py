import pytest
from support import require

from judge.core.sandbox import SandboxMode
from judge.programs.sanitizer import summarise
from judge.sandbox.runner import Runner

pytestmark = pytest.mark.slow

# The fault is on the second line of each.
FAULTS = {
    "overflow.c": (
        "int main(int n, char **v) { int big = 2147483647;\nreturn big + n; }",
        "signed integer overflow",
    ),
    "heap.c": (
        "void *malloc(unsigned long); int main(int n, char **v) { int *a = malloc(4);\nreturn a[n]; }",
        "index out of range in allocated memory",
    ),
    "deep.c": (
        "int f(int);\nint f(int n) { return f(n + 1) + 1; }\nint main(void) { return f(0); }",
        "recursion too deep",
    ),
    "vector.cpp": ("#include <vector>\nint main() { std::vector<int> v(3); return v[5]; }", "index 5"),
    "thrown.cpp": (
        "#include <array>\nint main() { return std::array<int, 1>().at(2); }",
        "uncaught exception 'std::out_of_range'",
    ),
    "overflow.rs": (
        'fn main() { let n = std::env::args().count() as u8;\nprint!("{}", n + 255); }',
        "add with overflow",
    ),
    "range.pas": (
        "var a: array[1..2] of longint; i: longint; begin i := 3;\na[i] := 1;\nend.",
        "out of range",
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_report_becomes_the_error_and_the_users_line(build, one_worker, name):
    require("gcc", "g++", "rustc", "fpc")
    source, words = FAULTS[name]
    built = build(name, source, debug=True)
    assert built.debug
    with one_worker.executor(SandboxMode.REQUIRED) as executor:
        said = executor.submit(Runner.run, built.command(10, 1 << 30, 1 << 20)).result().stderr
    error, place = str(summarise(built, said)).split("\n")
    assert words in error and place == f"{name}:2: {source.splitlines()[1]}"
    assert summarise(built, b"main.c:2: just some tracing\n") is None


def test_a_language_without_a_debug_build_gets_its_ordinary_one(build):
    built = build("a.py", "print(3)", debug=True)
    assert not built.debug and not built.failure
