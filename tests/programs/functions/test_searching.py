"""Functions in a search, in a class and under pytest."""

import pytest
from programs.functions.calls import write_calls
from support import require, write, write_all

import judge
from judge.pytest_plugin import assert_ports_agree, judge_workers  # noqa: F401

pytestmark = pytest.mark.slow

TOP = """
def top(xs: list[int], k: int) -> list[int]:
    if k < 0:
        raise ValueError
    return sorted(xs, reverse=True)[:k]
def lenient(xs, k):
    return sorted(xs, reverse=True)[: abs(k)]
def without_ties(xs, k):
    return sorted(set(xs), reverse=True)[:k]
calls = []
def tiring(xs, k):
    calls.append(k)
    return top(xs, k) if len(calls) == 1 else None
"""


def stressed(name, **options):
    write("top.py", TOP)
    return judge.stress(None, f"top.py:{name}", reference="top.py:top", seed=1, **options)


def test_a_counterexample_is_shrunk_and_reads_as_a_call():
    assert stressed("without_ties", cases=600).counterexample.call == "top([0, 0], 2)"


def test_what_the_reference_refuses_is_outside_the_domain():
    result = stressed("lenient", cases=2600)
    assert result.ok and result.cases_compared > 1000


def test_a_call_that_fails_only_after_others_accuses_nobody():
    result = stressed("tiring", cases=60)
    assert result.ok and result.cases_compared > 30


def test_bounds_narrow_the_calls():
    assert stressed("without_ties", cases=600, bounds="k <= 1").ok


def test_a_tree_is_shrunk_and_drawn():
    source = """
    def depth(root: TreeNode) -> int:
        return 1 + max(depth(root.left), depth(root.right)) if root else 0
    def leftmost(root):
        return 1 + leftmost(root.left) if root else 0
    """
    write("tree.py", source)
    found = judge.stress(None, "tree.py:leftmost", reference="tree.py:depth", cases=600, seed=1)
    assert (
        found.counterexample.call == "depth([0, None, 0])" and "<circle" in found.counterexample.drawings[0]
    )


def test_a_class_is_graded_on_the_file_that_holds_the_function():
    files = {
        "ann/square.py": "from helper import times\ndef square(n): return times(n, n)\n",
        "ann/helper.py": "def times(a, b): return a * b\n",
        "ann/try_it.py": "from square import square\nprint(square(int(input())))\n",
        "bob/square.py": "def square(n): print(n * n)\n",
        "cy/notes.py": "def cube(n): return n\n",
    }
    write_all(files, "class")
    write("tests/judge.yaml", "function: 'square(n: int) -> int'\n")
    ann, bob, cy = judge.grade_batch(write_calls([3, 9]), "class", jobs=1).submissions
    assert (ann.verdict, bob.verdict, cy.verdict) == ("AC", "WA", "CE")
    assert "`return` the value" in bob.cause.message and "has no function square" in cy.message


def test_the_fixture_takes_a_callable_with_what_it_closes_over(assert_ports_agree):  # noqa: F811
    require("node")
    gap = "-"

    def slug(s: str) -> str:
        return s.lower().replace(" ", gap)

    write("slug.js", 'const slug = (s) => s.toLowerCase().replace(" ", "-");')
    with pytest.raises(pytest.fail.Exception, match=r'slug\("  "\)'):
        assert_ports_agree(slug, "slug.js", seconds=1, seed=1)


def test_bounds_may_name_a_length():
    assert stressed("without_ties", cases=600, bounds="len(xs) <= 1, 0 <= k <= len(xs)").ok
    with pytest.raises(judge.UsageError, match="no list or string 'k'"):
        stressed("without_ties", bounds="len(k) <= 1")


def test_a_ports_difference_is_filed_under_its_class_and_the_result_is_named_for_the_reference():
    write(
        "half.py", 'def half(n: int) -> int:\n    """\n    >>> half(-3)\n    -2\n    """\n    return n // 2'
    )
    write("port.py", "def half(n):\n    return n // 2 if n >= 0 else -(-n // 2)")
    result = judge.check_ports(None, ["port.py:half"], reference="half.py:half", seconds=0.1, seed=1, jobs=1)
    assert [each.name for each in result.ports[0].classes if each.difference] == ["negative"]
    assert result.problem == "half"
