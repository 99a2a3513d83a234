"""The tests and settings in a package's data/ folder."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from judge.errors import UsageError
from judge.model.problem import File, Test
from judge.model.rules import Checker, CheckerScores
from judge.problems.icpc.flags import default_validator
from judge.problems.icpc.programs import Constants, with_constants
from judge.problems.package_files import entries, files_inside, inside, refuse
from judge.yaml_reader import Node, load_yaml

Keys = dict[str, Node]
ARGUMENT_KEYS = {"args", "input_validator_args", "input_validator_flags"}
ARGUMENT_KEYS |= {"output_validator_args", "output_validator_flags"}
PASS_POINTS = 100.0
_KNOWN_KEYS = ARGUMENT_KEYS | {
    "on_reject",
    "grading",
    "grader_flags",
    "accept_score",
    "reject_score",
    "range",
}
_KNOWN_KEYS |= {"max_score", "score_aggregation", "require_pass", "full_feedback"}
_KNOWN_KEYS |= {"hint", "description", "input_visualizer_args", "output_visualizer_args"}
_REFUSED_KEYS = {
    "static_validation_score": "a static validator",
    "static_validator_args": "a static validator",
    "scoring": "the draft's `scoring` key",
}


@dataclasses.dataclass
class DataReader:
    package: Path
    is_scoring: bool
    validators: Sequence[Checker]
    """The custom output validators, if any."""
    flags: tuple[str, ...]
    constants: Constants
    warnings: list[str]

    def settings(self, folder: Path, *names: str) -> Keys:
        keys: Keys = {}
        for path in (folder / name for name in names if (folder / name).is_file()):
            keys |= load_yaml(inside(path, self.package)).mapping()
        for key, node in keys.items():
            if key in _REFUSED_KEYS or (key, node.value) == ("grading", "custom"):
                raise refuse(f"{node.file}:{node.line}", _REFUSED_KEYS.get(key, "a custom grader"))
            if key not in _KNOWN_KEYS:
                self.warnings.append(f"{node.file}:{node.line}: unknown key '{key}' is ignored")
        return keys

    def words(self, node: Node | None) -> tuple[str, ...]:
        if node is None:
            return ()
        if isinstance(node.value, dict):
            return self.words(node.value.get("flags"))
        words = node.value.split() if isinstance(node.value, str) else node.texts()
        return tuple(with_constants(word, self.constants) for word in words)

    def test(
        self,
        path: Path,
        inherited: Keys,
        scores: CheckerScores = CheckerScores.IGNORED,
        full_points: float | None = None,
    ) -> Test:
        keys = inherited | self.settings(path.parent, path.stem + ".yaml")
        name, answer = self.name(path.with_suffix("")), path.with_suffix(".ans")
        if not answer.is_file():
            if not (self.validators and self.validators[0].interactive or name.startswith("invalid_input/")):
                raise UsageError(f"{path}: there is no {answer.name} beside it")
            answer = path
        node = keys.get("output_validator_args") or keys.get("output_validator_flags")
        flags, checker = self.flags + self.words(node), None
        for each in reversed(self.validators):
            checker = dataclasses.replace(
                each, args=flags, scores=scores, full_points=full_points, after=checker
            )
        where = f"{node.file}:{node.line}" if node else self.package
        given = keys.get("input_validator_args") or keys.get("input_validator_flags")
        by_name = given.value if given and isinstance(given.value, dict) else {"": given}
        if "flags" in by_name and (named := by_name.get("name")):
            by_name = {named.text(): by_name["flags"]}
        extras = path.with_suffix(".files")
        return Test(
            name,
            input=File(str(inside(path, self.package))),
            answer=File(str(inside(answer, self.package))),
            checker=checker or Checker(default_validator(flags, where)),
            args=self.words(keys.get("args")),
            files=tuple((file, File(str(extras / file))) for file in files_inside(extras, self.package)),
            validator_args=tuple((each, self.words(args)) for each, args in by_name.items() if args),
        )

    def members(self, folder: Path) -> list[Path]:
        """Tests and subfolders, in the order of their names without '.in'."""
        if folder == self.package / "data":
            if any(folder.glob("*.in")):
                raise UsageError(f"{folder}: tests belong in data/sample or data/secret, not in data/ itself")
            return [folder / name for name in ("sample", "secret") if (folder / name).is_dir()]
        if len(folder.parts) > len(self.package.parts) + 20:
            raise UsageError(f"{folder}: groups are nested too deeply")
        paths = entries(inside(folder, self.package))
        found = [
            path for path in paths if (path.suffix != ".files" if path.is_dir() else path.suffix == ".in")
        ]
        return sorted(found, key=lambda path: path.name if path.is_dir() else path.stem)

    def inputs_below(self, path: Path) -> list[Path]:
        if not path.is_dir():
            return [path] if path.is_file() else []
        return [test for inner in self.members(path) for test in self.inputs_below(inner)]

    def name(self, path: Path) -> str:
        return "/".join(path.relative_to(self.package / "data").parts)
