"""Stress testing takes shortcuts for speed. None of them may change what it finds."""

from pathlib import Path

import pytest
from problems.generation.workspaces import new_peak
from support import ADD_C, ADD_PY, replace_in, require, write

import judge
from judge.core.sandbox import SandboxMode
from judge.programs.definitions import load_languages
from judge.programs.snapshot import load_program

pytestmark = pytest.mark.slow

SCRIPTS = {
    "plain": "import random, sys\nrandom.seed(sys.argv[1])\nprint(random.random(), __name__, input())",
    "state in a module": "import math\nmath.pi += 1\nprint(math.pi)",
    "an unclosed file": "out = open(1, 'w')\nout.write(open(0).read())",
    "a thread": "import threading\nthreading.Timer(0.01, print, [1]).start()",
    "atexit": "import atexit\natexit.register(print, 'last')",
    "a replaced stream": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(input())",
    "a destructor": "class Last:\n    def __del__(self):\n        print('last')\nkept = Last()",
    "state in builtins": "import sys\nsys.seen = getattr(sys, 'seen', 0) + 1\nprint(sys.seen)",
    "a context": "import decimal\ndecimal.getcontext().prec += 1\nprint(decimal.Decimal(1) / 3)",
    "a closed input": "print(*open(0))",
    "exit()": "print(input())\nexit()",
    "a cache": "import functools\nf = functools.cache(lambda: input())\nprint(f())",
    "an early exit": "import sys\nprint(sys.stdin.buffer.read())\nsys.exit()",
}
RUNS = [([str(seed)], b"input %d\n" % seed) for seed in range(3)]
BOTH_WAYS = """
from judge.programs.problem_programs import ProblemObserver
from judge.core.input import Input
from judge.programs.repeating import run_each
from judge.core.spool import Spool

def job(runner, program, runs):
    observer = ProblemObserver(runner, program, "generator", 9)
    built = observer.build
    forked = [each.read() for each in run_each(runner, built, runs)]
    plain = [
        observer.output(Input(data, tuple(args)))
        for args, data in runs[: len(forked)]
    ]
    return forked, [each.read() for each in plain]
"""


@pytest.fixture
def both_ways(tmp_path, monkeypatch):
    write("helpers/both_ways.py", BOTH_WAYS)
    monkeypatch.syspath_prepend(tmp_path / "helpers")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "helpers"))
    job, languages = __import__("both_ways").job, load_languages()
    with judge.Workers(1) as workers, workers.executor(SandboxMode.AUTO) as pool:
        yield lambda source: pool.submit(job, load_program(write("a.py", source), languages), RUNS).result()


def test_a_forked_script_prints_what_a_fresh_one_does(both_ways):
    for name, source in SCRIPTS.items():
        forked, plain = both_ways(source)
        assert forked == plain and len(forked) == len(RUNS) and all(forked), name
    assert both_ways("import sys\nprint(1 // (int(sys.argv[1]) - 1))")[0] == [b"-1\n"]
    assert len(set(both_ways("import random\nprint(random.random())")[0])) == len(RUNS)


def test_a_generator_that_fails_on_one_seed_is_named():
    generator = write("gen.py", "import sys\nprint(sys.argv[1], 1 // (int(sys.argv[1]) - 5))")
    with pytest.raises(judge.ProblemError, match=r"(?s)gen\.py: the generator .*ZeroDivisionError"):
        judge.stress(None, write("a.py", ADD_PY), generator=generator, reference="a.py", seed=1)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_rare_invalid_case_is_the_generators_fault_and_never_the_candidates(seed):
    new_peak()
    rarely = "    numbers[0] = 5000 if rng.chance(1 / 2000) else numbers[0]\n"
    replace_in("generators/peak.py", "    return f", rarely + "    return f")
    trusting = Path("reference/peak/solution.py").read_text().replace("max(", "min(1000, max(").rstrip() + ")"
    with pytest.raises(judge.ProblemError, match=r"made an invalid case: .*a\[1\] is 5000"):
        judge.stress("peak", write("right.py", trusting), seed=seed, cases=50_000)


@pytest.mark.parametrize("flags", ["-lmissing", "-DQUICK"])
def test_a_build_that_starts_sooner_never_accuses_and_need_not_exist(flags):
    require("gcc")
    write("languages.yaml", f"c: {{quick_start: {flags}}}")
    source = write("a.c", ADD_C.replace("return 0;", "\n#ifdef QUICK\nreturn 1;\n#endif\n"))
    generator = write("gen.py", "import sys\nprint(sys.argv[1], 1)")
    result = judge.stress(
        None, source, generator=generator, reference=write("a.py", ADD_PY), cases=400, jobs=1
    )
    assert result.ok and result.cases_compared == 400


def test_a_python_candidate_that_fails_only_when_forked_is_not_accused():
    picky = write("picky.py", "import os\n" + ADD_PY + "print('forked' * os.path.exists('.0.in'))")
    generator = write("gen.py", "import sys\nprint(sys.argv[1], 1)")
    assert judge.stress(None, picky, generator=generator, reference=write("a.py", ADD_PY), cases=4).ok
