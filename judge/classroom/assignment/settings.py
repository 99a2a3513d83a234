"""Reads an assignment's YAML file."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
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
    reference: Path | None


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
    adjust: float | None
    reason: str
    comment: str
    file: str
    handed_in: str

    @property
    def subjects(self) -> list[object]:
        """What it settles. No other override may settle the same for the same student."""
        given = {
            ("score", self.problem): self.score is not None,
            ("file", self.problem): self.file,
            ("handed_in",): self.handed_in,
            ("adjust", self.problem, self.adjust, self.reason): self.adjust is not None,
        }
        return [subject for subject, is_given in given.items() if is_given]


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
        deadline=_time(keys["deadline"]) if "deadline" in keys else None,
        penalty=penalty,
        penalty_limit=limit,
        extensions=[(node, _time(node)) for node in keys.get("extensions", nothing).mapping().values()],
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
        {"problem": node}
        if is_short
        else node.mapping(["problem", "entry", "points", "starter", "reference", *_OPTIONS])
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
        _existing(keys["reference"], folder).absolute() if "reference" in keys else None,
    )


def _options(keys: dict[str, Node], folder: Path) -> dict[str, Any]:
    return {name: _option(name, keys[name], folder) for name in _OPTIONS if name in keys}


def _option(name: str, node: Node, folder: Path) -> object:
    option = DECLARED[name]
    if option.type is bool:
        return node.boolean()
    if option.type in (int, float):
        return node.number(option.least, option.most)
    if name == "driver":
        return [_existing(each, folder) for each in node.several()]
    if option.type == Sequence[str]:
        return node.texts()
    if option.choices:
        return node.choice(option.choices)
    if name in ("read", "statement"):
        return _existing(node, folder)
    protocol, _, program = node.text().partition(":")
    return f"{protocol}:{folder / program}" if program and (folder / program).exists() else node.text()


def _time(node: Node) -> datetime:
    return read_time(node.text(), f"{node.file}:{node.line}")


def _penalty(node: Node) -> Penalty:
    found = _PENALTY.fullmatch(node.text())
    if not found:
        node.fail(f"`{node.key}` must be like `10%`, `5 points` or `10% per day`")
    if not found[2] and float(found[1]):
        node.fail(f"`{node.key}` needs its unit: `{found[1]}%` or `{found[1]} points`")
    period = timedelta(**{f"{found[3].lower()}s": 1}) if found[3] else None
    return Penalty(float(found[1]), found[2] == "%", period)


def _override(node: Node, problems: list[ProblemSettings]) -> Override:
    worded = ("reason", "comment", "file", "handed_in")
    keys = node.mapping(("student", "problem", "score", "adjust", *worded))
    if "student" not in keys or not keys.keys() - {"student", "problem", "reason"}:
        node.fail(
            "an override names a `student`, and gives a `score`, points to `adjust` the total by, "
            "a `comment`, a `file` or the time `handed_in`"
        )
    texts = {key: keys[key].text().strip() if key in keys else "" for key in worded}
    problem = keys["problem"].choice([each.name for each in problems]) if "problem" in keys else ""
    if "score" in keys and (signed := keys["score"].text().strip()).startswith(("+", "-")):
        keys["score"].fail(
            f"a `score` replaces the points; to add or take off some, write `adjust: {signed}`"
        )
    if "score" in keys and "adjust" in keys:
        node.fail("give either a `score`, which replaces the points, or `adjust`, which adds to them")
    for key, called in (("score", "a `score`"), ("adjust", "`adjust`")):
        if key in keys and not texts["reason"]:
            node.fail(f"{called} needs a `reason`, which the student will see")
    if texts["file"] and not problem:
        node.fail("a `file` needs the `problem` that it is for")
    if texts["handed_in"]:
        _time(keys["handed_in"])
    score = keys["score"].number(0, 1e9) if "score" in keys else None
    adjust = keys["adjust"].number(-1e9, 1e9) if "adjust" in keys else None
    return Override(keys["student"], problem, score, adjust, **texts)
