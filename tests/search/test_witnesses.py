"""Whether an input is in doubt, asked of real programs."""

from contextlib import closing
from pathlib import Path

import pytest
from support import require, write

from judge.core.rules import Rules
from judge.programs.definitions import load_languages
from judge.programs.snapshot import load_program
from judge.sandbox.runner import Runner
from judge.search.witnesses import Jury, Standing

pytestmark = pytest.mark.slow

LARGEST = "n = int(input())\nprint(max(map(int, input().split())))\n"
LAST = "n = int(input())\nprint(input().split()[-1])\n"
FIRST_N = """
    #include <stdio.h>
    int a[4];
    int main(void) {
        int n;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%d", &a[i]);
        printf("%d\\n", a[0] + a[n - 1]);
    }
"""


def no_zeros(text):
    return "a zero" if "0" in text.split() else ""


def findings(sources, *texts, known=(), validate=None):
    languages = load_languages()
    reference, *others = (
        load_program(write(name, text), languages, trusted=True) for name, text in sources.items()
    )
    Path("pool").mkdir()
    with closing(Runner(str(Path("pool").absolute()))) as runner:
        jury = Jury(runner, Rules(), reference, others, validate)
        jury.calibrate(known)
        return [jury.examine(text) for text in texts]


def test_a_validator_alone_decides():
    valid, invalid = findings({"a.py": "raise SystemExit(1)"}, "1\n5\n", "1\n0\n", validate=no_zeros)
    assert (valid.standing, valid.usable) == (Standing.VALID, True)
    assert (invalid.standing, invalid.reason, invalid.usable) == (Standing.INVALID, "a zero", False)


def test_an_input_is_in_doubt_if_the_reference_crashes_or_right_solutions_disagree():
    ordered, empty, unordered = findings({"a.py": LARGEST, "b.py": LAST}, "2\n1 2\n", "0\n\n", "2\n2 1\n")
    assert (ordered.standing, ordered.usable) == (Standing.UNDOUBTED, True)
    assert empty.standing is Standing.DOUBTFUL and "the reference" in empty.reason
    assert not unordered.usable and "b.py" in unordered.reason


def test_a_witness_that_objects_to_a_valid_input_is_not_heard():
    (finding,) = findings({"a.py": LARGEST, "b.py": LAST}, "2\n2 1\n", known=["3\n3 1 2\n"])
    assert finding.usable


def test_an_input_is_in_doubt_if_it_trips_a_sanitizer_or_is_left_unread():
    require("gcc")
    fine, overflow, unread = findings({"a.c": FIRST_N}, "2\n1 2\n", "1\n2000000000\n", "1\n1 2\n")
    assert fine.usable
    assert "with sanitizers" in overflow.reason
    assert "unread" in unread.reason
