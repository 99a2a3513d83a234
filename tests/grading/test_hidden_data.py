"""A marker in a hidden test reaches no message, cause, case view or drawing that is meant for a student."""

from pathlib import Path

import pytest
from support import write, write_all

import judge

pytestmark = pytest.mark.slow

MARKERS = ("70707", "80808", "151515", "zebra")
START = "import sys\na, b = map(int, input().split())\n"
WAYS_TO_FAIL = [
    "print('Sum', a, b)",
    "raise ValueError(a)",
    "open(f'{a}.txt')",
    "print(a + b, file=open(f'{a}.out', 'w'))",
    "print(a, file=sys.stderr); input(f'{a}? ')",
    "print('Sum', a + b) if a < 9 else sys.exit(f'no {a}')",
]


@pytest.mark.parametrize(
    "options",
    [{}, {"lenient": True, "ignore_prompts": True, "checker": "numbers"}],
    ids=["plain", "with aids"],
)
def test_a_student_sees_nothing_of_a_hidden_test(options):
    hidden = {"a-secret/1.in": "70707 80808\n", "a-secret/1.ans": "zebra 151515\n"}  # It is run first.
    write_all(hidden | {"sample/1.in": "1 2\n", "sample/1.ans": "Sum 3\n"}, "sum")
    files = [write(f"{k}.py", START + line) for k, line in enumerate(WAYS_TO_FAIL)]
    result = judge.grade("./sum", files, jobs=1, **options)
    assert all(marker in repr(result) for marker in MARKERS)
    judge.write_report(result, html="out/a.html", json="out/a.json", junit="out/a.xml", for_students=True)
    judge.write_report(result, feedback="out/feedback")
    everything = "".join(path.read_text() for path in Path("out").rglob("*") if path.is_file())
    assert "ValueError: 1" in everything and not [marker for marker in MARKERS if marker in everything]
