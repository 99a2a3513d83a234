"""Checking ports."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from judge.api.candidates import Candidates, paths_of, programs_of, sources_of
from judge.api.job import opened
from judge.api.stress import generator_entry, patience_for, private_paths, problem_or_none, seed_or_new
from judge.core.errors import UsageError
from judge.core.options import Options, StrPath
from judge.core.results.grade import GradeResult


def check_ports(
    problem: StrPath | None,
    ports: Candidates = (),
    *,
    commands: Sequence[str] = (),
    seed: int | None = None,
    seconds: float = 5.0,
    sets: Sequence[str] = (),
    fail_fast: bool = False,
    reference: StrPath | None = None,
    generator: StrPath | None = None,
    validator: StrPath | None = None,
    **options: Unpack[Options],
) -> GradeResult:
    """Checks ports, by default the problem's own, on every case set and then on fresh random cases.

    `problem` may be None, given a `reference` and either `read` or a `generator`.
    """
    from judge.grading.candidates import runnable
    from judge.problems.solutions import accepted_programs
    from judge.search import ports as porting
    from judge.search.fresh import with_fresh_tests
    from judge.search.plan import with_programs
    from judge.search.planning import plan_for

    if problem is None and not (reference and (generator or options.get("read"))):
        raise UsageError("name a problem, or else --reference and one of --read and --generator")
    stated = problem_or_none(problem, options, "Ports", [*paths_of(ports), *commands], fail_fast)
    loaded = with_programs(stated, reference, validator)
    entry = generator_entry(generator, loaded.languages)
    programs = programs_of(loaded, ports, commands, options)
    # The problem's own reference makes its tests, whichever one the ports are compared with.
    tested = replace(loaded, reference=stated.reference) if stated.case_sets else loaded
    with opened(tested, options, [*sources_of(programs), *private_paths(loaded, entry)]) as job:
        prepared = job.prepared(sets, tolerant=True) if problem is not None else None
        if prepared:
            loaded = replace(prepared, reference=loaded.reference)
        left_out: tuple[str, ...] = ()
        if not programs:
            known = accepted_programs(stated)[1 if stated.reference else 0 :]
            known = [replace(each, name=each.name.removeprefix("ports/")) for each in known]
            programs, left_out = runnable(job.executor, known)
        if not programs:
            advice = f", or put them in reference/{loaded.id}/ports/" if loaded.workspace else ""
            raise UsageError("\n".join([f"there are no ports to check: name some{advice}", *left_out]))
        plan = None
        if loaded.reference:
            plan = plan_for(job.executor, loaded, entry)
            plan = replace(plan, seed=seed_or_new(seed), patience=patience_for(reference, entry))
        if prepared is None:
            assert plan
            prepared = with_fresh_tests(job.executor, replace(loaded, rules=plan.rules), plan)
        prepared = replace(prepared, warnings=prepared.warnings + left_out)
        return porting.check_ports(job.executor, prepared, plan, programs, seconds, job.progress)
