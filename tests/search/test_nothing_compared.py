"""A check that compared nothing does not pass, and one that passes says what it compared."""

import pytest
from search.sums import FILES, RIGHT, SAMPLES
from support import pairs, write, write_all

import judge

pytestmark = pytest.mark.slow

USELESS = {
    "prints nothing": "def total(numbers):\n    return sum(numbers)",
    "prints nothing on": "input()",
    "does not read standard input": "import sys\nprint(sum(map(int, sys.argv[1:])))",
}


@pytest.fixture(autouse=True)
def files():
    write_all(FILES | {"format.py": 'def read(r):\n    r.integer("n", 1, 1)\n    r.integer("a", 1, 99)'})


@pytest.mark.parametrize("words", USELESS)
def test_ports_of_a_useless_reference_do_not_agree(words):
    old, new = write("old.py", USELESS[words]), write("new.py", USELESS[words] + "\n")
    with pytest.raises(judge.ProblemError, match=f"nothing was compared.*{words}"):
        judge.check_ports(None, new, reference=old, read="format.py", seconds=0.1)


@pytest.mark.parametrize("candidate", ["silent.py", "brute.py"])
def test_a_silent_reference_neither_passes_nor_accuses(candidate):
    with pytest.raises(judge.ProblemError, match="prints nothing"):
        judge.stress(None, candidate, reference=write("silent.py", "pass"), generator="gen.py", cases=4)


def test_an_answer_that_is_nearly_always_the_same_is_sound():
    rare = write("rare.py", "input()\nif input() == '57':\n    print('found')")
    assert judge.stress(None, rare, reference=rare, read="format.py", cases=2, seed=1).ok
    never = write("never.py", "input()\nprint('NO')")
    result = judge.stress(None, never, reference=never, read="format.py", cases=100, seed=1)
    assert result.ok and "gives the same answer, 'NO'," in result.warnings[-1]


def test_agreement_names_its_distinct_inputs_and_their_range(cli):
    write("format.py", 'def read(r):\n    r.integer("n", 1, 1)\n    r.integer("a", 9, 11)')
    done = cli(
        "stress", "--read", "format.py", "--reference", "brute.py", "sol.py", "--cases", "90", "--seed", "1"
    )
    assert "agrees on 3 distinct inputs of 4 to 5 bytes, with numbers from 1 to 11" in done.out
    (port,) = judge.check_ports(pairs(*SAMPLES, SAMPLES[0]), write("a.py", RIGHT)).ports
    assert (port.distinct_inputs, port.input_range) == (4, "7 to 19 bytes, with numbers from 1 to 99")


def test_a_guessed_input_that_crashes_the_reference_is_shown_with_the_guess():
    write("brute.py", RIGHT + "assert False")
    with pytest.raises(
        judge.ProblemError, match=r"the first is '\d+\\n\d.*AssertionError.*is a guess.*one case"
    ):
        judge.stress(pairs(*SAMPLES), "sol.py", reference="brute.py", cases=5, seed=1)


def test_a_validator_that_hangs_stops_the_search():
    hanging = write("v.py", "import time\ntime.sleep(600)")
    with pytest.raises(judge.ProblemError, match=r"v\.py"):
        judge.stress(None, "brute.py", reference="brute.py", read="format.py", validator=hanging, jobs=1)
