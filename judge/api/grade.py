"""Grading candidates."""

import dataclasses
from collections.abc import Sequence
from typing import Unpack

from judge.api.candidates import Candidates, paths_of, programs_of, sources_of
from judge.api.job import opened
from judge.api.problems import load_problem
from judge.core.errors import UsageError
from judge.core.options import Options, StrPath, as_list
from judge.core.results.grade import GradeResult


def earlier_result(path: StrPath | None) -> GradeResult | None:
    if path is None:
        return None
    from judge.reports.json_format import load_result

    if not isinstance(result := load_result(path), GradeResult):
        raise UsageError(f"{path}: only the result of grading can be compared with")
    return result


def compared(result: GradeResult, earlier: GradeResult | None) -> GradeResult:
    if earlier is None:
        return result
    from judge.grading.changes import changes_between

    return dataclasses.replace(result, changes=changes_between(earlier, result))


def grade(
    problem: StrPath,
    candidates: Candidates = (),
    *,
    commands: Sequence[str] = (),
    sets: Sequence[str] = (),
    fail_fast: bool = False,
    explain: bool = False,
    compare: StrPath | None = None,
    reference: StrPath | None = None,
    validator: StrPath | None = None,
    first: Sequence[str] = (),
    **options: Unpack[Options],
) -> GradeResult:
    """Grades source files, executables, folders and command lines. It writes no report.

    The tests named in `first` run before the others. If every candidate fails there, that ends it, unscored.
    """
    loaded = load_problem(problem, options, fail_fast, submitted=[*paths_of(candidates), *as_list(commands)])
    earlier = earlier_result(compare)
    if reference or validator:
        from judge.search.plan import with_programs

        loaded = with_programs(loaded, reference, validator)
    programs = programs_of(loaded, candidates, commands, options)
    if not programs:
        raise UsageError("there is nothing to grade: name a candidate, or pass --batch or --command")
    with opened(loaded, options, [*sources_of(programs), *filter(None, (reference, validator))]) as job:
        from judge.grading.candidates import grade_programs, still_failing
        from judge.grading.grader import precompile_peers

        prepared, explainer = job.prepared(sets), None
        if explain:
            from judge.search.explain import Explainer

            explainer = Explainer(job.executor, prepared)
        peers = precompile_peers(programs, is_repeated=options.get("workers") is not None)
        if first and (
            failing := still_failing(job.executor, prepared, programs, as_list(first), peers, explainer)
        ):
            return failing
        result = grade_programs(
            job.executor, prepared, programs, progress=job.progress, finish=explainer, peers=peers
        )
        return compared(result, earlier)
