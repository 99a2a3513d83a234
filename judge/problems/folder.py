"""A plain folder of NAME.in with NAME.ans or NAME.out, with an optional judge.yaml."""

import os
from pathlib import Path

from judge.errors import UsageError
from judge.languages.definitions import load_languages
from judge.languages.snapshot import walk_files
from judge.model.problem import File, Problem, Test
from judge.model.program import ModuleSource
from judge.model.scoring import ScoringMode
from judge.problems.scoring_tree import dependency_order, scoring_tree
from judge.problems.settings import RULE_KEYS, SCORING_KEYS, read_rules, read_scoring
from judge.text import natural_order
from judge.yaml_reader import check_format, load_yaml, setting

TOP_SET = "tests"
"""The set of the tests that are in no subfolder."""


def find_pairs(folder: Path, prefix: str = "") -> list[Test]:
    found: dict[str, dict[str, str]] = {}
    for file in walk_files(folder, follow_links=True):
        stem, suffix = os.path.splitext(file)
        found.setdefault(stem, {})[suffix.lower()] = file
    root, tests = os.path.abspath(folder), []
    for stem in sorted(found, key=natural_order):
        files = found[stem]
        answer = files.get(".ans") or files.get(".out")
        if ".in" in files and answer:
            tests.append(Test(prefix + stem, File(f"{root}/{files['.in']}"), File(f"{root}/{answer}")))
        elif ".in" in files:
            raise UsageError(f"{folder / files['.in']}: there is no {Path(stem).name}.ans or .out beside it")
        elif ".ans" in files:
            raise UsageError(f"{folder / files['.ans']}: there is no {Path(stem).name}.in beside it")
    return tests


def lone_module(path: Path) -> ModuleSource:
    if not path.is_file():
        raise UsageError(f"{path}: no such file")
    return ModuleSource(str(path.resolve().parent), path.name, ((path.name, path.read_bytes()),))


def load_folder(folder: Path, language_files: tuple[Path, ...] = ()) -> Problem:
    by_set: dict[str, list[Test]] = {}
    for test in find_pairs(folder):
        by_set.setdefault(test.name.partition("/")[0] if "/" in test.name else TOP_SET, []).append(test)
    if not by_set:
        raise UsageError(
            f"{folder}: it holds no NAME.in with NAME.ans or NAME.out, and is not a problem package"
        )
    settings = folder / "judge.yaml"
    keys = load_yaml(settings).mapping((*RULE_KEYS, "sets")) if settings.is_file() else {}
    check_format(keys)
    languages = load_languages(*language_files)
    code = lone_module(folder / "problem.py") if (folder / "problem.py").is_file() else None
    given = setting(keys, "sets").mapping(by_set)
    scorings = {
        name: read_scoring(setting(given, name).mapping(SCORING_KEYS), list(by_set), ScoringMode.FILE)
        for name in sorted(by_set, key=lambda name: not name.startswith("sample"))
    }
    order = dependency_order(scorings, str(settings))
    tree = scoring_tree([(name, scorings[name], by_set[name]) for name in order])
    name = folder.resolve().name
    title = setting(keys, "title", name).text()
    rules = read_rules(keys, folder, languages, code if "checker" in keys else None)
    return Problem(name, title, str(folder.resolve()), rules, languages, ready=tree)
