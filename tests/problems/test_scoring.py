import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.core import problem
from judge.core.errors import UsageError
from judge.core.input import File
from judge.core.problem import Group
from judge.core.results import grade
from judge.core.scoring import Aggregate, Passes, Scoring, ScoringMode, StopAfter
from judge.core.verdict import Verdict
from judge.grading.scoring import ScoreSheet
from judge.problems.scoring_tree import dependency_order, scoring_tree


def named(*names):
    return tuple(problem.Test(name, File(""), File("")) for name in names)


def tally(root, verdicts, fail_fast=False):
    results = {
        test.name: grade.TestResult(test.name, Verdict(verdict))
        for test, verdict in zip(root, verdicts.split(), strict=True)
    }
    return ScoreSheet(root, results, fail_fast)


@pytest.mark.parametrize(
    ("mode", "verdicts", "score", "verdict", "skipped"),
    [
        ("all", "AC AC AC AC", 100, "AC", ""),
        ("all", "AC WA AC AC", 50, "WA", ""),
        ("all", "TLE AC AC AC", 50, "TLE", "bc"),
        ("file", "TLE AC AC AC", 75, "TLE", ""),
        ("file", "WA JE AC AC", None, "JE", ""),
    ],
)
def test_points_are_shared_by_set_or_by_file(mode, verdicts, score, verdict, skipped):
    scoring = Scoring(mode=ScoringMode(mode))
    result = tally(scoring_tree([("x", scoring, named(*"abc")), ("y", scoring, named("d"))]), verdicts)
    assert (result.score, result.verdict, result.skipped) == (score, verdict, set(skipped))


def test_a_set_is_skipped_when_one_that_it_depends_on_fails():
    root = scoring_tree([("x", Scoring(30), named("a")), ("y", Scoring(70, depends=("x",)), named("b"))])
    assert [(each.verdict, each.score) for each in tally(root, "WA AC").sets] == [("WA", 0), ("SKIPPED", 0)]


@pytest.mark.parametrize(
    ("aggregate", "passes", "stop", "score"),
    [
        ("sum", "always", "never", 30),
        ("sum", "always", "rejection", 10),
        ("sum", "all", "never", 0),
        ("avg", "any", "never", 7.5),
        ("min", "always", "never", 0),
        ("max", "any", "rejection", 10),
    ],
)
def test_a_groups_rules(aggregate, passes, stop, score):
    root = Group(
        "",
        named(*"abcd"),
        aggregate=Aggregate(aggregate),
        accept_points=10,
        passes=Passes(passes),
        stop=StopAfter(stop),
    )
    assert tally(root, "AC WA AC AC").score == score


@given(st.lists(st.sampled_from(["AC", "WA", "TLE"]), min_size=4, max_size=4), st.sampled_from(ScoringMode))
def test_only_a_faultless_run_gets_full_marks_and_failing_fast_keeps_the_verdict(verdicts, mode):
    root = scoring_tree([(name, Scoring(mode=mode), named(name + "1", name + "2")) for name in "xy"])
    whole, fast = (tally(root, " ".join(verdicts), fail_fast) for fail_fast in (False, True))
    assert (whole.score == 100) == (whole.verdict == "AC") == (set(verdicts) == {"AC"})
    assert fast.verdict == whole.verdict and fast.score <= whole.score


def test_sets_come_after_those_that_they_depend_on():
    assert dependency_order({"a": Scoring(depends=("c",)), "b": Scoring(), "c": Scoring()}, "") == list("cab")
    with pytest.raises(UsageError, match="depend on each other"):
        dependency_order({"a": Scoring(depends=("b",)), "b": Scoring(depends=("a",))}, "")
