"""From a name or a path to a problem, whatever its source. Each loader is imported only when it is needed."""

from pathlib import Path

from judge.core.errors import UsageError, describe_os_error
from judge.core.files import note_inputs
from judge.core.problem import Problem
from judge.problems import locate
from judge.problems.package_files import unpacked
from judge.programs.snapshot import is_noise


def load_problem(
    name: str | Path,
    workspace: str | Path | None = None,
    language_files: tuple[Path, ...] = (),
    lone_inputs: bool = False,
) -> Problem:
    """`lone_inputs` takes a folder's inputs that have no answer as tests too."""
    path = locate.find_problem(name, workspace)
    note_inputs([path if path.is_file() else path / "problem.xml"])
    try:
        if path.suffix.lower() in (".zip", ".kpp") and path.is_file():
            return _load(_innermost(unpacked(path)), language_files, lone_inputs, packed=path)
        return _load(path, language_files, lone_inputs)
    except (PermissionError, FileNotFoundError, NotADirectoryError) as error:
        raise UsageError(describe_os_error(error)) from None


def _load(
    path: Path, language_files: tuple[Path, ...], lone_inputs: bool, packed: Path | None = None
) -> Problem:
    if path.suffix.lower() in (".json", ".prob") and path.is_file():
        from judge.problems.companion import load_companion

        return load_companion(path, language_files, lone_inputs)
    if not path.is_dir():
        from judge.problems.statements.finding import is_statement
        from judge.problems.statements.whole_problem import load_statement

        if is_statement(path):
            return load_statement(path, language_files, lone_inputs)
        raise UsageError(
            f"{path}: a problem is an id, a folder of tests, a package, a zip of either, a statement, "
            "or JSON from Competitive Companion or CPH"
        )
    if locate.is_in_workspace(path):
        from judge.problems.workspace.loader import load_workspace_problem

        return load_workspace_problem(path, language_files)
    if _is_icpc_package(path):
        from judge.problems.icpc.package import load_package

        return load_package(path, language_files)
    if (path / "problem.xml").is_file():
        from judge.problems.polygon.package import load_polygon

        return load_polygon(path, language_files)
    from judge.problems.folder import load_folder

    if len(saved := list(path.glob(".cph/.*.prob"))) == 1 and not any(path.rglob("*.in")):
        return _load(saved[0], language_files, lone_inputs)
    return load_folder(path, language_files, lone_inputs, packed)


def _is_icpc_package(folder: Path) -> bool:
    has_data = any((folder / "data" / name).is_dir() for name in ("secret", "sample"))
    return has_data or (folder / "problem.yaml").is_file()


def _innermost(folder: Path) -> Path:
    """A zip often wraps its content in folders."""
    inner = [path for path in folder.glob("*") if not is_noise(path.name)]
    is_wrapper = len(inner) == 1 and inner[0].is_dir() and not _is_icpc_package(folder)
    return _innermost(inner[0]) if is_wrapper else folder
