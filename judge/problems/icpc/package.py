"""Reads a package's problem.yaml and validators."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from judge.core.errors import UsageError
from judge.core.input import File
from judge.core.problem import Group, InputValidator, Problem, Test
from judge.core.program import Language, Program
from judge.core.rules import Checker, CheckerScores, Rules
from judge.core.verdict import Verdict
from judge.core.yaml_reader import (
    Node,
    check_format,
    load_yaml,
    parse_yaml,
    read_source,
    setting,
    settings_file,
)
from judge.problems.icpc.data import DataReader
from judge.problems.icpc.legacy_scoring import legacy_group
from judge.problems.icpc.limits import derivation, given_seconds, read_limits, unaudited
from judge.problems.icpc.modern_scoring import modern_root
from judge.problems.icpc.names import entries, passed_over
from judge.problems.icpc.programs import Constants, validator_program
from judge.problems.icpc.submissions import read_submissions, unknown_keys
from judge.problems.package_files import inside, refuse
from judge.problems.settings import lacking_checker
from judge.programs.definitions import load_languages
from judge.programs.recognise import NoProgramError

EXTRAS_FILE = "casejudge.yaml"
"""What `judge export` knows and the format cannot say. Other judges ignore it."""
_KEYS = """problem_format_version type name uuid version author credits source source_url license rights_owner
embargo_until limits validation validator_flags grading scoring keywords languages
allow_file_writing constants""".split()  # noqa: SIM905
_LEGACY = ("legacy", "legacy-icpc")
_MODERN = ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft", "draft")
_FLAG_KEYS = ("validator_flags", "output_validator_flags", "output_validator_args")


def load_package(folder: Path, language_files: tuple[Path, ...] = ()) -> Problem:
    folder = folder.resolve()
    settings, warnings = settings_file(folder, "problem"), list[str]()
    keys = _metadata(inside(settings, folder)) if settings else {}
    if not settings:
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
            program=_checker_program(path, folder, languages, constants),
            interactive="interactive" in traits,
            scores=CheckerScores.REQUIRED if "score" in traits else CheckerScores.OPTIONAL,
            seconds=setting(limits, "validation_time", 60).number(1),
            sees_submission=is_modern,
        )
        for path in _output_validators(folder, traits, is_modern, warnings)
    ]
    flags = tuple(word for key in _FLAG_KEYS for text in setting(keys, key).texts() for word in text.split())
    data = DataReader(folder, "scoring" in traits, checkers, flags, constants, warnings)
    root, seconds = _scoring_tree(data, is_modern), given_seconds(folder, limits)
    invalid = data.inputs_below(folder / "data" / "invalid_input")
    validators, unusable = _input_validators(folder, languages, constants, warnings)
    solutions = tuple(read_submissions(folder, languages, constants, is_modern))
    accepted = [each.program for each in solutions if each.program and each.verdicts == (Verdict.AC,)]
    rules = _rules(folder, read_limits(keys, seconds, is_modern, warnings), root)
    if entries(folder / "include"):
        from judge.problems.icpc.included import included_files  # Few packages need it.

        rules = replace(rules, drivers=tuple(included_files(folder, languages, constants)))
    return Problem(
        id=folder.name,
        title=_title(keys.get("name")) or folder.name,
        folder=str(folder),
        rules=rules,
        languages=languages,
        tests=root,
        reference=min(accepted, key=lambda each: each.language.id not in ("c", "cpp"), default=None),
        solutions=solutions,
        derive_time=None if seconds else derivation(limits, is_modern),
        constants=constants,
        validators=validators,
        unusable_validators=unusable,
        invalid_tests=tuple(
            data.test(path, data.settings(path.parent, "test_group.yaml")) for path in invalid
        ),
        sample_outputs=tuple(_sample_outputs(data)),
        unaudited=(*unaudited(folder, limits), *unknown_keys(folder)),
        warnings=tuple(dict.fromkeys([*warnings, *passed_over(folder)])),
        is_package=True,
    )


def _metadata(path: Path) -> dict[str, Node]:
    """Real packages leave a title such as `name: Elements: Part 1` unquoted, which YAML forbids."""
    title = re.compile(r"^name: +(?=\w[^#\n]*: )([^\r\n]*)", re.MULTILINE)
    source = title.sub(lambda found: f"name: {json.dumps(found[1], ensure_ascii=False)}", read_source(path))
    return parse_yaml(source, str(path)).mapping()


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
    if not any(root):
        raise UsageError(
            f"{folder}: the package has no test data; a folder of tests keeps its settings in judge.yaml"
        )
    return root.hiding({test.name for test in root if not test.is_shown})


def _rules(folder: Path, rules: Rules, root: Group) -> Rules:
    file = folder / EXTRAS_FILE
    extras = load_yaml(file).mapping(("format", "header", "time_factors")) if file.is_file() else {}
    check_format(extras)
    factors = {name: node.number(0.01) for name, node in setting(extras, "time_factors").mapping().items()}
    return replace(
        rules,
        limits=replace(rules.limits, time_factors=factors),
        checker=next(iter(root)).checker or Checker(),
        header=extras["header"].text() if "header" in extras else None,
    )


def _sample_outputs(data: DataReader) -> Iterator[tuple[Test, File, bool]]:
    for name, is_valid in (("valid_output", True), ("invalid_output", False)):
        for path in data.inputs_below(data.package / "data" / name):
            if (output := inside(path.with_suffix(".out"), data.package)).is_file():
                yield (
                    data.test(path, data.settings(path.parent, "test_group.yaml")),
                    File(str(output)),
                    is_valid,
                )


def _checker_program(
    path: Path, folder: Path, languages: tuple[Language, ...], constants: Constants
) -> Program | None:
    try:
        return validator_program(path, folder, languages, constants)
    except NoProgramError as error:
        return lacking_checker(f"the output validator cannot be run: {error}").program


def _input_validators(
    folder: Path, languages: tuple[Language, ...], constants: Constants, warnings: list[str]
) -> tuple[tuple[InputValidator, ...], tuple[str, ...]]:
    """Those that can be run, and a line for each of the others. A file that is no program is only named."""
    usable, unusable = [], []
    for path in entries(folder / "input_validators") + entries(folder / "input_format_validators"):
        try:
            if path.suffix == ".viva":
                raise UsageError("VIVA is not supported")
            usable.append(InputValidator(path.name, validator_program(path, folder, languages, constants)))
        except NoProgramError:
            warnings.append(f"{path.parent.name}/{path.name} is not a program, so it is not run")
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
    for key in ("grading", "scoring"):
        objective = setting(setting(keys, key).mapping(), "objective", "max")
        if objective.choice(("min", "max")) == "min":
            raise refuse(f"{objective.file}:{objective.line}", "`objective: min`")
    if entries(folder / "static_validator"):
        raise refuse(folder / "static_validator", "a static validator")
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


def _constants(node: Node) -> tuple[tuple[str, str], ...]:
    found: dict[str, str] = {}
    for name, value in node.mapping().items():
        variants = value.mapping() if isinstance(value.value, dict) else {"value": value}
        found |= {f"{name}.{variant}": each.text() for variant, each in variants.items()}
        found[name] = found.get(f"{name}.value", "")
    return tuple(found.items())


def _title(node: Node | None) -> str:
    if node and isinstance(node.value, dict):
        node = node.value.get("en") or next(iter(node.value.values()), None)
    return node.text() if node else ""
