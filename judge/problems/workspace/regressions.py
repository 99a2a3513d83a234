"""Counterexamples that were kept. They are plain .in and .ans pairs, named by their content.

A pair in a subfolder that is named after a case set joins that set. The others are a set of their own.
"""

from collections.abc import Sequence
from pathlib import Path

from judge.core import files, store
from judge.core.case_sets import CaseSet
from judge.core.errors import UsageError
from judge.core.problem import Problem, Test
from judge.core.scoring import Scoring
from judge.problems.folder import list_files
from judge.problems.hiding import REGRESSIONS, says_secret
from judge.problems.locate import is_read_only
from judge.problems.paired_tests import paired_tests


def regression_tests(problem: Problem) -> dict[str, list[Test]]:
    """By the set that they join."""
    folder = Path(problem.folder, REGRESSIONS)
    names = [f"{REGRESSIONS}/{name}" for name in list_files(folder)] if folder.is_dir() else []
    sets, by_set = [each.name for each in problem.case_sets], dict[str, list[Test]]()
    for test in paired_tests(folder.parent, names)[0]:
        _, first, *rest = test.name.split("/")
        by_set.setdefault(first if rest and first in sets else REGRESSIONS, []).append(test)
    return by_set


def regression_scoring(sets: Sequence[CaseSet]) -> Scoring:
    """A regression may have been cut from any test, so all are hidden if any set is."""
    hides = (says_secret(each.name) if each.scoring.hidden is None else each.scoring.hidden for each in sets)
    return Scoring(hidden=any(hides) or None)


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
