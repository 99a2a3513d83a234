"""A package's submissions, labelled by their folder, submissions.yaml, or DOMjudge's tag in the source."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.errors import UsageError
from judge.languages.definitions import language_named
from judge.model.problem import Expectation, Solution
from judge.model.program import Language, Program
from judge.model.verdict import Verdict
from judge.problems.expectations import CODES, matches
from judge.problems.icpc.programs import Constants, package_program
from judge.problems.package_files import entries
from judge.yaml_reader import Node, load_yaml, setting

_FOLDERS = {  # The verdicts of which some test must get one, and those that every test may get.
    "accepted": ("AC", "AC"),
    "wrong_answer": ("WA", "AC WA"),
    "time_limit_exceeded": ("TLE", "AC TLE"),
    "run_time_error": ("RTE", "AC RTE"),
    "rejected": ("WA TLE RTE", ""),
    "brute_force": ("TLE RTE", "AC TLE RTE"),
    "compiler_error": ("CE", ""),
    "no_output": ("WA", ""),
    "output_limit": ("WA", ""),
}
_LEGACY_FOLDERS = _FOLDERS | {"time_limit_exceeded": ("TLE", "AC TLE WA"), "run_time_error": ("RTE", "")}
_TAGS = {"correct": "accepted", "timelimit": "time_limit_exceeded", "run_error": "run_time_error"}
_DEMANDS = {"permitted", "required", "score", "message"}


def read_submissions(
    package: Path, languages: Sequence[Language], constants: Constants, is_modern: bool
) -> Iterator[Solution]:
    file = package / "submissions" / "submissions.yaml"
    patterns = load_yaml(file).mapping() if file.is_file() else {}
    for path in (path for folder in entries(package / "submissions") for path in entries(folder)):
        name = f"{path.parent.name}/{path.name}"
        settings = {pattern: node.mapping() for pattern, node in patterns.items() if matches(pattern, name)}
        given = {key: node for keys in settings.values() for key, node in keys.items()}
        try:
            forced = language_named(given["language"].text(), languages) if "language" in given else None
            entry = [each + end for each in setting(given, "entrypoint").texts() for end in ("", ".*")]
            program = package_program(path, package, languages, constants, forced, entry)
        except UsageError as error:
            yield Solution(name, str(path), (), unusable=str(error).removeprefix(f"{path}: "))
            continue
        first = _tagged(program) or _by_folder(
            path.parent.name, settings.pop(path.parent.name, {}), is_modern
        )
        expectations = (*first, *(each for keys in settings.values() for each in _expectations(keys)))
        verdicts = next((each.required for each in first if each.tests == "*"), ())
        program = dataclasses.replace(program, name=name)
        yield Solution(name, str(path), verdicts, program=program, expectations=expectations)


def _by_folder(folder: str, keys: dict[str, Node], is_modern: bool) -> list[Expectation]:
    """An entry that is named for the folder replaces the folder's rule, key by key."""
    folders = _FOLDERS if is_modern else _LEGACY_FOLDERS
    if folder == "partially_accepted":
        return [Expectation(is_partial=True), *_expectations(keys)]
    if folder not in folders:
        return list(_expectations(keys))
    required, permitted = (
        Node("", 0, [Node("", 0, code) for code in each.split()]) for each in folders[folder]
    )
    first, *rest = _expectations({"required": required, "permitted": permitted} | keys)
    return [dataclasses.replace(first, is_strict=is_modern or "permitted" in keys), *rest]


def _tagged(program: Program) -> list[Expectation]:
    for _, content in program.files:
        if tag := re.search(rb"@EXPECTED_(?:RESULTS|SCORE)@:([\w ,-]+)", content):
            words = (word.strip().lower().replace("-", "_") for word in tag[1].decode().split(","))
            folders = (_TAGS.get(word, word) for word in words)
            codes = [code for each in folders if each in _FOLDERS for code in _FOLDERS[each][0].split()]
            verdicts = tuple(verdict for code in dict.fromkeys(codes) for verdict in CODES[code])
            if verdicts:
                return [Expectation(permitted=(Verdict.AC, *verdicts), required=verdicts, is_strict=False)]
    return []


def _expectations(keys: dict[str, Node], tests: str = "*") -> Iterator[Expectation]:
    if keys.keys() & _DEMANDS:
        ends = [each.number(-1e300) for each in setting(keys, "score").several()]
        yield Expectation(
            tests,
            permitted=_verdicts(setting(keys, "permitted")),
            required=_verdicts(setting(keys, "required")),
            score=(ends[0], ends[-1]) if ends else None,
            message=setting(keys, "message").text(),
        )
    for key, node in keys.items():
        if isinstance(node.value, dict) and key != "authors" and tests == "*":
            yield from _expectations(node.value, key)


def _verdicts(node: Node) -> tuple[Verdict, ...]:
    return tuple(verdict for each in node.several() for verdict in CODES[each.choice(CODES)])
