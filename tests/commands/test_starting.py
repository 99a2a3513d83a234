"""What a start leaves out, and what it must keep all the same."""

import sys

import pytest
from support import ADD_PY, pairs, write

REPORTS_MODULES = """
import os, sys
from judge.commands.main import main
sys.argv[0], leave, command = "judge", os._exit, os.getpid()
def report(code):
    if os.getpid() == command:
        print("loaded:", "=" + os.environ["PYTHONHASHSEED"], *sys.modules, file=sys.stderr, flush=True)
    leave(code)
os._exit = report
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked on Linux only")
def test_a_run_neither_restarts_nor_loads_what_it_does_not_use(cli):
    pairs(("1 2\n", "3\n"))
    words = ("run", write("a.py", ADD_PY), "tests")
    cli(*words)  # It fills the cache.
    done = cli(*words, launcher=(sys.executable, "-c", REPORTS_MODULES), env={"PYTHONHASHSEED": "random"})
    loaded = set(done.err.partition("loaded:")[2].split())
    assert done.code == 0 and {"=random", "judge.commands.run"} <= loaded
    assert loaded.isdisjoint({"yaml", "jinja2", "cattrs", "pygments", "ctypes", "judge.sandbox.runner"})


@pytest.mark.parametrize("command", [("grade", "./tests", "a.py"), ("run", "a.py", "tests")])
def test_a_problems_python_always_has_the_same_hash_seed(command, cli):
    pairs(("1 2\n", "3\n"))
    write("a.py", "print(4)")
    check = "def check(case, expected, got): return not sys.flags.hash_randomization"
    write("tests/problem.py", f"import sys\n{check}")
    assert cli(*command, env={"PYTHONHASHSEED": "7"}).code == 0
