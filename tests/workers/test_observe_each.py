"""`observe_each` gives what fresh, ordinary runs give, whether or not a fork server does the work."""

from pathlib import Path

import pytest
from support import require, write

import judge
from judge.core.input import Input
from judge.core.rules import Limits, Rules
from judge.core.sandbox import SandboxMode
from judge.programs.definitions import load_languages
from judge.programs.snapshot import load_program

pytestmark = pytest.mark.slow

DEPTH = """import sys
def depth():
    try:
        return 1 + depth()
    except RecursionError:
        return 0
"""
FORKED_SCRIPTS = {
    "plain": "import random, sys\nrandom.seed(sys.argv[1])\nprint(random.random(), __name__, input())",
    "state in a module": "import math\nmath.pi += 1\nprint(math.pi)",
    "an unclosed file": "out = open(1, 'w')\nout.write(open(0).read())",
    "a file kept by a module": "import sys\nsys.out = open(1, 'w')\nsys.out.write(input())",
    "atexit": "import atexit\natexit.register(print, 'last')",
    "a replaced stream": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(input())",
    "a destructor": "class Last:\n    def __del__(self):\n        print('last')\nkept = Last()",
    "a context": "import decimal\ndecimal.getcontext().prec += 1\nprint(decimal.Decimal(1) / 3)",
    "a closed input": "print(*open(0))",
    "the size of the input": "import os\nprint(os.read(0, os.fstat(0).st_size))",
    "exit()": "print(input())\nexit()",
    "the environment": "import os\nos.environ['N'] = os.getenv('N', '') + '.'\nprint(os.environ['N'])",
    "the folder": "import os\nprint(os.listdir(), os.open(os.devnull, 0))",
    "the depth of the stack": DEPTH + "print(depth(), sys.getrecursionlimit())",
    "a recursion limit": DEPTH + "if input() == '1':\n    sys.setrecursionlimit(3000)\nprint(depth())",
}
OTHER_SCRIPTS = {
    "a thread": DEPTH + "import threading\nthreading.Timer(0.01, lambda: print(depth())).start()",
    "a file left behind": "print(input(), file=open('log', 'a'), flush=True)\nprint(open('log').read())",
    "a crash": "print(1 // (int(input()) - 10))",
    "an exit code": "raise SystemExit(input() == '10')",
    "a limit carried over": "import sys\nf = lambda n: n and f(n - 1)\n"
    "if input() == '1':\n    sys.setrecursionlimit(3000)\nprint(f(1500))",
    "an endless loop": "n = input()\nwhile n == '10':\n    pass",
    "a flood": "print(input() * 3000)",
}
C_PROGRAM = """#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int n, calls;
__attribute__((constructor)) void first(void) { scanf("%%d", &n); }
void last(void) { puts("last"); }
int main(int count, char **words) { %s; return 0; }
"""
FORKED_C = {
    "state": 'atexit(last); printf("%d %d %d %s %d ", n, ++calls, count, words[1], dup(0))',
}
OTHER_C = {
    "a crash": "if (n == 10) abort()",
    "an endless loop": "while (*(volatile int *)&n == 10)",
    "a wait": "if (n == 10) sleep(3)",
    "a file left behind": 'printf("%d", access(".log", F_OK)); fopen(".log", "w")',
    "too much memory": "volatile char *p = malloc(n << 20); while (calls < n << 8) p[calls++ << 12] = 1",
}
INPUTS = [Input(b"%d\n" % number, (str(number), "")) for number in (100, 1, 10, 2)]
RULES = Rules(Limits(0.3, 64 << 20, output_bytes=8000, time_factors={}))
JOB = """
from unittest import mock
from judge.core.input import Input
from judge.programs import fork_server
from judge.programs.observer import Observer

def job(runner, rules, program, inputs):
    observer = Observer(runner, rules, program)
    quick = list(observer.observe_each(inputs))
    plain = [observer.observe(given) for given in inputs]
    facts = [[(each.verdict, each.verdict or each.output.read()) for each in way] for way in (quick, plain)]
    return *facts, all(each.by_shortcut for each in quick)

def traces(runner, rules, program, inputs):
    observations = Observer(runner, rules, program).observe_each(inputs, traced=True)
    return [(each.output.read(), each.trace) for each in observations]

def linked(runner, rules, program, inputs):
    with mock.patch.object(fork_server, "RUNS_FOR_A_COMPILE_SECOND", 0):
        return job(runner, rules, program, inputs)

def preloads(runner, rules, program, inputs):
    fork_server._second_builds.clear()
    return "LD_PRELOAD" in fork_server.server_command(
        runner, (observer := Observer(runner, rules, program)).build, observer.command(Input())
    ).env
"""


@pytest.fixture
def both_ways(tmp_path, monkeypatch):
    write("helpers/both_ways.py", JOB)
    monkeypatch.syspath_prepend(tmp_path / "helpers")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "helpers"))
    jobs, languages = __import__("both_ways"), load_languages()

    def observe(name, source, job="job", rules=RULES):
        program = load_program(Path(write(name, source)), languages)
        return pool.submit(getattr(jobs, job), rules, program, INPUTS).result()

    with judge.Workers(1) as workers, workers.executor(SandboxMode.AUTO) as pool:
        yield observe


def test_a_script_does_what_a_fresh_one_does(both_ways):
    for name, source in (FORKED_SCRIPTS | OTHER_SCRIPTS).items():
        quick, plain, was_forked = both_ways("a.py", source)
        assert quick == plain, name
        assert was_forked == (name in FORKED_SCRIPTS), name


def test_each_fork_draws_its_own_random_numbers(both_ways):
    quick, _, was_forked = both_ways("a.py", "import random\nprint(random.random())")
    assert was_forked and len(set(quick)) == len(INPUTS)


@pytest.mark.parametrize("job", ["job", "linked"])
def test_a_c_program_does_what_a_fresh_one_does(both_ways, job):
    require("gcc")
    for name, statements in (FORKED_C | OTHER_C).items():
        quick, plain, was_forked = both_ways("a.c", C_PROGRAM % f"{statements} /* {job} */", job)
        assert quick == plain, name
        assert was_forked == (name in FORKED_C), name


def test_constructors_run_afresh_in_each_fork_of_a_cpp_program(both_ways):
    require("g++")
    source = """#include <iostream>
struct Reader { int n; Reader() { std::cin >> n; } ~Reader() { std::cout << n; } } reader;
int main() { std::ios::sync_with_stdio(false); try { throw reader.n; } catch (int n) { std::cout << -n; } }"""
    for job in ("job", "linked"):
        quick, plain, was_forked = both_ways("a.cpp", source, job)
        assert quick == plain and quick[1] == (None, b"-11") and was_forked


def test_a_rust_program_is_forked_as_it_is(both_ways):
    require("rustc")
    source = """fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    println!("{} {:?}", line.trim(), std::env::args().skip(1).collect::<Vec<_>>());
}"""
    quick, plain, was_forked = both_ways("a.rs", source)
    assert quick == plain and quick[1] == (None, b'1 ["1", ""]\n') and was_forked


JAVA_PROGRAM = """public class Main {
    static int calls;
    static java.util.Scanner in = new java.util.Scanner(System.in);
    public static void main(String[] words) { int n = in.nextInt(); %s; }
}"""
SERVED_JAVA = {
    "state and a thread": """new Thread(null, () -> {
        java.io.PrintWriter out = new java.io.PrintWriter(System.out);
        out.println(n + " " + ++calls + " " + words[0] + words.length);
        out.close();
    }, "", 1 << 24).start()""",
}
OTHER_JAVA = {
    "a crash and an exit code": "if (n == 2) System.exit(3); new Thread(() -> { calls /= n - 1; }).run()",
}


def test_a_java_program_does_what_a_fresh_one_does(both_ways):
    require("javac")
    for name, statements in (SERVED_JAVA | OTHER_JAVA).items():
        quick, plain, was_served = both_ways("Main.java", JAVA_PROGRAM % statements, rules=Rules())
        assert quick == plain, name
        assert was_served == (name in SERVED_JAVA), name


def test_a_program_whose_second_build_fails_is_forked_as_it_is(both_ways):
    require("gcc")
    quick, plain, was_forked = both_ways("a.c", C_PROGRAM % "" + "void __wrap_main(void) {}", "linked")
    assert quick == plain == [(None, b"")] * len(INPUTS) and was_forked


def test_a_second_build_is_not_made_for_a_short_search_but_is_used_from_the_cache(both_ways):
    require("gcc")
    source = C_PROGRAM % "" + f"// {Path.cwd()}"
    assert both_ways("a.c", source, "preloads")
    both_ways("a.c", source, "linked")
    assert not both_ways("a.c", source, "preloads")


SQUARES = """volatile int sum = 0;
for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) sum += 1;
if (n == 2 || n == 123456789) puts("rare");
printf("%d\\n", sum)"""
TRACED = {
    "a.c": C_PROGRAM % SQUARES,
    "a.cpp": C_PROGRAM % SQUARES,
    "a.py": "n = int(input())\nif n == 2:\n    print('rare')\n"
    "print(sum(1 for i in range(n) for j in range(n)))",
}


@pytest.mark.parametrize("name", TRACED)
def test_a_traced_run_counts_its_steps_and_shows_its_branches(both_ways, name):
    require("g++")
    outputs, traces = zip(*both_ways(name, TRACED[name], "traces"), strict=True)
    hundred, one, ten, two = traces
    assert outputs == (b"10000\n", b"1\n", b"100\n", b"rare\n4\n")
    assert 50 < (hundred.steps - one.steps) / (ten.steps - one.steps) < 120
    assert two.counts.keys() - hundred.counts.keys() and ten.coverage - hundred.coverage
    assert [trace for _, trace in both_ways(name, TRACED[name], "traces")] == list(traces)
    assert name == "a.py" or 123456789 in one.compared
