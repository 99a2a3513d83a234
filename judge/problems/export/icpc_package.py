"""Writes a workspace's problem as an ICPC package."""

import math
import os
import re
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

from judge.checking.numbers import with_wording
from judge.core import files
from judge.core.effects import NO_EFFECTS
from judge.core.errors import UsageError
from judge.core.problem import Problem
from judge.core.text import MIB
from judge.problems.export import validators
from judge.problems.export.groups import as_yaml, data_files, has_points
from judge.problems.export.statement import statement_files
from judge.problems.export.submissions import Graded, submission_files
from judge.problems.icpc.package import EXTRAS_FILE


class PackageFormat(StrEnum):
    LEGACY = "legacy"
    """The one that most judges read."""
    MODERN = "2025-09"
    DRAFT = "2023-07-draft"
    """The draft of 2025-09, which is as far as problemtools reads. Its checker lies one folder deeper."""


_CHECKER_FOLDERS = {
    PackageFormat.LEGACY: "output_validators/check",
    PackageFormat.MODERN: "output_validator",
    PackageFormat.DRAFT: "output_validator/check",
}


def check_exportable(problem: Problem, out: Path) -> None:
    if problem.tests or not problem.reference:
        raise UsageError("only a problem with case sets and a reference, in a workspace, can be exported")
    if problem.rules.function or problem.rules.drivers:
        raise UsageError("a package cannot express a problem of functions, or one with a driver")
    if problem.rules.input_file or problem.rules.output_file:
        raise UsageError("a package cannot express named input and output files")
    if out.exists() and not (out.is_dir() and not any(out.iterdir())):
        raise UsageError(f"{out} already exists; export to a new or empty folder")


def export_package(
    problem: Problem, out: Path, version: PackageFormat, has_reader: bool, graded: Graded, notes: list[str]
) -> None:
    """Writes a folder, or a zip if `out` ends in .zip or .kpp. What the package lacks is added to `notes`."""
    for test in problem.tests:
        if test.args or test.files or test.effects != NO_EFFECTS:
            raise UsageError(f"{test.name}: a test's arguments, files and exit code cannot be exported")
    is_zip = out.suffix.lower() in (".zip", ".kpp")
    name = out.stem if is_zip else out.resolve().name
    if not re.fullmatch("[a-z0-9]+", name):
        notes.append(
            "the format allows only a-z and 0-9 in a package's name, "
            f"so verifyproblem will object to '{name}'"
        )
    out.resolve().parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".export-", dir=out.resolve().parent) as draft:
        for file, content in _files(problem, version, has_reader, graded, notes):
            path = Path(draft, name, file)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            path.chmod(0o755 if path.name in ("build", "run") else 0o644)
        made = shutil.make_archive(f"{draft}/package", "zip", draft, name) if is_zip else f"{draft}/{name}"
        files.move(Path(made), out.resolve())


def _files(
    problem: Problem, version: PackageFormat, has_reader: bool, graded: Graded, notes: list[str]
) -> Iterator[tuple[str, bytes]]:
    rules, is_legacy = with_wording(problem.rules, problem.tests), version is PackageFormat.LEGACY
    trees = {
        "problem_statement" if is_legacy else "statement": statement_files(problem, notes),
        "input_validators/validate": validators.input_validator(rules, has_reader),
        _CHECKER_FOLDERS[version]: validators.output_validator(rules),
    }
    if version is PackageFormat.MODERN:
        trees = {folder: validators.without_folders(tree) for folder, tree in trees.items()}
    yield from ((f"{folder}/{file}", data) for folder, tree in trees.items() for file, data in tree.items())
    yield from _settings(problem, version)
    yield from data_files(problem, is_legacy, notes)
    yield from submission_files(problem, graded, is_legacy, notes)


def _settings(problem: Problem, version: PackageFormat) -> Iterator[tuple[str, bytes]]:
    rules, seconds = problem.rules, problem.rules.limits.time_seconds
    largest = max(os.path.getsize(test.answer.path) for test in problem.tests)
    names = {
        "name": problem.title,
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"casejudge:{problem.id}:{problem.title}")),
    }
    limits = {
        "memory": rules.limits.memory_bytes // MIB,
        "output": math.ceil(max(rules.limits.output_bytes, 2 * largest) / MIB),
    }
    settings: dict[str, object]
    if version is PackageFormat.LEGACY:
        settings = {
            **names,
            "type": "scoring" if has_points(problem) else None,
            "grading": {"show_test_data_groups": True} if has_points(problem) else None,
            "validation": "custom interactive" if rules.checker.interactive else "custom",
            "limits": {"time_multiplier": 2, **limits},
            "validator_flags": " ".join(validators.checker_flags(rules)) or None,
        }
        yield ".timelimit", f"{seconds:g}\n".encode()
    else:
        kind = "scoring" if has_points(problem) else "pass-fail"
        # A stated limit must be a multiple of the resolution.
        time = {"time_limit": seconds} | ({"time_resolution": seconds} if seconds % 1 else {})
        settings = {
            "problem_format_version": version.value,
            **names,
            "type": [kind, "interactive"] if rules.checker.interactive else kind,
            "limits": {**time, **limits},
        }
    yield "problem.yaml", as_yaml(settings)
    yield (
        EXTRAS_FILE,
        as_yaml({"format": 1, "header": rules.header, "time_factors": rules.limits.time_factors}),
    )
