"""judge run, and watch mode."""

import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import ADD_PY, pairs, wait_until, write, write_all

import judge

pytestmark = pytest.mark.slow

NOISY = "import sys\nfor w in input().split():\n    print(abs(int(w)))\nprint('debugging', file=sys.stderr)\n"


def test_the_tests_beside_a_source_are_run_and_shown(cli):
    write_all({"1.in": "1 2\n", "1.ans": "1\n2\n", "2.in": "5 -6\n", "2.ans": "5\n-6\n", "3.in": "-77\n"})
    done = cli("run", write("a.py", NOISY))
    lines = [" ".join(line.split()) for line in done.out.splitlines()]
    assert done.code == 1 and lines[-1] == "3 tests: 1 passed, 1 failed, 1 with no answer"
    assert [line.split()[:2] for line in lines if " s " in line] == [["1", "AC"], ["2", "WA"], ["3", "ran"]]
    assert {"- -6", "+ 6", "77", "debugging"} <= set(lines)
    assert not Path("reports").exists()
    assert cli("grade", ".", "a.py").code == 2


def test_piped_input_is_run_and_can_be_saved(cli):
    write_all({"a.py": ADD_PY, "right": "42\n"})
    done = cli("run", "a.py", stdin=b"40 2")
    assert (done.code, done.out.splitlines()[1:]) == (0, ["42"]) and not list(Path().glob("*.in"))
    assert "Saved as a_1.in" in cli("run", "a.py", "--save", "--answer", "right", stdin=b"40 2").out
    assert (Path("a_1.in").read_text(), Path("a_1.ans").read_text()) == ("40 2\n", "42\n")
    assert cli("run", "a.py").out.split()[:2] == ["a_1", "AC"]
    assert cli("run", "a.py", stdin=b"1 1\n").out.splitlines()[1:] == ["2"]


def test_a_case_and_its_answer_can_be_pasted_in_a_terminal():
    ours, theirs = pty.openpty()
    os.write(ours, b"1 2\n\x044\n\x04")
    command = [sys.executable, "-m", "judge", "run", write("a.py", ADD_PY), "--save"]
    done = subprocess.run(command, stdin=theirs, capture_output=True, text=True, timeout=60)
    os.close(ours)
    os.close(theirs)
    assert done.returncode == 1 and "Ctrl-D" in done.stderr and "expected 4, got 3" in done.stdout
    assert Path("a_1.ans").read_text() == "4\n"


def test_the_api():
    with judge.Workers(1) as workers:
        (run,) = judge.run(write("a.py", ADD_PY), stdin="1 2", workers=workers).runs
        assert (run.verdict, run.output, run.expected) == (None, "3\n", None)
        crashed = judge.run("a.py", stdin="x", workers=workers)
        assert crashed.exit_code == 1 and "ValueError" in crashed.runs[0].stderr
        broken = judge.run(write("b.py", "("), stdin="", workers=workers)
        assert broken.exit_code == 1 and "b.py:1" in broken.compile_failure
        with pytest.raises(judge.UsageError, match="no test lies beside"):
            judge.run("a.py", workers=workers)
        many = pairs(*[(f"{k} 1\n", f"{k + 1}\n") for k in range(9)])
        assert [each.verdict for each in judge.run("a.py", many, first=["7"], workers=workers).runs] == [
            "AC"
        ] * 9


@pytest.mark.parametrize("words", [["run", "a.py"], ["grade", "tests", "a.py"]])
def test_watch_runs_again_on_each_save_with_the_failing_test_first(words):
    pairs(("1 2\n", "3\n"), ("-1 -2\n", "-3\n"), ("2 2\n", "4\n"))
    log = Path("log.txt")

    def saved(source):
        rounds = log.read_text().count("Watching")
        os.replace(write(".draft", source), "a.py")
        wait_until(lambda: log.read_text().count("Watching") > rounds)
        return log.read_text().split("Watching")[-2]

    write("a.py", "print(abs(sum(map(int, input().split()))))")
    with log.open("w") as output:
        command = [sys.executable, "-m", "judge", *words, "--watch"]
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    try:
        wait_until(lambda: "Watching" in log.read_text())
        assert "expected -3, got 3" in log.read_text()
        assert "CE" in saved("(")
        first, everything = saved("print(0)").split("Now all the tests:")
        assert "expected -3, got 0" in first and "expected 3" not in first
        assert "expected 3, got 0" in everything
        assert "WA" not in (mended := saved(ADD_PY)) and "3 tests" in mended
        child.send_signal(signal.SIGINT)
        assert child.wait(30) == 130
    finally:
        child.kill()
    assert log.read_text().count("Watching") == 4 and not Path("reports").exists()
