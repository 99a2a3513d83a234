"""Reads a package's problem.yaml and validators."""

import re
from pathlib import Path

from judge.errors import UsageError
from judge.languages.definitions import load_languages
from judge.model.problem import Group, InputValidator, Problem
from judge.model.program import Language
from judge.model.rules import Checker, CheckerScores, Limits, Rules
from judge.model.verdict import Verdict
from judge.problems.icpc.data import DataReader, Keys
from judge.problems.icpc.legacy_scoring import legacy_group
from judge.problems.icpc.modern_scoring import modern_root
from judge.problems.icpc.programs import Constants, validator_program
from judge.problems.icpc.submissions import read_submissions
from judge.problems.package_files import entries, refuse
from judge.text import MIB, decode_typed
from judge.yaml_reader import Node, check_format, load_yaml, setting

DEFAULT_SECONDS = 10.0
EXTRAS_FILE = "casejudge.yaml"
"""What `judge export` knows and the format cannot say. Other judges ignore it."""
_KEYS = """problem_format_version type name uuid version author credits source source_url license rights_owner
embargo_until limits validation validator_flags grading scoring keywords languages
allow_file_writing constants""".split()  # noqa: SIM905
_LEGACY = ("legacy", "legacy-icpc")
_MODERN = ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft", "draft")
_FLAG_KEYS = ("validator_flags", "output_validator_flags", "output_validator_args")
_UNSUPPORTED_FOLDERS = {"include": "included files (include/)", "static_validator": "a static validator"}


def load_package(folder: Path, language_files: tuple[Path, ...] = ()) -> Problem:
    folder = folder.resolve()
    settings, warnings = folder / "problem.yaml", list[str]()
    keys = load_yaml(settings).mapping() if settings.is_file() else {}
    if not settings.is_file():
        warnings.append("the package has no problem.yaml, so the defaults apply")
    for key in sorted(keys.keys() - set(_KEYS)):
        effect = "is unknown, and ignored"
        if key in _FLAG_KEYS:
            effect = "belongs in data/testdata.yaml; it is used for every test"
        warnings.append(f"problem.yaml:{keys[key].line}: `{key}` {effect}")
    version = setting(keys, "problem_format_version", "legacy").text()
    if version not in _LEGACY + _MODERN:
        raise refuse(settings, f"format version '{version}'")
    traits, is_modern = _traits(folder, keys), version in _MODERN
    if setting(keys, "languages", "all").texts() != ("all",):
        warnings.append("the package's `languages` list is not enforced")
    languages, constants = load_languages(*language_files), _constants(setting(keys, "constants"))
    limits = setting(keys, "limits").mapping()
    checkers = [
        Checker(
            program=validator_program(path, folder, languages, constants),
            interactive="interactive" in traits,
            scores=CheckerScores.REQUIRED if "score" in traits else CheckerScores.OPTIONAL,
            seconds=setting(limits, "validation_time", 60).number(1),
        )
        for path in _output_validators(folder, traits, is_modern, warnings)
    ]
    flags = tuple(word for key in _FLAG_KEYS for text in setting(keys, key).texts() for word in text.split())
    data = DataReader(folder, "scoring" in traits, checkers, flags, constants, warnings)
    root, seconds = _scoring_tree(data, is_modern), _given_seconds(folder, limits)
    invalid = data.inputs_below(folder / "data" / "invalid_input")
    validators, unusable = _input_validators(folder, languages, constants)
    solutions = tuple(read_submissions(folder, languages, constants, is_modern))
    accepted = [each.program for each in solutions if each.program and each.verdicts == (Verdict.AC,)]
    return Problem(
        id=folder.name,
        title=_title(keys.get("name")) or folder.name,
        folder=str(folder),
        rules=_rules(folder, limits, seconds, root),
        languages=languages,
        ready=root,
        reference=min(accepted, key=lambda each: each.language.id not in ("c", "cpp"), default=None),
        solutions=solutions,
        derive_time=None if seconds else _derivation(limits, is_modern),
        constants=constants,
        validators=validators,
        unusable_validators=unusable,
        invalid_tests=tuple(
            data.test(path, data.settings(path.parent, "test_group.yaml")) for path in invalid
        ),
        warnings=tuple(dict.fromkeys(warnings)),
        has_labelled_submissions=True,
        has_fixed_scoring=True,
    )


def _scoring_tree(data: DataReader, is_modern: bool) -> Group:
    folder = data.package / "data"
    has_old, has_new = (any(folder.rglob(name)) for name in ("testdata.yaml", "test_group.yaml"))
    if has_old if is_modern else has_new:
        stray = "testdata" if is_modern else "test_group"
        data.warnings.append(f"data/ has {stray}.yaml, of another version of the format")
    root = (
        modern_root(data, folder)
        if has_new or (is_modern and not has_old)
        else legacy_group(data, folder, {})
    )
    if not any(root.tests()):
        raise UsageError(f"{folder}: the package has no test data")
    return root


def _rules(folder: Path, given: Keys, seconds: float | None, root: Group) -> Rules:
    file = folder / EXTRAS_FILE
    extras = load_yaml(file).mapping(("format", "header", "time_factors")) if file.is_file() else {}
    check_format(extras)
    limits = Limits(
        time_seconds=seconds or DEFAULT_SECONDS,
        memory_bytes=setting(given, "memory", 2048).integer(1, 1 << 20) * MIB,
        output_bytes=setting(given, "output", 8).integer(1, 1 << 20) * MIB,
        time_factors={name: n.number(0.01) for name, n in setting(extras, "time_factors").mapping().items()},
    )
    header = extras["header"].text() if "header" in extras else None
    return Rules(limits, next(root.tests()).checker or Checker(), header)


def _input_validators(
    folder: Path, languages: tuple[Language, ...], constants: Constants
) -> tuple[tuple[InputValidator, ...], tuple[str, ...]]:
    """Those that can be run, and a line for each of the others."""
    usable, unusable = [], []
    for path in entries(folder / "input_validators") + entries(folder / "input_format_validators"):
        try:
            usable.append(InputValidator(path.name, validator_program(path, folder, languages, constants)))
        except UsageError as error:
            unusable.append(f"{path.name} was not run: {str(error).removeprefix(f'{path}: ')}")
    return tuple(usable), tuple(unusable)


def _traits(folder: Path, keys: dict[str, Node]) -> set[str]:
    traits = set()
    for node in (keys[key] for key in ("type", "validation") if key in keys):
        for trait in " ".join(node.texts()).split():
            if trait not in ("pass-fail", "scoring", "interactive", "default", "custom", "score"):
                raise refuse(f"{node.file}:{node.line}", f"the problem type '{trait}'")
            traits.add(trait)
    for name, feature in _UNSUPPORTED_FOLDERS.items():
        if entries(folder / name):
            raise refuse(folder / name, feature)
    return traits


def _output_validators(folder: Path, traits: set[str], is_modern: bool, warnings: list[str]) -> list[Path]:
    single = entries(folder / "output_validator")
    paths = entries(folder / "output_validators")
    if single:
        is_nested = len(single) == 1 and single[0].is_dir()
        paths = single if is_nested else [folder / "output_validator"]
    if paths and (bool(single) != is_modern or (single and paths == single)):
        warnings.append("the output validator is not where this version of the format puts it")
    wants_custom = bool(traits & {"custom", "interactive"})
    if wants_custom and not paths:
        raise UsageError(f"{folder}: the package asks for its own output validator, but has none")
    if paths and not wants_custom and not is_modern:
        if "default" in traits:
            warnings.append("the output validator is not used, since problem.yaml says `validation: default`")
            return []
        warnings.append(
            "problem.yaml lacks `validation: custom`, but there is an output validator; it is used"
        )
    if "interactive" in traits and len(paths) > 1:
        raise refuse(folder / "output_validators", "several interactive validators")
    return paths


def _given_seconds(folder: Path, limits: dict[str, Node]) -> float | None:
    if "time_limit" in limits:
        return limits["time_limit"].number(0.001)
    for name, pattern in (
        (".timelimit", r"\A\s*(\S+)"),
        ("domjudge-problem.ini", r"(?m)^\s*timelimit\s*=\s*['\"]?([^'\"\s]+)"),
    ):
        if (folder / name).is_file() and (
            found := re.search(pattern, decode_typed((folder / name).read_bytes()))
        ):
            return Node(str(folder / name), 1, found[1], "the time limit").number(0.001)
    return None


def _derivation(limits: dict[str, Node], is_modern: bool) -> tuple[float, float]:
    nested = setting(limits, "time_multipliers").mapping()
    multiplier = nested.get("ac_to_time_limit") or setting(limits, "time_multiplier", 2 if is_modern else 5)
    return multiplier.number(1), setting(limits, "time_resolution", 1).number(0.001)


def _constants(node: Node) -> tuple[tuple[str, str], ...]:
    found: dict[str, str] = {}
    for name, value in node.mapping().items():
        variants = value.mapping() if isinstance(value.value, dict) else {"value": value}
        found |= {f"{name}.{variant}": each.text() for variant, each in variants.items()}
        found[name] = found.get(f"{name}.value", "")
    return tuple(found.items())


def _title(node: Node | None) -> str:
    if node is None or isinstance(node.value, str):
        return node.text() if node else ""
    names = node.mapping()
    return _title(names.get("en") or next(iter(names.values()), None))
