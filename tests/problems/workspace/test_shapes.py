"""Case sets that name shapes and narrow bounds, and solutions that declare scores."""

import hashlib
from pathlib import Path

import pytest
from support import replace_in, write

import judge

pytestmark = pytest.mark.slow

SET = "cases/peak/extra.yaml"


@pytest.fixture(autouse=True)
def peak():
    judge.new_problem("peak")


def arrays():
    (test,) = judge.generate("peak", sets=["extra"])
    return [list(map(int, line.split())) for line in test.input.read_text().splitlines()[2::2]]


def test_the_scaffold_needs_no_generator_and_passes_its_audit():
    assert "rng" not in Path("generators/peak.py").read_text()
    statuses = {check.name: check.status for check in judge.audit("peak").checks}
    assert statuses.pop("generators") == "skip" and set(statuses.values()) == {"pass"}


def test_shapes_keep_the_bounds_of_their_entry_and_their_set():
    entry = "- {shape: sorted, count: 5, size: largest, bounds: {n: 2..9}}\n"
    write(SET, "bounds: {a: 1e1..99}\ncases:\n" + entry)
    before = arrays()
    assert [len(each) for each in before] == [9] * 5
    assert all(each == sorted(each) and each[0] >= 10 and each[-1] <= 99 for each in before)
    write(SET, "bounds: {a: 10..99}\ncases:\n- {shape: any}\n" + entry.replace("5", "6"))
    assert arrays()[1:6] == before


def test_bounds_may_be_formulas_and_rules():
    write(
        SET, "bounds: [{n: 2..9, a: n-1..n^2}, sum(a) ≠ 9]\ncases: [{shape: bounds, count: 3, size: largest}]"
    )
    assert [(len(each), set(each)) for each in arrays()] == [(9, {8, 81})] * 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cases:\n- shape: sortd", "2: this format has no shape 'sortd'; did you mean 'sorted'?"),
        ("bounds: {m: 1}\ncases: [{shape: any}]", "1: `read` has no value 'm'"),
        ("bounds: {n: [1, 5]}\ncases: [{shape: any}]", "1: the bounds of `n` must be a number, or a range"),
        ("bounds: {n: 1..5}\ncases:\n- {shape: any, bounds: {n: 6}}", "3: `n` leaves this set's bounds"),
        ('bounds: {a: 0..5}\ncases:\n- input: "1\\n6"', "3: a case is outside this set's bounds: a[1] is 6"),
        ('bounds: {n: 1}\ncases:\n- input: "2\\n1\\n6\\n2\\n1 1"', "3: a case is outside this set's bounds"),
        ("cases:\n- {shape: any, size: huge}", "2: `size`"),
        ("bounds: {n: k-1}\ncases: [{shape: any}]", "1: `read` has no value 'k'"),
        ("bounds:\n- n <= 9\n- a <= 2n\ncases: [{shape: any}]", "3: 'a <= 2n' is no usable formula"),
        ("bounds: n + 1\ncases: [{shape: any}]", "1: 'n + 1' is no rule"),
        (
            'bounds: a = n\ncases:\n- input: "1\\n6"',
            "3: a case is outside this set's bounds: breaks the rule",
        ),
        ("bounds: sum(n) > 1\ncases:\n- shape: any", "3: the rule 'sum(n) > 1' does not suit these values"),
    ],
    ids=range(12),
)
def test_a_fault_names_its_line(text, message):
    write(SET, text)
    with pytest.raises(judge.UsageError) as caught:
        arrays()
    assert f"extra.yaml:{message}" in str(caught.value)


@pytest.mark.parametrize(
    ("declared", "note"),
    [
        ("score: 50, sets: {sample: AC, random: [WA, RE]}", ""),
        ("score: 60..90", "it scores 50"),
        ("sets: {random: AC}", "it gets WA on random"),
    ],
)
def test_a_declared_score_and_the_verdict_for_each_set_are_checked(declared, note):
    replace_in("cases/peak/problem.yaml", "verdict: WA", declared)
    row = judge.audit("peak", mutate=False).solutions[-1]
    assert (row.status, row.note) == ("fail" if note else "pass", note)


@pytest.mark.parametrize(
    ("calls", "shapes", "stored"),
    [
        (
            "n, m = r.ints(n=(2, 60), m=(1, 300)); r.graph('e', n, m, directed=True, simple=False); "
            "r.permutation('p', n)",
            "sparse, cycles",
            "0bdde4d163",
        ),
        (
            "n = r.integer('n', 1, 800); r.tree('e', n); r.array('a', n, 1, 10**18, distinct=True); "
            "r.word('s', (1, n))",
            "broom, palindrome, bounds",
            "d9cea02345",
        ),
    ],
    ids=["graph", "tree"],
)
def test_a_case_set_gives_the_cases_that_users_have_stored(calls, shapes, stored):
    write("generators/kept.py", f"def read(r):\n    {calls}\n")
    write("reference/kept/solution.py", "print(1)\n")
    write("cases/kept/problem.yaml", "cases: {max: 100}\n")
    entries = [f"shape: [any, {shapes}], count: 3, size: largest", "shape: any, count: 20"]
    entries.append("shape: any, count: 20, bounds: {n: 3..9}")
    write("cases/kept/a.yaml", "bounds: {n: 2..600}\ncases:\n" + "".join(f"- {{{x}}}\n" for x in entries))
    (test,) = judge.generate("kept")
    assert hashlib.sha256(test.input.read_bytes()).hexdigest()[:10] == stored
