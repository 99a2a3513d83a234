"""Auditing a problem's tests."""

from collections.abc import Sequence
from typing import Unpack

from judge.api.job import opened
from judge.api.problems import load_problem
from judge.errors import UsageError
from judge.languages.snapshot import load_program
from judge.model.results.audit import AuditResult
from judge.options import Options, StrPath


def audit(
    problem: StrPath,
    *,
    sets: Sequence[str] = (),
    seed: int = 1,
    seconds: float | None = None,
    keep: bool = False,
    mutate: StrPath | bool = True,
    **options: Unpack[Options],
) -> AuditResult:
    """Measures how strong the tests are. `mutate` names the Python solution to mutate, or turns that off."""
    from judge.auditing.package_audit import audit_package
    from judge.auditing.problem_audit import audit_problem
    from judge.problems.workspace.regressions import require_writable

    loaded = load_problem(problem, options)
    if not (loaded.workspace or loaded.has_labelled_submissions):
        raise UsageError(f"{problem}: a plain folder of tests has no solutions or generators to audit it by")
    if keep:
        require_writable(loaded, "--keep")
    target = mutate if isinstance(mutate, bool) else load_program(mutate, loaded.languages)
    with opened(loaded, options) as job:
        suite = job.suite(sets, tolerant=True)
        if loaded.has_labelled_submissions:
            return audit_package(job.executor, suite, job.progress)
        return audit_problem(job.executor, suite, seed, seconds, keep, target, job.progress)
