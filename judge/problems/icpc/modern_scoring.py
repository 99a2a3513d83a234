"""A package's scoring tree by the rules of 2025-09: test_group.yaml."""

from dataclasses import replace
from pathlib import Path

from judge.core.errors import UsageError
from judge.core.problem import Group
from judge.core.rules import CheckerScores
from judge.core.scoring import Aggregate, Passes, StopAfter
from judge.core.yaml_reader import Node, setting
from judge.problems.icpc.data import ARGUMENT_KEYS, DataReader, Keys
from judge.problems.scoring_tree import PASS_POINTS, pass_fail

_FILES = ("testdata.yaml", "test_group.yaml")


def modern_root(data: DataReader, folder: Path) -> Group:
    keys = {key: node for key, node in data.settings(folder, *_FILES).items() if key in ARGUMENT_KEYS}
    members = tuple(group for path in data.members(folder) if (group := _group(data, path, keys)).members)
    if not data.is_scoring:
        return pass_fail("", members)
    most = next((group.points for group in members if group.name == "secret"), 0)
    return Group("", members, most, passes=Passes.ALWAYS)


def _group(data: DataReader, folder: Path, inherited: Keys) -> Group:
    given, name = data.settings(folder, *_FILES), data.name(folder)
    keys = inherited | {key: node for key, node in given.items() if key in (*ARGUMENT_KEYS, "full_feedback")}
    paths = data.members(folder)
    subgroups = [path for path in paths if (path / "test_group.yaml").is_file()]
    tests = [test for path in paths if path not in subgroups for test in data.inputs_below(path)]
    if subgroups and tests:
        if data.is_scoring:
            raise UsageError(f"{folder}: it holds both tests and test groups, so their scores are undefined")
        data.warnings.append(f"data/{name} holds both tests and test groups")
    groups = tuple(group for path in subgroups if (group := _group(data, path, keys)).members)
    if not data.is_scoring or name == "sample":
        for key in sorted(given.keys() & {"max_score", "score_aggregation", "require_pass"}):
            data.warnings.append(f"data/{name} is not scored, so its `{key}` is ignored")
        group = pass_fail(name, (*(data.test(path, keys) for path in tests), *groups))
        return replace(group, points=0.0, accept_points=0.0, counted=False) if data.is_scoring else group
    bound = setting(given, "max_score", PASS_POINTS if name == "secret" else "unbounded")
    most = None if bound.value == "unbounded" else bound.number()
    usual = "sum" if name == "secret" else "pass-fail"
    mode = setting(given, "score_aggregation", usual).choice(("pass-fail", "sum", "min"))
    is_sum, is_pass_fail = mode == "sum", mode == "pass-fail"
    if most is None and (is_pass_fail or (tests and not data.validators)):
        raise UsageError(f"{folder / 'test_group.yaml'}: this group needs a `max_score`")
    if most is not None and is_sum and (total := sum(group.points or 0 for group in groups)) > most:
        data.warnings.append(
            f"the groups of data/{name} are worth {total:g}, above its `max_score` of {most:g}"
        )
    each = most / max(1, len(tests)) if most and is_sum else most
    scores = CheckerScores.REQUIRED if each is None else CheckerScores.OPTIONAL
    if is_pass_fail or each == 0:
        scores = CheckerScores.IGNORED
    if is_pass_fail:  # All or nothing, however its groups divide the points.
        groups = tuple(replace(group, accept_points=most or 0, points=most) for group in groups)
    return Group(
        name,
        members=(
            *(data.test(path, keys, scores, each, is_pass_fail or each != 0) for path in tests),
            *groups,
        ),
        points=most,
        aggregate=Aggregate.SUM if is_sum else Aggregate.MIN,
        stop=StopAfter.NEVER if is_sum else StopAfter.TIMEOUT,
        accept_points=each or 0.0,
        passes=Passes.ALL if is_pass_fail else Passes.ALWAYS,
        depends=tuple(_required(data, node, name) for node in setting(given, "require_pass").several()),
    )


def _required(data: DataReader, node: Node, name: str) -> str:
    names = (node.text(), f"secret/{node.text()}")
    other = next((each for each in names if (data.package / "data" / each).is_dir()), "")
    if not "" < other < name:
        node.fail(f"`require_pass` must name an earlier test group, not '{node.text()}'")
    return other
