"""Loads a workspace's problem: problem.yaml, its case sets, its Python module and its solutions."""

import re
from collections.abc import Sequence
from pathlib import Path

from judge.core.case_sets import CaseSet
from judge.core.errors import UsageError, did_you_mean
from judge.core.problem import Expectation, Problem, Solution
from judge.core.program import Language, ModuleSource
from judge.core.text import natural_order
from judge.core.verdict import Verdict
from judge.core.yaml_reader import NUMBER, Node, check_format, load_yaml, setting, settings_file
from judge.problems.hiding import REGRESSIONS
from judge.problems.scoring_tree import dependency_order
from judge.problems.settings import RULE_KEYS, program_at, read_rules
from judge.problems.workspace.case_sets import read_case_set, set_name
from judge.programs.definitions import load_languages
from judge.programs.detection import language_of
from judge.programs.snapshot import is_noise, load_program, read_files, walk_files

_REJECTIONS = tuple(verdict for verdict in Verdict if verdict.is_rejection)


def _settings(folder: Path) -> Node:
    return load_yaml(settings_file(folder, "problem") or folder / "problem.yaml")


def read_title(folder: Path) -> str:
    return setting(_settings(folder).mapping(), "title", folder.name).text()


def load_workspace_problem(folder: Path, language_files: tuple[Path, ...] = ()) -> Problem:
    folder = folder.resolve()
    name, workspace = folder.name, folder.parents[1]
    references = workspace / "reference" / name
    root = _settings(folder)
    keys = root.mapping((*RULE_KEYS, "brute_force", "solutions"))
    check_format(keys)
    languages = load_languages(workspace / "languages.yaml", *language_files)
    rules = read_rules(keys, references, languages, _module_source(workspace, name))
    if "reference" in keys:
        reference = program_at(keys["reference"], references, languages)
    elif found := _named(references, "solution", languages):
        reference = load_program(found, languages, trusted=True)
    else:
        root.fail(
            f"there is no reference solution: write {references}/solution.py, or name one with `reference`"
        )
    brute = (
        _existing(keys["brute_force"], references)
        if "brute_force" in keys
        else _named(references, "brute", languages)
    )
    sets = _case_sets(folder, setting(keys, "sets"), languages)
    return Problem(
        name,
        setting(keys, "title", name).text(),
        str(folder),
        rules,
        languages,
        workspace=str(workspace),
        case_sets=sets,
        reference=reference,
        brute_force=Solution(brute.name, str(brute)) if brute else None,
        solutions=_solutions(references, setting(keys, "solutions"), [each.name for each in sets], languages),
    )


def _module_source(workspace: Path, name: str) -> ModuleSource | None:
    module = f"generators/{name}.py"
    if not (workspace / module).is_file():
        return None
    names = [f"generators/{file}" for file in walk_files(workspace / "generators", follow_links=True)]
    names += sorted(
        str(path.relative_to(workspace)) for path in (workspace / "reference" / name).glob("*.py")
    )
    try:
        return ModuleSource(str(workspace), module, tuple(read_files(workspace, names).items()))
    except UsageError as error:
        raise UsageError(f"{workspace / 'generators'}: {error}") from None


def _case_sets(folder: Path, order: Node, languages: tuple[Language, ...]) -> tuple[CaseSet, ...]:
    paths: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        name = set_name(path)
        if name and name.lower() != "problem" and not is_noise(path.name):
            if name in paths or name == REGRESSIONS:
                raise UsageError(f"{path}: the name '{name}' is already taken")
            paths[name] = path
    for node in order.several():
        if node.text() not in paths:
            node.fail(f"there is no case set '{node.text()}'{did_you_mean(node.text(), paths)}")
    rest = sorted(paths, key=lambda name: (name != "sample", natural_order(name)))
    names = list(dict.fromkeys([*order.texts(), *rest]))
    sets = {
        name: read_case_set(paths[name], names, folder.parents[1] / "generators", languages) for name in names
    }
    return tuple(
        sets[name] for name in dependency_order({name: sets[name].scoring for name in names}, str(folder))
    )


def _programs_in(folder: Path, languages: tuple[Language, ...]) -> list[Path]:
    entries = sorted(folder.iterdir()) if folder.is_dir() else []
    return [
        path
        for path in entries
        if not is_noise(path.name) and (path.is_dir() or language_of(path.name, b"", languages))
    ]


def _named(folder: Path, stem: str, languages: tuple[Language, ...]) -> Path | None:
    found = [path for path in _programs_in(folder, languages) if path.stem.lower() == stem]
    if len(found) > 1:
        raise UsageError(
            f"{folder}: {' and '.join(path.name for path in found)} are rivals; name one in problem.yaml"
        )
    return found[0] if found else None


def _existing(node: Node, folder: Path, name: str = "") -> Path:
    path = folder / (name or node.text())
    if not path.exists():
        node.fail(f"{path} does not exist{did_you_mean(name or node.text(), walk_files(folder))}")
    return path


def _solutions(
    references: Path, declared: Node, sets: Sequence[str], languages: tuple[Language, ...]
) -> tuple[Solution, ...]:
    solutions = {}
    for kind, verdicts in (("ports", (Verdict.AC,)), ("wrong", _REJECTIONS)):
        for path in _programs_in(references / kind, languages):
            solutions[f"{kind}/{path.name}"] = Solution(f"{kind}/{path.name}", str(path), verdicts)
    for name, node in declared.mapping().items():
        solutions[name] = _declared(name, node, _existing(node, references, name), sets)
    return tuple(solutions.values())


def _declared(name: str, node: Node, path: Path, sets: Sequence[str]) -> Solution:
    keys = {"verdict": node}
    if isinstance(node.value, dict):
        keys = node.mapping(("verdict", "mistake", "score", "sets"))
    if not keys.keys() - {"mistake"}:
        node.fail(f"`{name}` needs a `verdict`, a `score`, or verdicts for its `sets`")
    by_set = setting(keys, "sets").mapping(sets)
    expectations = [Expectation(each, permitted=_verdicts(given)) for each, given in by_set.items()]
    if "score" in keys:
        ends = re.split(r" *\.\. *", keys["score"].text(), maxsplit=1)
        scores = [float(end.replace("_", "")) for end in ends if NUMBER.fullmatch(end)]
        if len(scores) < len(ends) or scores[0] > scores[-1]:
            keys["score"].fail("`score` must be a number, or a range such as 30..60")
        expectations.insert(0, Expectation(score=(scores[0], scores[-1])))
    verdicts = _verdicts(keys["verdict"]) if "verdict" in keys else (Verdict.AC, *_REJECTIONS)
    return Solution(
        name, str(path), verdicts, setting(keys, "mistake").text(), expectations=tuple(expectations)
    )


def _verdicts(node: Node) -> tuple[Verdict, ...]:
    if not node.several():
        node.fail(f"`{node.key}` needs a verdict")
    return tuple(Verdict(each.choice((Verdict.AC, *_REJECTIONS))) for each in node.several())
