"""The data/ folder of an exported package: its tests, and the settings that carry their points."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from judge.core.problem import Group, Problem
from judge.core.scoring import Aggregate
from judge.problems.export.validators import checker_flags

_Settings = Iterator[tuple[str, dict[str, object]]]
"""Each with its folder below data/."""


def plain(name: str) -> str:
    return re.sub("[^A-Za-z0-9_]+", "_", name).strip("_") or "unnamed"


def as_yaml(keys: dict[str, object]) -> bytes:
    given = {key: value for key, value in keys.items() if value is not None}
    return yaml.safe_dump(given, allow_unicode=True, sort_keys=False).encode()


def has_points(problem: Problem) -> bool:
    return any(each.scoring.points for each in problem.case_sets)


def data_files(problem: Problem, is_legacy: bool, notes: list[str]) -> Iterator[tuple[str, bytes]]:
    sets, is_scored = [each for each in problem.tests.members if isinstance(each, Group)], has_points(problem)
    samples = {each.name: each for each in sets if each.name == "sample" and not each.hidden}
    # The format scores no sample, so one that has points is a secret group too.
    secret = {
        f"secret/{number:02}-{plain(each.name)}": each
        for number, each in enumerate(sets)
        if each not in samples.values() or (is_scored and each.points)
    }
    for folder, group in (samples | secret).items():
        for index, test in enumerate(group, 1):
            stem = f"data/{folder}/{index:0{len(str(len(group.members)))}}"
            yield f"{stem}.in", Path(test.input.path).read_bytes()
            yield f"{stem}.ans", Path(test.answer.path).read_bytes()
    total = _tidy(problem.tests.points or 0)
    if not is_legacy:
        flags = {"output_validator_args": checker_flags(problem.rules) or None}
        for folder, keys in _modern_settings(samples, secret, total if is_scored else None):
            yield f"data/{folder}/test_group.yaml", as_yaml(keys | flags)
    elif is_scored:
        for folder, keys in _legacy_settings(samples, secret, total):
            yield str(Path("data", folder, "testdata.yaml")), as_yaml(keys)
    notes += (
        _lost_in_scoring(sets, is_legacy) if is_scored else ["no set has points, so the package is pass-fail"]
    )


def _tidy(points: float) -> float:
    return int(points) if points == int(points) else points


def _modern_settings(samples: dict[str, Group], secret: dict[str, Group], total: float | None) -> _Settings:
    folders = {group.name: folder for folder, group in (secret | samples).items()}
    for folder in samples:
        yield folder, {"full_feedback": True}
    if total is not None:
        yield "secret", {"max_score": total, "score_aggregation": "sum"}
    for folder, group in secret.items():
        keys: dict[str, object] = {"full_feedback": not group.hidden}
        if total is not None:
            keys["max_score"] = _tidy(group.points or 0)
            keys["score_aggregation"] = "pass-fail" if group.aggregate is Aggregate.MIN else "sum"
            keys["require_pass"] = [folders[name] for name in group.depends] or None
        yield folder, keys


def _legacy_settings(samples: dict[str, Group], secret: dict[str, Group], total: float) -> _Settings:
    whole: dict[str, object] = {"on_reject": "continue", "range": f"0 {total}"}
    yield "", whole | {"grader_flags": "ignore_sample"}
    yield "secret", whole | {"grader_flags": "first_error accept_if_any_accepted"}
    for folder in samples:
        yield folder, {"accept_score": 0, "range": "0 0", "grader_flags": "first_error"}
    for folder, group in secret.items():
        points, is_all = _tidy(group.points or 0), group.aggregate is Aggregate.MIN
        yield (
            folder,
            {
                "on_reject": "break" if is_all else "continue",
                "accept_score": points,
                "range": f"0 {points}",
                "grader_flags": "first_error min" if is_all else "first_error avg accept_if_any_accepted",
            },
        )


def _lost_in_scoring(sets: list[Group], is_legacy: bool) -> Iterator[str]:
    for each in sets:
        if each.aggregate is Aggregate.CASES:
            yield f"the set '{each.name}' is scored by test file, since the format cannot score single cases"
        if is_legacy and each.depends:
            yield f"the legacy format cannot make '{each.name}' depend on other sets; --format 2025-09 can"
        if not is_legacy and (each.points or 0) % 1:
            yield f"the format wants whole points, and the set '{each.name}' has {each.points:g}"
