"""Writes a workspace's problem as a legacy-format package, the one that most judges read."""

import math
import os
import re
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from pathlib import Path

import yaml

from judge.checking.numbers import with_wording
from judge.core import files
from judge.core.errors import UsageError
from judge.core.problem import Group, Problem, Solution
from judge.core.rules import CheckerProtocol
from judge.core.text import MIB, decode_typed
from judge.core.verdict import Verdict
from judge.problems.export import validators
from judge.problems.export.statement import to_latex
from judge.problems.icpc.package import EXTRAS_FILE
from judge.programs.snapshot import load_program

_FOLDERS = {
    Verdict.AC: "accepted",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",
}
_PORTABLE = ("c", "cpp", "python")


def check_exportable(problem: Problem, out: Path) -> None:
    if problem.tests or not problem.reference:
        raise UsageError("only a problem with case sets and a reference, in a workspace, can be exported")
    if problem.rules.input_file or problem.rules.output_file:
        raise UsageError("a package cannot express named input and output files")
    if out.exists() and not (out.is_dir() and not any(out.iterdir())):
        raise UsageError(f"{out} already exists; export to a new or empty folder")


def export_package(problem: Problem, out: Path, has_reader: bool, all_solutions: bool) -> tuple[str, ...]:
    """Writes a folder, or a zip if `out` ends in .zip or .kpp. Returns notes on what the package lacks."""
    notes: list[str] = []
    is_zip = out.suffix.lower() in (".zip", ".kpp")
    name = out.stem if is_zip else out.resolve().name
    if not re.fullmatch("[a-z0-9]+", name):
        notes.append(
            "the format allows only a-z and 0-9 in a package's name, "
            f"so verifyproblem will object to '{name}'"
        )
    out.resolve().parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".export-", dir=out.resolve().parent) as draft:
        for file, content in _files(problem, has_reader, all_solutions, notes):
            path = Path(draft, name, file)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            path.chmod(0o755 if path.name in ("build", "run") else 0o644)
        made = shutil.make_archive(f"{draft}/package", "zip", draft, name) if is_zip else f"{draft}/{name}"
        files.move(Path(made), out.resolve())
    return tuple(notes)


def _files(
    problem: Problem, has_reader: bool, all_solutions: bool, notes: list[str]
) -> Iterator[tuple[str, bytes]]:
    rules = with_wording(problem.rules, problem.tests)
    yield from _settings(problem)
    source = Path(problem.folder, "statement.md")
    markdown = (
        decode_typed(source.read_bytes()) if source.is_file() else "The statement is yet to be written.\n"
    )
    yield "problem_statement/problem.en.tex", to_latex(problem.title, markdown).encode()
    for number, group in enumerate(problem.tests.members):
        assert isinstance(group, Group)
        folder = (
            "sample"
            if group.name == "sample" and not group.hidden
            else f"secret/{number:02}-{_plain(group.name)}"
        )
        for index, test in enumerate(group, 1):
            stem = f"data/{folder}/{index:0{len(str(len(group.members)))}}"
            yield f"{stem}.in", Path(test.input.path).read_bytes()
            yield f"{stem}.ans", Path(test.answer.path).read_bytes()
    for file, content in validators.input_validator(rules, has_reader).items():
        yield f"input_validators/validate/{file}", content
    for file, content in validators.output_validator(rules).items():
        yield f"output_validators/check/{file}", content
    yield from _submissions(problem, all_solutions, notes)
    notes.append("the package is pass-fail: the points of the case sets are not carried over")


def _settings(problem: Problem) -> Iterator[tuple[str, bytes]]:
    rules = problem.rules
    largest = max(os.path.getsize(test.answer.path) for test in problem.tests)
    settings: dict[str, object] = {
        "name": problem.title,
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"casejudge:{problem.id}:{problem.title}")),
        "validation": "custom interactive" if rules.checker.interactive else "custom",
        "limits": {
            "time_multiplier": 2,
            "memory": rules.limits.memory_bytes // MIB,
            "output": math.ceil(max(rules.limits.output_bytes, 2 * largest) / MIB),
        },
    }
    if rules.checker.args and rules.checker.protocol == CheckerProtocol.ICPC:
        settings["validator_flags"] = " ".join(rules.checker.args)
    extras: dict[str, object] = {
        "format": 1,
        "header": rules.header,
        "time_factors": rules.limits.time_factors,
    }
    for name, keys in (("problem.yaml", settings), (EXTRAS_FILE, extras)):
        given = {key: value for key, value in keys.items() if value is not None}
        yield name, yaml.safe_dump(given, allow_unicode=True, sort_keys=False).encode()
    yield ".timelimit", f"{rules.limits.time_seconds:g}\n".encode()


def _submissions(problem: Problem, all_solutions: bool, notes: list[str]) -> Iterator[tuple[str, bytes]]:
    assert problem.reference
    left_out, taken = [], set()
    for index, solution in enumerate([Solution("", problem.reference.path), *problem.solutions]):
        program = load_program(solution.path, problem.languages, trusted=True)
        folders = {_FOLDERS.get(verdict, "wrong_answer") for verdict in solution.verdicts}
        if (
            len(folders) > 1
            or Verdict.CE in solution.verdicts
            or (index and not all_solutions and program.language.id not in _PORTABLE)
        ):
            left_out.append(solution.name)
            continue
        name = f"submissions/{folders.pop()}/{_plain(Path(solution.path).stem)}"
        name = f"{name}_{index}" if name in taken else name
        taken.add(name)
        for file, content in program.files:
            is_plain = len(program.files) == 1 and not program.entry_class
            yield name + Path(file).suffix if is_plain else f"{name}/{file}", content
    if left_out:
        notes.append(
            f"left out {', '.join(left_out)}: "
            "each needs one declared verdict, and C, C++ or Python unless --all-solutions"
        )


def _plain(name: str) -> str:
    return re.sub("[^A-Za-z0-9_]+", "_", name).strip("_") or "unnamed"
