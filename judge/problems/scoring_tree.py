"""Builds the scoring tree from case sets and their settings."""

import graphlib
from collections.abc import Mapping, Sequence

from judge.core.errors import UsageError
from judge.core.problem import Group, Test
from judge.core.scoring import Aggregate, Passes, Scoring, ScoringMode, StopAfter
from judge.problems.hiding import says_secret

PASS_POINTS = 100.0
_AGGREGATES = {
    ScoringMode.ALL: Aggregate.MIN,
    ScoringMode.FILE: Aggregate.AVG,
    ScoringMode.CASE: Aggregate.CASES,
}


def pass_fail(name: str, members: Sequence[Test | Group]) -> Group:
    """A group that scores 100 if all of it passes, and else 0."""
    return Group(name, tuple(members), PASS_POINTS, Aggregate.MIN, PASS_POINTS, stop=StopAfter.TIMEOUT)


def dependency_order(scorings: Mapping[str, Scoring | Group], where: str) -> list[str]:
    """The given order, except that a set comes after those that it depends on."""
    try:
        graphlib.TopologicalSorter({name: each.depends for name, each in scorings.items()}).prepare()
    except graphlib.CycleError as error:
        raise UsageError(f"{where}: case sets depend on each other: {' -> '.join(error.args[1])}") from None
    ordered: dict[str, None] = {}

    def add(name: str) -> None:
        if name in scorings and name not in ordered:
            for earlier in scorings[name].depends:
                add(earlier)
            ordered[name] = None

    for name in scorings:
        add(name)
    return list(ordered)


def scoring_tree(sets: Sequence[tuple[str, Scoring, Sequence[Test]]]) -> Group:
    """With no points given, 100 are shared: equally among all-or-nothing sets, else among test files."""
    is_unset = all(scoring.points is None for _, scoring, _ in sets)
    by_file = all(scoring.mode != ScoringMode.ALL for _, scoring, _ in sets)
    weights = [len(tests) if by_file else 1 for _, _, tests in sets]
    groups = []
    for (name, scoring, tests), weight in zip(sets, weights, strict=True):
        points = 100 * weight / sum(weights) if is_unset else scoring.points or 0.0
        group = Group(
            name,
            tuple(tests),
            points,
            aggregate=_AGGREGATES[scoring.mode],
            accept_points=points,
            stop=StopAfter.TIMEOUT if scoring.mode == ScoringMode.ALL or not points else StopAfter.NEVER,
            passes=Passes.ALWAYS,
            depends=scoring.depends,
        )
        hidden = {
            test.name
            for test in tests
            if scoring.hidden or (scoring.hidden is None and says_secret(test.name))
        }
        groups.append(group.hiding(hidden))
    return Group("", tuple(groups), round(sum(each.points or 0 for each in groups), 6), passes=Passes.ALWAYS)
