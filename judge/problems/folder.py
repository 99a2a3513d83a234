"""A plain folder of tests, with an optional judge.yaml and problem.py."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from judge.core.errors import UsageError
from judge.core.pairing import side_part
from judge.core.problem import Problem, Test
from judge.core.rules import Checker, Rules
from judge.core.schema import Schema
from judge.core.scoring import ScoringMode
from judge.core.yaml_reader import Node, check_format, load_yaml, setting, settings_file
from judge.problems.hiding import hiding_folder, tests_named
from judge.problems.module_file import lone_module, offered_functions
from judge.problems.paired_tests import paired_tests
from judge.problems.scoring_tree import dependency_order, scoring_tree
from judge.problems.settings import RULE_KEYS, SCORING_KEYS, program_at, read_rules, read_scoring
from judge.programs.definitions import load_languages
from judge.programs.detection import is_executable
from judge.programs.recognise import listing
from judge.programs.snapshot import is_noise

TOP_SET = "tests"
"""The set of the tests that are in no subfolder."""
_LIKE_SETTINGS = r"(?i)(.*\.ya?ml|(.*/)?(judge\.(json|toml|ini|cfg)|problem\.py))(\.txt)?"
_REPORT = r"(^|/)reports/[^/]*-[0-9]{8}-[0-9]{6}"
"""What an earlier run left there, which includes counterexamples as .in and .ans."""
_LIKE_BUILT = r"[^.]*|.*\.o|[^0-9]*\.out"
_LIKE_PACKED_TESTS = r"(?i).*(test|data|case|sample|secret)[^/]*\.(zip|tar|tgz|gz|rar|7z)"


def list_files(folder: Path, above: tuple[str, ...] = ()) -> Iterator[str]:
    """Paths below a folder, through links too, without what tools leave behind."""
    real = os.path.realpath(folder)
    if real in above or (above and os.path.exists(f"{folder}/pyvenv.cfg")):
        return
    with os.scandir(folder) as scan:
        found = [entry for entry in scan if not is_noise(entry.name) and not re.search(_REPORT, entry.path)]
    for entry in found:
        if entry.is_dir() and side_part(f"{entry.name}/"):  # Its files belong to one test.
            yield f"{entry.name}/"
        elif entry.is_dir():
            yield from (f"{entry.name}/{name}" for name in list_files(Path(entry.path), (*above, real)))
        elif entry.is_file() and not (re.fullmatch(_LIKE_BUILT, entry.name) and is_executable(entry.path)):
            yield entry.name


def load_folder(
    folder: Path, language_files: tuple[Path, ...] = (), lone_inputs: bool = False, packed: Path | None = None
) -> Problem:
    """`packed` is the zip that the folder came from."""
    files = sorted(list_files(folder))
    tests, unused = paired_tests(folder, files, lone_inputs)
    unused += [f"{file} is packed" for file in files if re.fullmatch(_LIKE_PACKED_TESTS, file)]
    if not tests:
        seen = f" ({listing(unused, 3)})" if unused else ""
        raise UsageError(
            f"{folder}: it holds no NAME.in with NAME.ans or NAME.out, nor tests in another layout{seen}, "
            "and is not a problem package"
        )
    problem = folder_problem(folder, tests, language_files, unused, places=[folder, packed or folder])
    problem = _hiding_as_above(problem, folder.resolve())
    return replace(problem, warnings=(*problem.warnings, *_unread_settings(folder, files)))


def folder_problem(
    folder: Path,
    tests: Sequence[Test],
    language_files: tuple[Path, ...],
    unused: Sequence[str] = (),
    defaults: Rules | None = None,
    places: Sequence[Path] = (),
) -> Problem:
    """These tests under the folder's judge.yaml and problem.py. The names of the `places` may hide them."""
    by_set: dict[str, list[Test]] = {}
    for test in tests:
        by_set.setdefault(test.name.partition("/")[0] if "/" in test.name else TOP_SET, []).append(test)
    settings = settings_file(folder, "judge")
    keys = load_yaml(settings).mapping(RULE_KEYS) if settings else {}
    check_format(keys)
    languages = load_languages(*language_files)
    given = _set_settings(setting(keys, "sets"), list(by_set))
    scorings = {
        name: read_scoring(setting(given, name).mapping(SCORING_KEYS), list(by_set), ScoringMode.FILE)
        for name in sorted(by_set, key=lambda name: not name.startswith("sample"))
    }
    order = dependency_order(scorings, str(settings))
    code = lone_module(folder / "problem.py") if (folder / "problem.py").is_file() else None
    rules = read_rules(keys, folder, languages, code, defaults)
    more = f"; and {len(unused) - 8:,} more" if len(unused) > 8 else ""
    warnings = [f"not used as tests: {'; '.join(unused[:8])}{more}"] if unused else []
    paths = [path for place in places for path in (Path(os.path.abspath(place)), place.resolve())]
    for name, scoring in scorings.items():
        if scoring.hidden is None and (place := hiding_folder(paths, name)):
            scorings[name] = replace(scoring, hidden=True)
            warnings.append(f"the set '{name}' is hidden from students, since it lies in '{place}'")
    if code and not rules.checker.function and not offered_functions(code):
        warnings.append(f"{code.path} is not used: it has no `read(r)` or `check(case, expected, got)`")
        rules = replace(rules, schema=Schema(rules.schema.framing))
    elif code and "check" in offered_functions(code) and not keys.keys() & {"checker", "interactor"}:
        rules = replace(rules, checker=Checker(function=code))
    return Problem(
        id=folder.resolve().name,
        title=setting(keys, "title", folder.resolve().name).text(),
        folder=str(folder.resolve()),
        rules=rules,
        languages=languages,
        tests=scoring_tree([(name, scorings[name], by_set[name]) for name in order]),
        reference=program_at(keys["reference"], folder, languages) if "reference" in keys else None,
        warnings=tuple(warnings),
        unsettled=_unsettled(keys, has_limits=defaults is not None),
    )


def _unsettled(keys: dict[str, Node], has_limits: bool) -> tuple[str, ...]:
    settled = {"time", "memory"} if has_limits else set(setting(keys, "limits").mapping())
    settled |= {"checker"} if keys.keys() & {"checker", "interactor", "interactive"} else set()
    return tuple(name for name in ("time", "memory", "checker") if name not in settled)


def _set_settings(node: Node, names: Sequence[str]) -> dict[str, Node]:
    """By the sets' own names, which the keys may give in any letter case."""
    given = node.mapping()
    folded = {key.casefold(): each for key, each in given.items()}
    node.mapping([*names, *(key for key in given if key.casefold() in map(str.casefold, names))])
    return {name: given.get(name) or folded[name.casefold()] for name in names if name.casefold() in folded}


def _hiding_as_above(problem: Problem, folder: Path) -> Problem:
    """What a judge.yaml one folder up hides stays hidden, though its other settings do not apply."""
    above = settings_file(folder.parent, "judge") if os.access(folder.parent, os.R_OK) else None
    if above is None:
        return problem
    root, named = problem.tests, set[str]()
    for name, node in setting(load_yaml(above).mapping(), "sets").mapping().items():
        if setting(node.mapping(), "hidden", False).boolean():
            is_all = name.casefold() == folder.name.casefold()
            named |= {test.name for test in root} if is_all else tests_named(root, name)
    notes = [f"of {above}, only `hidden` applies here"] if named else []
    return replace(
        problem, tests=root.hiding(root.hidden_tests() | named), warnings=(*problem.warnings, *notes)
    )


def _unread_settings(folder: Path, files: Sequence[str]) -> Iterator[str]:
    settings = settings_file(folder, "judge")
    read = ("languages.yaml", "problem.py", settings.name if settings else "")
    unread = [file for file in files if re.fullmatch(_LIKE_SETTINGS, file) and file not in read]
    for file in unread:
        if re.search(rb"(?i)\bhidden\W*(true|yes|on)\b", (folder / file).read_bytes()[:100_000]):
            raise UsageError(  # Going on would show hidden answers to students.
                f"{folder / file}: it hides a set, but settings are read only from {folder}/judge.yaml"
            )
    if unread:
        yield f"not read: {listing(unread, 5)}; a folder's settings are judge.yaml and problem.py, at its top"
