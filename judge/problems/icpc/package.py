"""Reads a package's problem.yaml and validators."""

import contextlib
import re
from pathlib import Path

from judge.errors import UsageError
from judge.languages.definitions import load_languages
from judge.model.problem import Problem, Solution
from judge.model.program import Language
from judge.model.rules import Checker, Limits, Rules
from judge.problems.icpc.data import DataReader
from judge.problems.icpc.files import entries
from judge.problems.icpc.programs import Constants, package_program, refuse
from judge.text import MIB, decode_typed
from judge.yaml_reader import Node, check_format, load_yaml

DEFAULT_SECONDS = 10.0
EXTRAS_FILE = "casejudge.yaml"
"""What `judge export` knows and the format cannot say. Other judges ignore it."""
_KEYS = """problem_format_version type name uuid version author credits source source_url license rights_owner
embargo_until limits validation validator_flags grading scoring keywords languages
allow_file_writing constants""".split()  # noqa: SIM905
_LEGACY, _MODERN = (
    ("legacy", "legacy-icpc"),
    ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft", "draft"),
)
_UNSUPPORTED_FOLDERS = {"include": "included files (include/)", "static_validator": "a static validator"}


def load_package(folder: Path, language_files: tuple[Path, ...] = ()) -> Problem:
    folder = folder.resolve()
    settings, warnings = folder / "problem.yaml", list[str]()
    keys = load_yaml(settings).mapping() if settings.is_file() else {}
    if not settings.is_file():
        warnings.append("the package has no problem.yaml, so the defaults apply")
    for key in sorted(keys.keys() - set(_KEYS)):
        effect = (
            "belongs in data/testdata.yaml; it is used for every test"
            if key.startswith("output_validator_")
            else "is unknown, and ignored"
        )
        warnings.append(f"problem.yaml:{keys[key].line}: `{key}` {effect}")
    version = keys["problem_format_version"].text() if "problem_format_version" in keys else "legacy"
    if version not in _LEGACY + _MODERN:
        raise refuse(settings, f"format version '{version}'")
    traits = _traits(folder, keys)
    if "languages" in keys and keys["languages"].texts() != ("all",):
        warnings.append("the package's `languages` list is not enforced")
    languages, constants = load_languages(*language_files), _constants(keys.get("constants"))
    limits = keys["limits"].mapping() if "limits" in keys else {}
    validators = _validators(folder, traits, version in _MODERN, languages, constants, limits, warnings)
    flags = tuple(
        word
        for key in ("validator_flags", "output_validator_flags", "output_validator_args")
        for text in (keys[key].texts() if key in keys else ())
        for word in text.split()
    )
    root = DataReader(folder, "scoring" in traits, validators, flags, constants, warnings).read(
        version in _MODERN
    )
    extras = (
        load_yaml(folder / EXTRAS_FILE).mapping(("format", "header", "time_factors"))
        if (folder / EXTRAS_FILE).is_file()
        else {}
    )
    check_format(extras)
    factors = (
        {name: node.number(0.01) for name, node in extras["time_factors"].mapping().items()}
        if "time_factors" in extras
        else {}
    )
    seconds = _given_seconds(folder, limits)
    memory, output = (
        limits[key].integer(1, 1 << 20) if key in limits else usual
        for key, usual in (("memory", 2048), ("output", 8))
    )
    rules = Rules(
        Limits(seconds or DEFAULT_SECONDS, memory * MIB, output * MIB, factors),
        next(root.tests()).checker or Checker(),
        extras["header"].text() if "header" in extras else None,
    )
    accepted = [
        Solution(f"accepted/{path.name}", str(path)) for path in entries(folder / "submissions" / "accepted")
    ]
    reference = None
    for solution in accepted:
        with contextlib.suppress(UsageError):
            program = package_program(
                Path(solution.path), folder, languages, constants, may_have_scripts=False
            )
            reference = reference if reference and reference.language.id in ("c", "cpp") else program
    return Problem(
        folder.name,
        _title(keys.get("name")) or folder.name,
        str(folder),
        rules,
        languages,
        ready=root,
        reference=reference,
        solutions=tuple(accepted),
        warnings=tuple(dict.fromkeys(warnings)),
        derive_time=None if seconds else _derivation(limits, version in _MODERN),
        constants=constants,
        has_labelled_submissions=True,
        has_fixed_scoring=True,
    )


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


def _validators(
    folder: Path,
    traits: set[str],
    is_modern: bool,
    languages: tuple[Language, ...],
    constants: Constants,
    limits: dict[str, Node],
    warnings: list[str],
) -> list[Checker]:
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
    seconds = limits["validation_time"].number(1) if "validation_time" in limits else 60.0
    scores = "required" if "score" in traits else "optional"
    return [
        Checker(
            program=package_program(path, folder, languages, constants),
            interactive="interactive" in traits,
            scores=scores,
            seconds=seconds,
        )
        for path in paths
    ]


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
    nested = limits["time_multipliers"].mapping() if "time_multipliers" in limits else {}
    multiplier = nested.get("ac_to_time_limit") or limits.get("time_multiplier")
    step = limits["time_resolution"].number(0.001) if "time_resolution" in limits else 1.0
    return multiplier.number(1) if multiplier else 2.0 if is_modern else 5.0, step


def _constants(node: Node | None) -> tuple[tuple[str, str], ...]:
    found: dict[str, str] = {}
    for name, value in node.mapping().items() if node else ():
        variants = value.mapping() if isinstance(value.value, dict) else {"value": value}
        found |= {f"{name}.{variant}": each.text() for variant, each in variants.items()}
        found[name] = found.get(f"{name}.value", "")
    return tuple(found.items())


def _title(node: Node | None) -> str:
    if node is None or isinstance(node.value, str):
        return node.text() if node else ""
    names = node.mapping()
    return _title(names.get("en") or next(iter(names.values()), None))
