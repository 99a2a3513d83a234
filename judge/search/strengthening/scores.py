"""The scoring tree as it will be once the new tests are in it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from judge.core.problem import Group, Problem, Test
from judge.core.scoring import Aggregate, Passes, StopAfter
from judge.problems.scoring_tree import PASS_POINTS


def with_new_tests(problem: Problem, new: Mapping[str, Sequence[Test]]) -> Group:
    """`new` is by the name of a set. The most that can be scored stays as it is."""
    root = _grown(problem.tests, new)
    missing = [_new_set(problem, name, tests) for name, tests in new.items() if name not in root.names()]
    root = replace(root, members=(*root.members, *missing))
    if problem.is_package or not _is_shared_out(problem.tests):
        return root
    sets = zip(_sets(root), _shares(root), strict=True)
    return replace(
        root, members=tuple(replace(each, points=share, accept_points=share) for each, share in sets)
    )


def _grown(group: Group, new: Mapping[str, Sequence[Test]]) -> Group:
    members = [each if isinstance(each, Test) else _grown(each, new) for each in group.members]
    added = new.get(group.name, ())
    share = len(members) / (len(members) + len(added)) if group.aggregate is Aggregate.SUM else 1
    return replace(group, members=(*members, *added), accept_points=group.accept_points * share)


def _new_set(problem: Problem, name: str, tests: Sequence[Test]) -> Group:
    """It is scored as the last set is, and has no points unless the problem is pass-fail."""
    like = _sets(problem.tests)[-1]
    points = like.points if problem.tests.aggregate is Aggregate.MIN else 0.0
    return Group(name, tuple(tests), points, like.aggregate, points or 0, 0, StopAfter.NEVER, Passes.ALWAYS)


def _sets(root: Group) -> list[Group]:
    return [each for each in root.members if isinstance(each, Group)]


def _shares(root: Group) -> list[float]:
    """What each set is worth when none states its points."""
    is_by_file = all(each.aggregate is not Aggregate.MIN for each in _sets(root))
    weights = [len(each.members) if is_by_file else 1 for each in _sets(root)]
    return [PASS_POINTS * weight / sum(weights) for weight in weights]


def _is_shared_out(root: Group) -> bool:
    pairs = zip(_sets(root), _shares(root), strict=True)
    return all(math.isclose(each.points or 0, share) for each, share in pairs)
