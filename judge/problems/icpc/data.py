"""A package's data/ folder as a scoring tree, by the legacy rules or those of 2025-09."""

import dataclasses
import math
from collections.abc import Sequence
from pathlib import Path

from judge.errors import UsageError
from judge.languages.snapshot import walk_files
from judge.model.problem import File, Group, Test
from judge.model.rules import Checker
from judge.problems.icpc.files import entries, inside
from judge.problems.icpc.flags import default_validator
from judge.problems.icpc.programs import Constants, refuse, with_constants
from judge.yaml_reader import Node, load_yaml

Keys = dict[str, Node]
_ARGUMENT_KEYS = (
    "args",
    "input_validator_args",
    "input_validator_flags",
    "output_validator_args",
    "output_validator_flags",
)
_LEGACY_KEYS = ("on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range")
_MODERN_KEYS = ("max_score", "score_aggregation", "require_pass")
_UNUSED_KEYS = ("full_feedback", "hint", "description", "input_visualizer_args", "output_visualizer_args")
_GRADER_FLAGS = (
    "worst_error",
    "no_errors",
    "first_error",
    "always_accept",
    "ignore_sample",
    "accept_if_any_accepted",
)
_AGGREGATES = ("sum", "avg", "min", "max")
_PASS_POINTS = 100.0


@dataclasses.dataclass
class DataReader:
    package: Path
    is_scoring: bool
    validators: Sequence[Checker]
    """The custom validators, if any."""
    flags: tuple[str, ...]
    constants: Constants
    warnings: list[str]

    def read(self, is_modern: bool) -> Group:
        data = self.package / "data"
        has_old, has_new = (any(data.rglob(name)) for name in ("testdata.yaml", "test_group.yaml"))
        if (has_old and is_modern) or (has_new and not is_modern):
            self.warnings.append(
                f"data/ has {'testdata' if is_modern else 'test_group'}.yaml, "
                "of another version of the format"
            )
        root = self._modern(data) if has_new or (is_modern and not has_old) else self._legacy(data, {})
        if not any(root.tests()):
            raise UsageError(f"{data}: the package has no test data")
        return root

    def settings(self, folder: Path, *names: str) -> Keys:
        keys: Keys = {}
        for path in (folder / name for name in names if (folder / name).is_file()):
            keys |= load_yaml(inside(path, self.package)).mapping()
        for key, node in keys.items():
            if key in ("static_validation_score", "static_validator_args", "scoring") or (
                key == "grading" and node.value == "custom"
            ):
                feature = {"scoring": "the draft's `scoring` key", "grading": "a custom grader"}.get(
                    key, "a static validator"
                )
                raise refuse(f"{node.file}:{node.line}", feature)
            if key not in (*_ARGUMENT_KEYS, *_LEGACY_KEYS, *_MODERN_KEYS, *_UNUSED_KEYS):
                self.warnings.append(f"{node.file}:{node.line}: unknown key '{key}' is ignored")
        return keys

    def _words(self, node: Node | None) -> tuple[str, ...]:
        if node is None:
            return ()
        if isinstance(node.value, dict):
            return self._words(node.value.get("flags"))
        words = node.value.split() if isinstance(node.value, str) else node.texts()
        return tuple(with_constants(word, self.constants) for word in words)

    def test(
        self, path: Path, inherited: Keys, scores: str = "ignored", full_points: float | None = None
    ) -> Test:
        keys = inherited | self.settings(path.parent, path.stem + ".yaml")
        answer = path.with_suffix(".ans")
        if not answer.is_file():
            if not (self.validators and self.validators[0].interactive) and "invalid_input" not in path.parts:
                raise UsageError(f"{path}: there is no {answer.name} beside it")
            answer = path
        node = keys.get("output_validator_args") or keys.get("output_validator_flags")
        flags = self.flags + self._words(node)
        checker = (
            None
            if self.validators
            else Checker(default_validator(flags, f"{node.file}:{node.line}" if node else self.package))
        )
        for validator in reversed(self.validators):
            checker = dataclasses.replace(
                validator, args=flags, scores=scores, full_points=full_points, after=checker
            )
        given = keys.get("input_validator_args") or keys.get("input_validator_flags")
        by_name = given.value if given and isinstance(given.value, dict) else {"": given}
        if "flags" in by_name and (named := by_name.get("name")):
            by_name = {named.text(): by_name["flags"]}
        extras = path.with_suffix(".files")
        return Test(
            path.relative_to(self.package / "data").with_suffix("").as_posix(),
            self._file(path),
            self._file(answer),
            checker,
            self._words(keys.get("args")),
            tuple((name, self._file(extras / name)) for name in walk_files(extras, follow_links=True)),
            tuple((name, self._words(args)) for name, args in by_name.items() if args),
        )

    def _file(self, path: Path) -> File:
        return File(str(inside(path, self.package)))

    def _members(self, folder: Path) -> list[Path]:
        """Tests and subfolders, in the order of their names without '.in'."""
        if folder == self.package / "data":
            if any(folder.glob("*.in")):
                raise UsageError(f"{folder}: tests belong in data/sample or data/secret, not in data/ itself")
            return [folder / name for name in ("sample", "secret") if (folder / name).is_dir()]
        if len(inside(folder, self.package).parts) > len(self.package.parts) + 20:
            raise UsageError(f"{folder}: groups are nested too deeply")
        found = [
            path
            for path in entries(folder)
            if (path.suffix != ".files" if path.is_dir() else path.suffix == ".in")
        ]
        return sorted(found, key=lambda path: path.name if path.is_dir() else path.stem)

    def _name(self, folder: Path) -> str:
        return folder.relative_to(self.package / "data").as_posix().strip(".")

    def _legacy(self, folder: Path, inherited: Keys) -> Group:
        keys, name = inherited | self.settings(folder, "testdata.yaml"), self._name(folder)
        flags = self._words(keys.get("grader_flags"))
        for flag in set(flags) - {*_GRADER_FLAGS, *_AGGREGATES}:
            self.warnings.append(f"{keys['grader_flags'].file}: unknown grader flag '{flag}' is ignored")
        scores = "optional" if self.is_scoring else "ignored"
        found = [
            self._legacy(path, keys) if path.is_dir() else self.test(path, keys, scores)
            for path in self._members(folder)
        ]
        members = [each for each in found if isinstance(each, Test) or each.members]
        if not name and "ignore_sample" in flags and len(members) == 2 and isinstance(members[0], Group):
            members[0] = dataclasses.replace(members[0], counted=False)
        modes = [
            flag for flag in flags if flag in ("worst_error", "no_errors", "first_error", "always_accept")
        ]
        passes = (
            "always"
            if modes[-1:] == ["always_accept"]
            else "any"
            if "accept_if_any_accepted" in flags
            else "all"
        )
        breaks = "on_reject" not in keys or keys["on_reject"].choice(("break", "continue")) == "break"
        hidden = name.startswith("secret")
        if not self.is_scoring:
            # Going on after a wrong answer changes no verdict, and shows more of what is wrong.
            stop = "timeout" if passes == "all" else "rejection" if breaks else "never"
            aggregate = "min" if passes == "all" else "max"
            return Group(
                name, tuple(members), _PASS_POINTS, aggregate, _PASS_POINTS, 0, stop, passes, hidden=hidden
            )
        accept, reject = (
            keys[key].number(-math.inf) if key in keys else float(key == "accept_score")
            for key in _LEGACY_KEYS[3:5]
        )
        aggregate = next((flag for flag in reversed(flags) if flag in _AGGREGATES), "sum")
        group = Group(
            name,
            tuple(members),
            None,
            aggregate,
            accept,
            reject,
            "rejection" if breaks else "never",
            passes,
            hidden=hidden,
        )
        return dataclasses.replace(group, points=self._most(group, keys.get("range")))

    def _most(self, group: Group, bounds: Node | None) -> float | None:
        """What a perfect solution scores; when a validator gives the scores, only `range` can tell."""
        if self.validators and bounds and len(ends := self._words(bounds)) == 2 and "inf" not in ends[1]:
            return Node(bounds.file, bounds.line, ends[1], "range").number(-math.inf)
        parts = [
            group.accept_points if isinstance(m, Test) else m.points
            for m in group.members
            if isinstance(m, Test) or m.counted
        ]
        known = [part for part in parts if part is not None]
        if (
            not known
            or len(known) < len(parts)
            or (self.validators and self.validators[0].scores == "required")
        ):
            return None
        return {"sum": sum(known), "avg": sum(known) / len(known), "min": min(known), "max": max(known)}[
            group.aggregate
        ]

    def _modern(self, data: Path) -> Group:
        keys = {
            key: node
            for key, node in self.settings(data, "testdata.yaml", "test_group.yaml").items()
            if key in _ARGUMENT_KEYS
        }
        members = tuple(
            group for folder in self._members(data) if (group := self._modern_group(folder, keys)).members
        )
        if not self.is_scoring:
            return Group("", members, _PASS_POINTS, "min", stop="timeout")
        secret = next((group for group in members if group.name == "secret"), None)
        return Group("", members, secret.points if secret else 0, passes="always")

    def _modern_group(self, folder: Path, inherited: Keys) -> Group:
        own, name = self.settings(folder, "testdata.yaml", "test_group.yaml"), self._name(folder)
        keys = inherited | {
            key: node for key, node in own.items() if key in (*_ARGUMENT_KEYS, "full_feedback")
        }
        hidden = not keys["full_feedback"].boolean() if "full_feedback" in keys else name != "sample"
        paths = self._members(folder)
        subgroups = [path for path in paths if (path / "test_group.yaml").is_file()]
        tests = [test for path in paths if path not in subgroups for test in self._inputs_below(path)]
        if subgroups and tests:
            if self.is_scoring:
                raise UsageError(
                    f"{folder}: it holds both tests and test groups, so their scores are undefined"
                )
            self.warnings.append(f"data/{name} holds both tests and test groups")
        groups = tuple(group for path in subgroups if (group := self._modern_group(path, keys)).members)
        if not self.is_scoring or name == "sample":
            members: tuple[Test | Group, ...] = (*(self.test(path, keys) for path in tests), *groups)
            points = 0.0 if self.is_scoring else _PASS_POINTS
            return Group(
                name,
                members,
                points,
                "min",
                points,
                stop="timeout",
                hidden=hidden,
                counted=not self.is_scoring,
            )
        most: float | None = _PASS_POINTS if name == "secret" else None
        if "max_score" in own:
            most = None if own["max_score"].value == "unbounded" else own["max_score"].number()
        mode = "sum" if name == "secret" else "pass-fail"
        mode = (
            own["score_aggregation"].choice(("pass-fail", "sum", "min"))
            if "score_aggregation" in own
            else mode
        )
        if most is None and (mode == "pass-fail" or (tests and not self.validators)):
            raise UsageError(f"{folder / 'test_group.yaml'}: this group needs a `max_score`")
        each = most if most is None or mode != "sum" else most / max(1, len(tests))
        scores = "ignored" if mode == "pass-fail" or each == 0 else "required" if each is None else "optional"
        members = (*(self.test(path, keys, scores, each) for path in tests), *groups)
        if mode == "pass-fail" and groups:  # All or nothing, however its groups divide the points.
            members = tuple(
                dataclasses.replace(group, accept_points=most or 0, points=most) for group in groups
            )
        return Group(
            name,
            members,
            most,
            "sum" if mode == "sum" else "min",
            each or 0.0,
            stop="never" if mode == "sum" else "timeout",
            passes="all" if mode == "pass-fail" else "always",
            depends=self._required(own.get("require_pass"), name),
            hidden=hidden and not groups,
        )

    def _required(self, node: Node | None, name: str) -> tuple[str, ...]:
        names = []
        for each in node.several() if node else ():
            choices = (
                other
                for other in (each.text(), f"secret/{each.text()}")
                if (self.package / "data" / other).is_dir()
            )
            names.append(next(choices, ""))
            if not "" < names[-1] < name:
                each.fail(f"`require_pass` must name an earlier test group, not '{each.text()}'")
        return tuple(names)

    def _inputs_below(self, path: Path) -> list[Path]:
        return (
            [test for inner in self._members(path) for test in self._inputs_below(inner)]
            if path.is_dir()
            else [path]
        )
