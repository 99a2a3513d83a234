"""The tests and settings in a package's data/ folder."""

import glob
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.core import store
from judge.core.errors import UsageError
from judge.core.input import File
from judge.core.problem import Test
from judge.core.rules import Checker, CheckerScores
from judge.core.text import natural_order
from judge.core.yaml_reader import Node, parse_yaml, read_source, setting
from judge.problems.hiding import says_secret
from judge.problems.icpc.flags import default_validator
from judge.problems.icpc.names import entries
from judge.problems.icpc.programs import Constants, with_constants
from judge.problems.package_files import files_inside, inside, refuse

Keys = dict[str, Node]
ARGUMENT_KEYS = {"args", "input_validator_args", "input_validator_flags"}
ARGUMENT_KEYS |= {"output_validator_args", "output_validator_flags"}
_KNOWN_KEYS = ARGUMENT_KEYS | {"on_reject", "grading", "grader_flags", "accept_score", "reject_score"}
_KNOWN_KEYS |= {"range", "max_score", "score_aggregation", "require_pass", "full_feedback"}
_KNOWN_KEYS |= {"hint", "description", "input_visualizer_args", "output_visualizer_args"}
_REFUSED_KEYS = {
    "static_validation_score": "a static validator",
    "static_validator_args": "a static validator",
    "scoring": "the draft's `scoring` key",
}


@dataclass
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
            source = with_constants(read_source(inside(path, self.package)).encode(), self.constants).decode()
            keys |= parse_yaml(source, str(path)).mapping()
        for key, node in keys.items():
            if key in _REFUSED_KEYS or (key, node.value) == ("grading", "custom"):
                raise refuse(f"{node.file}:{node.line}", _REFUSED_KEYS.get(key, "a custom grader"))
            if key not in _KNOWN_KEYS:
                self.warnings.append(f"{node.file}:{node.line}: unknown key '{key}' is ignored")
        return keys

    def words(self, node: Node | None) -> tuple[str, ...]:
        if node and isinstance(node.value, dict):
            node = node.value.get("flags")
        if node is None:
            return ()
        return tuple(node.value.split()) if isinstance(node.value, str) else node.texts()

    def test(
        self,
        path: Path,
        inherited: Keys,
        scores: CheckerScores = CheckerScores.IGNORED,
        full_points: float | None = None,
        is_strict: bool = False,
    ) -> Test:
        keys = inherited | self.settings(path.parent, path.stem + ".yaml")
        name = self.name(path.with_suffix(""))
        test_input, answer = self._file(path), self._file(path.with_suffix(".ans"))
        if test_input is None:
            raise UsageError(f"{path}: this link leads nowhere")
        needs_answer = not any(each.interactive for each in self.validators)
        if answer is None and needs_answer and not name.startswith("invalid_input/"):
            raise UsageError(f"{path}: there is no {path.stem}.ans beside it")
        given = keys.get("input_validator_args") or keys.get("input_validator_flags")
        by_name = given.value if given and isinstance(given.value, dict) else {"": given}
        if "flags" in by_name and (named := by_name.get("name")):
            by_name = {named.text(): by_name["flags"]}
        extras, hint = path.with_suffix(".files"), path.with_suffix(".hint")
        return Test(
            name,
            input=test_input,
            answer=answer or test_input,
            checker=self._checker(keys, scores, full_points, is_strict),
            args=self.words(keys.get("args")),
            files=tuple((file, File(str(extras / file))) for file in files_inside(extras, self.package)),
            validator_args=tuple((each, self.words(args)) for each, args in by_name.items() if args),
            is_shown=setting(keys, "full_feedback", not says_secret(name)).boolean(),
            hint=(
                read_source(inside(hint, self.package)) if hint.is_file() else setting(keys, "hint").text()
            ).strip(),
        )

    def _checker(
        self, keys: Keys, scores: CheckerScores, full_points: float | None, is_strict: bool
    ) -> Checker:
        node = keys.get("output_validator_args") or keys.get("output_validator_flags")
        flags, validators, checker = self.flags + self.words(node), self.validators, None
        if node and validators and isinstance(node.value, dict) and (named := node.value.get("name")):
            by_name = {Path(each.program.name).stem: each for each in validators if each.program}
            validators = [by_name[replace(named, value=Path(named.text()).stem).choice(by_name)]]
        for each in reversed(validators):
            checker = replace(
                each, args=flags, scores=scores, full_points=full_points, is_strict=is_strict, after=checker
            )
        return checker or Checker(
            default_validator(flags, f"{node.file}:{node.line}" if node else self.package)
        )

    def _file(self, path: Path) -> File | None:
        """Archives cut a file that is too large for git into NAME.part00, NAME.part01 and so on."""
        if path.is_file():
            return File(str(inside(path, self.package)))
        parts = sorted(
            path.parent.glob(f"{glob.escape(path.name)}.part*"), key=lambda p: natural_order(p.name)
        )
        if not parts:
            return None
        self.warnings.append(f"data/{self.name(path)} is put together from its {len(parts)} parts")
        stamps = [(str(part), inside(part, self.package).stat().st_ctime_ns) for part in parts]
        whole = store.cache_folder("joined") / store.key_of(stamps)
        store.mark_used(whole)
        if not whole.is_file() or whole.stat().st_size != sum(part.stat().st_size for part in parts):
            with store.atomic_writer(whole) as target:
                for part in parts:
                    with open(part, "rb") as source:
                        shutil.copyfileobj(source, target)
        return File(str(whole))

    def members(self, folder: Path) -> list[Path]:
        """Tests and subfolders, in the order of their names without '.in'."""
        if folder == self.package / "data":
            if any(folder.glob("*.in")):
                raise UsageError(f"{folder}: tests belong in data/sample or data/secret, not in data/ itself")
            return [folder / name for name in ("sample", "secret") if (folder / name).is_dir()]
        if len(folder.parts) > len(self.package.parts) + 20:
            raise UsageError(f"{folder}: groups are nested too deeply")
        paths = entries(inside(folder, self.package))
        whole = {path.with_suffix("") if path.suffix.startswith(".part") else path for path in paths}
        found = [
            path for path in whole if (path.suffix != ".files" if path.is_dir() else path.suffix == ".in")
        ]
        return sorted(found, key=lambda path: path.name if path.is_dir() else path.stem)

    def inputs_below(self, path: Path) -> list[Path]:
        if not path.is_dir():
            return [path] if path.suffix == ".in" else []
        return [test for inner in self.members(path) for test in self.inputs_below(inner)]

    def name(self, path: Path) -> str:
        return "/".join(path.relative_to(self.package / "data").parts)
