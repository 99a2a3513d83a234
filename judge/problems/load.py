"""From a name or a path to a problem, whatever its source."""

from pathlib import Path

from judge.errors import UsageError, describe_os_error
from judge.model.problem import Problem
from judge.problems import locate
from judge.problems.folder import load_folder
from judge.problems.package_files import entries, unpacked
from judge.problems.workspace.loader import load_workspace_problem


def load_problem(
    name: str | Path, workspace: str | Path | None = None, language_files: tuple[Path, ...] = ()
) -> Problem:
    path = locate.find_problem(name, workspace)
    try:
        if locate.is_in_workspace(path):
            return load_workspace_problem(path, language_files)
        if not path.is_dir():
            path = _zipped_folder(path)
        if not _is_package(path):
            return load_folder(path, language_files)
        from judge.problems.icpc.package import load_package

        return load_package(path, language_files)
    except (PermissionError, FileNotFoundError, NotADirectoryError) as error:
        raise UsageError(describe_os_error(error)) from None


def _is_package(folder: Path) -> bool:
    return any((folder / name).exists() for name in ("data/secret/", "data/sample/", "problem.yaml"))


def _zipped_folder(path: Path) -> Path:
    if path.suffix.lower() not in (".zip", ".kpp"):
        raise UsageError(f"{path}: a problem is an id, a folder of tests, or a package as a folder or zip")
    folder = unpacked(path)
    while not _is_package(folder) and len(inner := entries(folder)) == 1 and inner[0].is_dir():
        folder = inner[0]
    return folder
