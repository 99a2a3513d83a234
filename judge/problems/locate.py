"""Where problems are: the given workspace, the nearest enclosing one, then the bundled one."""

import os
from pathlib import Path

import judge
from judge.core.errors import UsageError, did_you_mean
from judge.core.yaml_reader import settings_file


def bundled_workspace() -> Path:
    package = Path(judge.__file__).resolve().parent
    return package / "_bundled" if (package / "_bundled").is_dir() else package.parent


def is_read_only(workspace: str | Path) -> bool:
    return Path(workspace).name == "_bundled"


def _has_settings(folder: Path) -> bool:
    return os.access(folder, os.R_OK) and settings_file(folder, "problem") is not None


def problem_ids(workspace: Path) -> list[str]:
    return sorted(folder.name for folder in workspace.glob("cases/*/") if _has_settings(folder))


def own_workspace(given: str | Path | None) -> Path | None:
    if given is not None:
        if not Path(given).is_dir():
            raise UsageError(f"{given}: the workspace is not a folder")
        return Path(given).resolve()
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if problem_ids(folder)), None)


def workspaces(given: str | Path | None) -> list[Path]:
    found = (own_workspace(given), own_workspace(None), bundled_workspace())
    return list(dict.fromkeys(folder for folder in found if folder))


def problem_folders(given: str | Path | None) -> dict[str, Path]:
    folders: dict[str, Path] = {}
    for workspace in workspaces(given):
        for name in problem_ids(workspace):
            folders.setdefault(name, workspace / "cases" / name)
    return folders


def find_problem(name: str | Path, given: str | Path | None) -> Path:
    """An id wins over a folder of the same name; write ./name for the folder."""
    folders = problem_folders(given)
    if isinstance(name, str) and name in folders:
        return folders[name]
    if (inner := problem_ids(Path(name))) and not any(Path(name).glob("*.in")):
        if len(inner) > 1:
            raise UsageError(
                f"{name} is a workspace; name one of its problems, such as {name}/cases/{inner[0]}"
            )
        return Path(name, "cases", inner[0])
    if Path(name).exists():
        return Path(name)
    if "/" in str(name):
        raise UsageError(f"{name}: no such folder or package")
    raise UsageError(f"unknown problem '{name}'{did_you_mean(str(name), folders)}")


def is_in_workspace(folder: Path) -> bool:
    """Whether a folder with a problem.yaml is ours, rather than a package."""
    return (
        folder.resolve().parent.name == "cases" and not (folder / "data").is_dir() and _has_settings(folder)
    )


def reports_folder(given: str | Path | None) -> Path:
    workspace = own_workspace(given)
    return (workspace if workspace and not is_read_only(workspace) else Path.cwd()) / "reports"
