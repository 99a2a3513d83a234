"""Grading a class."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from judge.api.candidates import Candidates, forced_language, paths_of
from judge.api.grade import compared, earlier_result
from judge.api.job import opened
from judge.api.problems import load_problem
from judge.errors import UsageError
from judge.model.results.grade import GradeResult
from judge.model.results.kinds import ResultKind
from judge.model.sandbox import SandboxMode
from judge.options import Options, StrPath, as_list


def grade_batch(
    problem: StrPath,
    batch: StrPath,
    *,
    candidates: Candidates = (),
    roster: StrPath | None = None,
    resume: bool = False,
    dry_run: bool = False,
    sets: Sequence[str] = (),
    fail_fast: bool = False,
    explain: bool = False,
    compare: StrPath | None = None,
    **options: Unpack[Options],
) -> GradeResult:
    """Grades a folder or zip of students' work, one row for each. Confinement is required by default."""
    from judge.classroom import batch as batches
    from judge.stressing.explain import Explainer

    loaded, earlier = load_problem(problem, options, fail_fast), earlier_result(compare)
    forced, entry = forced_language(loaded, options), as_list(options.get("entry"))
    extra = [Path(each) for each in paths_of(candidates)]
    for path in extra:
        if not path.exists():
            raise UsageError(f"{path}: no such file or folder")
    found = batches.open_batch(
        Path(batch), extra, Path(roster) if roster else None, loaded.languages, forced, entry
    )
    if dry_run:
        rows = tuple(batches.unrun_row(found.take_in(each)) for each in found.hand_ins)
        return GradeResult(
            loaded.id,
            rows,
            ResultKind.DRY_RUN,
            loaded.title,
            warnings=(f"layout: {found.layout}", *found.warnings),
        )
    with opened(loaded, options, [batch], sandbox=SandboxMode.REQUIRED) as job:
        suite = job.suite(sets)
        explainer = Explainer(job.executor, suite) if explain else None
        return compared(
            batches.grade_batch(job.executor, suite, found, fail_fast, resume, explainer, job.progress),
            earlier,
        )
