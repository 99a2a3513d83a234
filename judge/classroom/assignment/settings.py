"""Reads an assignment's YAML file."""

import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from judge.classroom import names
from judge.classroom.times import read_time
from judge.core.options import DECLARED, Topic
from judge.core.yaml_reader import Node, check_format, load_yaml

_OPTIONS = [
    name for name, option in DECLARED.items() if option.topic is not Topic.RUNNING and name != "entry"
]
_KEYS = "format title problems deadline late_penalty late_penalty_limit extensions overrides column starter"
_PENALTY = re.compile(
    r"([0-9]+(?:\.[0-9]+)?) *(%|points?)?(?: *(?:per|an?|/) *(minute|hour|day|week))?", re.I
)


class ProblemSettings(NamedTuple):
    name: str
    problem: str
    entry: tuple[str, ...]
    points: float | None
    options: dict[str, Any]
    starter: list[Path]


class Penalty(NamedTuple):
    amount: float
    is_percent: bool
    period: timedelta | None

    def points(self, total: float) -> float:
        return self.amount * total / 100 if self.is_percent else self.amount


class Override(NamedTuple):
    student: Node
    problem: str
    """Empty for the total."""
    score: float | None
    reason: str
    file: str
    handed_in: str


class Assignment(NamedTuple):
    path: Path
    title: str
    problems: list[ProblemSettings]
    deadline: datetime | None
    penalty: Penalty | None
    penalty_limit: Penalty | None
    extensions: list[tuple[Node, datetime]]
    """Each with the node whose key names the student."""
    overrides: list[Override]
    column: str
    hidden: tuple[str, ...]
    """Sets that are hidden in each problem that has them."""


def load_assignment(path: Path) -> Assignment:
    root = load_yaml(path)
    keys = root.mapping([*_KEYS.split(), *_OPTIONS])
    check_format(keys)
    nothing = Node(root.file, 1, "")
    listed = keys.get("problems", nothing).mapping()
    if not listed:
        root.fail(
            "an assignment lists its `problems`, as in `sum: {problem: ./sum, entry: sum.py, points: 30}`"
        )
    shared = {key: node for key, node in keys.items() if key != "hidden"}
    problems = [_problem(node, path.parent, shared) for node in listed.values()]
    if len({names.squashed(name) for name in listed} - {""}) < len(listed):
        keys["problems"].fail("the problems' names must differ in more than letter case and punctuation")
    penalty, limit = (
        _penalty(keys[k]) if k in keys else None for k in ("late_penalty", "late_penalty_limit")
    )
    if penalty and penalty.period and "deadline" not in keys:
        keys["late_penalty"].fail("a penalty that grows with time needs a `deadline`")
    overrides = keys.get("overrides", nothing)
    if isinstance(overrides.value, str) and not overrides.is_empty:
        overrides = load_yaml(_existing(overrides, path.parent))
    return Assignment(
        path=path,
        title=keys.get("title", nothing).text() or path.stem,
        problems=problems,
        deadline=_deadline(keys["deadline"]) if "deadline" in keys else None,
        penalty=penalty,
        penalty_limit=limit,
        extensions=[(node, _deadline(node)) for node in keys.get("extensions", nothing).mapping().values()],
        overrides=[_override(node, problems) for node in overrides.items()],
        hidden=keys.get("hidden", nothing).texts(),
        column=keys.get("column", nothing).text(),
    )


def _existing(node: Node, folder: Path) -> Path:
    if not (path := folder / node.text()).exists():
        node.fail(f"{path}: no such file or folder")
    return path


def _problem(node: Node, folder: Path, shared: dict[str, Node]) -> ProblemSettings:
    is_short = isinstance(node.value, str) and not node.is_empty
    keys = (
        {"problem": node} if is_short else node.mapping(["problem", "entry", "points", "starter", *_OPTIONS])
    )
    where = keys.get("problem") or Node(node.file, node.line, node.key)
    is_id = "/" not in where.text() and not (folder / where.text()).exists()
    return ProblemSettings(
        node.key,
        where.text() if is_id else str(_existing(where, folder).absolute()),
        keys["entry"].texts() if "entry" in keys else (),
        keys["points"].number(0, 1e9) if "points" in keys else None,
        _options(shared | keys, folder),
        [
            _existing(each, folder)
            for given in (shared, keys)
            if "starter" in given
            for each in given["starter"].several()
        ],
    )


def _options(keys: dict[str, Node], folder: Path) -> dict[str, Any]:
    return {name: _option(name, keys[name], folder) for name in _OPTIONS if name in keys}


def _option(name: str, node: Node, folder: Path) -> object:
    option = DECLARED[name]
    if option.type is bool:
        return node.boolean()
    if option.type in (int, float):
        return node.number(option.least, option.most)
    if option.type == Sequence[str]:
        return node.texts()
    if option.choices:
        return node.choice(option.choices)
    if name == "read":
        return _existing(node, folder)
    protocol, _, program = node.text().partition(":")
    return f"{protocol}:{folder / program}" if program and (folder / program).exists() else node.text()


def _deadline(node: Node) -> datetime:
    """A day without a time ends at midnight."""
    moment = read_time(node.text(), f"{node.file}:{node.line}")
    has_time = ":" in node.text() or moment.time() != time.min
    return moment if has_time else moment.replace(hour=23, minute=59)


def _penalty(node: Node) -> Penalty:
    found = _PENALTY.fullmatch(node.text())
    if not found:
        node.fail(f"`{node.key}` must be like `10%`, `5 points` or `10% per day`")
    if not found[2] and float(found[1]):
        node.fail(f"`{node.key}` needs its unit: `{found[1]}%` or `{found[1]} points`")
    period = timedelta(**{f"{found[3].lower()}s": 1}) if found[3] else None
    return Penalty(float(found[1]), found[2] == "%", period)


def _override(node: Node, problems: list[ProblemSettings]) -> Override:
    keys = node.mapping(("student", "problem", "score", "reason", "file", "handed_in"))
    if "student" not in keys or not keys.keys() & {"score", "file", "handed_in"}:
        node.fail("an override names a `student`, and gives a `score`, a `file` or the time `handed_in`")
    texts = {key: keys[key].text().strip() if key in keys else "" for key in ("reason", "file", "handed_in")}
    problem = keys["problem"].choice([each.name for each in problems]) if "problem" in keys else ""
    if "score" in keys and not texts["reason"]:
        node.fail("a `score` needs a `reason`, which the student will see")
    if texts["file"] and not problem:
        node.fail("a `file` needs the `problem` that it is for")
    if texts["handed_in"]:
        read_time(texts["handed_in"], f"{node.file}:{keys['handed_in'].line}")
    score = keys["score"].number(0, 1e9) if "score" in keys else None
    return Override(keys["student"], problem, score, **texts)
