"""Counterexamples that were kept. They are plain .in and .ans pairs, named by their content."""

from pathlib import Path

from judge.core import files, store
from judge.core.errors import UsageError
from judge.core.problem import Problem, Test
from judge.problems.folder import list_files, paired_tests
from judge.problems.locate import is_read_only
from judge.problems.workspace.loader import REGRESSIONS


def regression_tests(problem: Problem) -> list[Test]:
    folder = Path(problem.folder, REGRESSIONS)
    names = [f"{REGRESSIONS}/{name}" for name in list_files(folder)] if folder.is_dir() else []
    return paired_tests(folder.parent, names)[0]


def require_writable(problem: Problem, wish: str) -> None:
    if not problem.workspace:
        raise UsageError(f"{wish} needs a problem in a workspace")
    if is_read_only(problem.workspace):
        raise UsageError(
            f"{wish} would change the bundled '{problem.id}', which is read-only; "
            f"copy it into your workspace with `judge new {problem.id} --from {problem.id}`"
        )


def keep_regression(problem: Problem, input_text: str, answer: str) -> str:
    data = input_text.encode()
    path = Path(problem.folder, REGRESSIONS, store.digest(data)[:10] + ".in")
    files.write(path.with_suffix(".ans"), answer.encode())
    files.write(path, data)
    return str(path)
