"""A package's submissions, labelled by their folder, submissions.yaml, or DOMjudge's tag in the source."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from judge.core.errors import UsageError
from judge.core.problem import Expectation, Solution
from judge.core.program import Language, Program
from judge.core.verdict import Verdict
from judge.core.yaml_reader import Node, load_yaml, setting, settings_file
from judge.problems.expectations import CODES, matches
from judge.problems.icpc.names import entries
from judge.problems.icpc.programs import Constants, package_program
from judge.programs.definitions import language_named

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
_KEYS: tuple[str, ...] = ("permitted", "required", "score", "message", "use_for_time_limit")
_KEYS += ("language", "entrypoint", "authors", "model_solution")


def unknown_keys(package: Path) -> Iterator[str]:
    for entry in _entries(package).values():
        for _, keys in _parts(entry.mapping()):
            for key, node in keys.items():
                if key not in _KEYS and not isinstance(node.value, dict):
                    yield f"{Path(node.file).name}:{node.line}: `{key}` is unknown, and ignored"


def _entries(package: Path) -> dict[str, Node]:
    file = settings_file(package / "submissions", "submissions")
    return load_yaml(file).mapping() if file else {}


def read_submissions(
    package: Path, languages: Sequence[Language], constants: Constants, is_modern: bool
) -> Iterator[Solution]:
    patterns = _entries(package)
    for path in (path for folder in entries(package / "submissions") for path in entries(folder)):
        name = f"{path.parent.name}/{path.name}"
        settings = {pattern: node.mapping() for pattern, node in patterns.items() if matches(pattern, name)}
        given = {key: node for keys in settings.values() for key, node in keys.items()}
        try:
            forced = language_named(given["language"].text(), languages) if "language" in given else None
            entry = [each + end for each in setting(given, "entrypoint").texts() for end in ("", ".*")]
            program = package_program(path, package, languages, constants, forced, entry)
            if not program.sources:
                raise UsageError("it is not a source in a known language")
        except UsageError as error:
            yield Solution(name, str(path), (), unusable=str(error).removeprefix(f"{path}: "))
            continue
        untimed = tuple(tests for keys in settings.values() for tests in _untimed(keys))
        first = _tagged(program) or _by_folder(
            path.parent.name, settings.pop(path.parent.name, {}), is_modern
        )
        expectations = (*first, *(each for keys in settings.values() for each in _expectations(keys)))
        verdicts = next((each.required for each in first if each.tests == "*"), ())
        if not is_modern:  # There only accepted solutions set the time limit.
            is_timed = verdicts == (Verdict.AC,)
            expectations = tuple(replace(each, bounds_time=is_timed) for each in expectations)
        program = replace(program, name=name)
        yield Solution(name, str(path), verdicts, program=program, expectations=expectations, untimed=untimed)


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
    found = _expectations({"required": required, "permitted": permitted} | keys)
    is_strict = is_modern or "permitted" in keys
    return [replace(each, is_strict=is_strict or each.tests != "*") for each in found]


def _tagged(program: Program) -> list[Expectation]:
    for _, content in program.files:
        if tag := re.search(rb"@EXPECTED_(?:RESULTS|SCORE)@:([\w ,-]+)", content):
            words = (word.strip().lower().replace("-", "_") for word in tag[1].decode().split(","))
            folders = (_TAGS.get(word, word) for word in words)
            codes = [code for each in folders if each in _FOLDERS for code in _FOLDERS[each][0].split()]
            verdicts = tuple(verdict for code in dict.fromkeys(codes) for verdict in CODES[code])
            if verdicts:
                permitted, is_right = (Verdict.AC, *verdicts), verdicts == (Verdict.AC,)
                return [Expectation("*", permitted, verdicts, is_strict=False, bounds_time=is_right)]
    return []


def _parts(keys: dict[str, Node]) -> Iterator[tuple[str, dict[str, Node]]]:
    """An entry's own keys, then those that it gives for some tests only, each with its pattern."""
    yield "*", keys
    for key, node in keys.items():
        if key not in _KEYS and isinstance(node.value, dict):
            yield key, node.mapping()


def _expectations(entry: dict[str, Node]) -> Iterator[Expectation]:
    for tests, keys in _parts(entry):
        permitted, required = _verdicts(setting(keys, "permitted")), _verdicts(setting(keys, "required"))
        use = _time_use(keys)
        if use == "lower":
            permitted = permitted or (*CODES["AC"], *CODES["WA"], *CODES["RTE"])
        elif use == "upper":
            required = required or CODES["TLE"]
        ends = [each.number(-1e300) for each in setting(keys, "score").several()]
        expectation = Expectation(
            tests,
            permitted=permitted,
            required=required,
            score=(ends[0], ends[-1]) if ends else None,
            message=setting(keys, "message").text(),
            bounds_time=bool(permitted) and Verdict.TLE not in permitted and use is not False,
        )
        if expectation != Expectation(tests):
            yield expectation


def _time_use(keys: dict[str, Node]) -> bool | str:
    node = setting(keys, "use_for_time_limit", True)
    return node.text() if node.text() in ("lower", "upper") else node.boolean()


def _untimed(entry: dict[str, Node]) -> list[str]:
    """`use_for_time_limit: false` with no rule beside it is about the tests themselves."""
    return [
        tests
        for tests, keys in _parts(entry)
        if _time_use(keys) is False and not keys.keys() & {"permitted", "required"}
    ]


def _verdicts(node: Node) -> tuple[Verdict, ...]:
    return tuple(verdict for each in node.several() for verdict in CODES[each.choice(CODES)])
