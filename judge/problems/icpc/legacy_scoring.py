"""A package's scoring tree by the legacy rules: testdata.yaml and the default grader."""

import math
from dataclasses import replace
from pathlib import Path

from judge.core.problem import Group, Test
from judge.core.rules import CheckerScores
from judge.core.scoring import Aggregate, Passes, StopAfter
from judge.core.yaml_reader import setting
from judge.problems.icpc.data import DataReader, Keys
from judge.problems.scoring_tree import pass_fail

_VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
_AGGREGATES = (Aggregate.SUM, Aggregate.AVG, Aggregate.MIN, Aggregate.MAX)


def legacy_group(data: DataReader, folder: Path, inherited: Keys) -> Group:
    keys, name = inherited | data.settings(folder, "testdata.yaml"), data.name(folder)
    flags = data.words(keys.get("grader_flags"))
    for flag in set(flags) - {*_VERDICT_MODES, *_AGGREGATES, "ignore_sample", "accept_if_any_accepted"}:
        data.warnings.append(f"{keys['grader_flags'].file}: unknown grader flag '{flag}' is ignored")
    scores = CheckerScores.OPTIONAL if data.is_scoring else CheckerScores.IGNORED
    found = [
        legacy_group(data, path, keys) if path.is_dir() else data.test(path, keys, scores)
        for path in data.members(folder)
    ]
    members = [each for each in found if isinstance(each, Test) or each.members]
    if not name and "ignore_sample" in flags and len(members) == 2 and isinstance(members[0], Group):
        members[0] = replace(members[0], counted=False)
    passes = Passes.ANY if "accept_if_any_accepted" in flags else Passes.ALL
    if [flag for flag in flags if flag in _VERDICT_MODES][-1:] == ["always_accept"]:
        passes = Passes.ALWAYS
    breaks = setting(keys, "on_reject", "break").choice(("break", "continue")) == "break"
    stop = StopAfter.REJECTION if breaks else StopAfter.NEVER
    if not data.is_scoring:  # Going on after a wrong answer changes no verdict, and shows more.
        group = pass_fail(name, members)
        return (
            group
            if passes is Passes.ALL
            else replace(group, aggregate=Aggregate.MAX, stop=stop, passes=passes)
        )
    group = Group(
        name,
        tuple(members),
        stop=stop,
        passes=passes,
        aggregate=next((Aggregate(flag) for flag in reversed(flags) if flag in _AGGREGATES), Aggregate.SUM),
        accept_points=setting(keys, "accept_score", 1).number(-math.inf),
        reject_points=setting(keys, "reject_score", 0).number(-math.inf),
    )
    return replace(group, points=_most(data, group, keys))


def _most(data: DataReader, group: Group, keys: Keys) -> float | None:
    """What a perfect solution scores; when a validator gives the scores, only `range` can tell."""
    if data.validators and len(ends := data.words(keys.get("range"))) == 2 and "inf" not in ends[1]:
        return replace(keys["range"], value=ends[1]).number(-math.inf)
    counted = [each for each in group.members if isinstance(each, Test) or each.counted]
    parts = [group.accept_points if isinstance(each, Test) else each.points for each in counted]
    if not parts or None in parts or any(each.scores is CheckerScores.REQUIRED for each in data.validators):
        return None
    return group.aggregate.of([part or 0 for part in parts])
