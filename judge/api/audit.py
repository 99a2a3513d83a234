"""Auditing a problem's tests."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from judge.api.job import opened
from judge.api.problems import load_problem
from judge.core.errors import UsageError
from judge.core.options import Options, StrPath
from judge.core.results.audit import AuditInterrupted, AuditResult, Check
from judge.programs.snapshot import load_program


def audit(
    problem: StrPath,
    *,
    sets: Sequence[str] = (),
    seed: int = 1,
    seconds: float | None = None,
    keep: bool = False,
    mutate: StrPath | bool = True,
    reference: StrPath | None = None,
    **options: Unpack[Options],
) -> AuditResult:
    """Measures how strong the tests are. `mutate` names the Python solution to mutate, or turns that off."""
    from judge.problems.workspace.regressions import require_writable
    from judge.search.audit.package_audit import audit_package
    from judge.search.audit.problem_audit import ProblemAudit, format_checks
    from judge.search.plan import with_programs

    loaded = load_problem(problem, options)
    if reference and loaded.case_sets:
        raise UsageError(f"--reference: {problem} makes its tests with its own; change that in problem.yaml")
    loaded = with_programs(loaded, reference, None)
    if not (loaded.reference or loaded.rules.schema.source or loaded.has_labelled_submissions):
        raise UsageError(f"{problem}: there is nothing to audit these tests by; pass --read or --reference")
    if keep:
        require_writable(loaded, "--keep")
    target = mutate if isinstance(mutate, bool) else load_program(mutate, loaded.languages)
    finished: list[Check] = []
    try:
        with opened(loaded, options) as job:
            prepared = job.prepared(sets, tolerant=True)
            if not loaded.has_labelled_submissions:
                examination = ProblemAudit(job.executor, prepared, finished, job.progress)
                return examination.run(seed, seconds, keep, target)
            result = audit_package(job.executor, prepared, job.progress)
            more = format_checks(job.executor, prepared) if loaded.rules.schema.source else []
            return replace(result, checks=(*result.checks, *more))
    except KeyboardInterrupt:
        raise AuditInterrupted(AuditResult(loaded.id, tuple(finished), title=loaded.title)) from None
