"""From a name and options to a problem."""

import dataclasses
from pathlib import Path

from judge.api.overrides import overridden
from judge.errors import (
    UsageError,
    describe_os_error,
)
from judge.model.problem import Problem
from judge.options import Options, StrPath, check_options
from judge.problems import locate
from judge.problems.folder import load_folder
from judge.problems.workspace.loader import load_workspace_problem


def language_files(options: Options) -> tuple[Path, ...]:
    """The user's workspace's languages.yaml, or else the current folder's; then the one that was named."""
    named = options.get("languages")
    if named and not Path(named).is_file():
        raise UsageError(f"{named}: no such file")
    home = locate.own_workspace(options.get("workspace")) or Path.cwd()
    return (home / "languages.yaml", *([Path(named)] if named else []))


def load_problem(name: StrPath, options: Options, fail_fast: bool = False) -> Problem:
    check_options(options)
    problem = overridden(_load(name, options), options)
    return dataclasses.replace(problem, rules=dataclasses.replace(problem.rules, fail_fast=fail_fast))


def _load(name: StrPath, options: Options) -> Problem:
    path = locate.find_problem(name, options.get("workspace"))
    files = language_files(options)
    try:
        if locate.is_in_workspace(path):
            return load_workspace_problem(path, files)
        from judge.problems.icpc.files import is_package, unpacked

        if not path.is_dir():
            if path.suffix.lower() not in (".zip", ".kpp"):
                raise UsageError(
                    f"{path}: a problem is an id, a folder of tests, or a package as a folder or zip"
                )
            path = unpacked(path)
        if not is_package(path):
            return load_folder(path, files)
        from judge.problems.icpc.package import load_package

        return load_package(path, files)
    except (PermissionError, FileNotFoundError, NotADirectoryError) as error:
        raise UsageError(describe_os_error(error)) from None
