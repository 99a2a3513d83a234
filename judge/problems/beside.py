"""The tests that lie beside a source file, as competitors and their tools keep them."""

import glob
import hashlib
import itertools
import os
import re
from dataclasses import replace
from pathlib import Path

from judge.core.errors import users_files
from judge.core.files import create
from judge.core.pairing import ANSWER_WORDS, INPUT_WORDS, side_part
from judge.core.problem import Problem, Test
from judge.problems.folder import folder_problem, list_files
from judge.problems.paired_tests import paired_tests
from judge.programs.definitions import load_languages
from judge.programs.detection import is_executable, language_of
from judge.programs.snapshot import is_noise

_TEST_FOLDERS = re.compile(r"(?i)(tests?|test[-_ ]?cases?|cases|samples?|examples?|secret|data)[0-9]*")
_SCRATCH_OUTPUT = re.compile(r"(?i)(out|output)(\.txt)?")


def problem_beside(source: Path, language_files: tuple[Path, ...] = ()) -> Problem:
    """It may have no tests, and a test may have no answer."""
    source = Path(os.path.abspath(source))
    with users_files():
        tests, unused = _paired_beside(source, language_files)
        saved = _cph_file(source)
        if saved is None:
            return folder_problem(source.parent, tests, language_files, unused)
        from judge.problems.companion import load_companion  # Few folders have such a file.

        problem = load_companion(saved, language_files, lone_inputs=True)
        stored = [replace(test, name=f"cph-{test.name}") for test in problem.tests]
        both = folder_problem(source.parent, stored + tests, language_files, unused)
        warnings = tuple(dict.fromkeys(problem.warnings + both.warnings))
        return replace(problem, tests=both.tests, warnings=warnings)


def _cph_file(source: Path) -> Path | None:
    """Its name holds a digest of the source's path, which is stale once the folder has moved."""
    found = list(source.parent.glob(f".cph/.{glob.escape(source.name)}_*.prob"))
    digest = hashlib.md5(os.fsencode(source), usedforsecurity=False).hexdigest()
    return max(found, key=lambda path: (digest in path.name, path.stat().st_mtime), default=None)


def _paired_beside(source: Path, language_files: tuple[Path, ...]) -> tuple[list[Test], list[str]]:
    """Tests named for another source are left out, and so are unnamed ones if some are named for this."""
    folder, languages = source.parent, load_languages(*language_files)
    files, stems = [], {source.stem}
    for path in sorted(folder.iterdir()):
        name = path.name
        if is_noise(name):
            continue
        if path.is_dir():
            is_half = name.lower() in INPUT_WORDS | ANSWER_WORDS and len(name) > 1
            is_own = side_part(f"{name}/") or (name == source.stem and path != source)
            if is_half or is_own or _TEST_FOLDERS.fullmatch(name):
                files += [f"{name}/{file}" for file in list_files(path)]
        elif language_of(name, b"", languages):
            stems.add(path.stem)
        elif path.is_file() and not _SCRATCH_OUTPUT.fullmatch(name) and not is_executable(path):
            files.append(name)
    owners = {file: _named_for(file, stems) for file in files}
    is_named = source.stem in owners.values()
    is_shared = any(owner not in (None, source.stem) for owner in owners.values())
    wanted = {source.stem} if is_named and is_shared else {source.stem, None}
    tests, unused = paired_tests(folder, [file for file in files if owners[file] in wanted], lone_inputs=True)
    if not tests and len(others := set(owners.values()) - {None}) == 1:  # brute.cpp beside sol.cpp, sol_1.in
        return [], [f"the tests here are named for {others.pop()}"]
    return tests, unused


def _named_for(file: str, stems: set[str]) -> str | None:
    """The source whose name begins a part of the path, as in a_1.in, a1.in or tests/a/1.in."""
    parts = [part for part in file.lower().split("/") if not _TEST_FOLDERS.fullmatch(part)]
    for stem in sorted(stems, key=len, reverse=True):
        is_generic = stem.lower() in INPUT_WORDS or _TEST_FOLDERS.fullmatch(stem)
        end = "(?![0-9])" if stem[-1:].isdigit() else "(?![a-z])"
        if not is_generic and any(re.match(re.escape(stem.lower()) + end, part) for part in parts):
            return stem
    return None


def save_case(source: Path, test_input: bytes, answer: bytes | None) -> Path:
    """Writes STEM_N.in, and STEM_N.ans if there is an answer, under the first number that is free."""
    stems = (source.with_name(f"{source.stem}_{number}") for number in itertools.count(1))
    stem = next(each for each in stems if not any(source.parent.glob(f"{glob.escape(each.name)}.*")))
    with users_files():
        create(Path(f"{stem}.in"), test_input)
        if answer is not None:
            create(Path(f"{stem}.ans"), answer)
    return Path(f"{stem}.in")
