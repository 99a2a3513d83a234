"""The stress test as a whole."""

import dataclasses
import time

from judge.errors import ProblemError
from judge.grading.jobs import sandbox_job
from judge.model.problem import File, Problem
from judge.model.program import Program
from judge.model.progress import OnProgress, Progress
from judge.model.results.counterexample import Counterexample, DiagnosisKind
from judge.model.results.stress import StressResult
from judge.model.verdict import Verdict
from judge.stressing.investigation import investigate_job
from judge.stressing.plan import Plan, with_known_solutions
from judge.stressing.rounds import build_job, quick_start_job
from judge.stressing.search import Search
from judge.workers.executor import Executor


def stress(
    executor: Executor,
    problem: Problem,
    plan: Plan,
    candidate: Program,
    seconds: float | None,
    most_cases: int | None,
    from_file: str | None,
    shrink_seconds: float,
    progress: OnProgress,
) -> StressResult:
    started = time.monotonic()
    sandbox = executor.submit(sandbox_job).result()
    if from_file is None:
        plan, candidate = _built_for_many_runs(executor, plan, candidate)
    search = Search(executor, plan, [candidate], progress)
    found, interrupted, warnings = None, False, list(problem.warnings)
    try:
        failure, log = executor.submit(build_job, plan, candidate).result()
        if failure:
            found = Counterexample(
                Verdict.CE, "", "", "", stderr=log or failure, shrink_stopped="it does not compile"
            )
        else:
            if from_file is None:
                search.run(seconds, most_cases)
            if start := File(from_file) if from_file else search.misses.get(0):
                progress(Progress("shrinking", 0, None, "case"))
                plan = with_known_solutions(plan, problem)
                found = executor.submit(
                    investigate_job, plan, candidate, start, shrink_seconds, from_file or ""
                ).result()
    except KeyboardInterrupt:
        interrupted = True
        if miss := search.misses.get(0):
            expected = "".join(failure.expected + "\n" for failure in miss.result.failures[:1])
            found = Counterexample(
                miss.result.verdict,
                miss.input,
                expected,
                miss.got,
                miss.result.failures[:50],
                shrink_stopped="interrupted",
            )
    if plan.is_bare and search.inputs >= 16 and len(search.distinct_inputs) <= 2:
        warnings.append(
            "the generator ignores its seed, or nearly: "
            f"{search.inputs} seeds gave {len(search.distinct_inputs)} distinct inputs"
        )
    if found and any(each.kind is DiagnosisKind.REFERENCE_SUSPECT for each in found.diagnoses):
        raise ProblemError(
            f"{plan.reference.path}: the reference is suspect. The candidate and the brute force agree "
            f"with each other against it on this input:\n{found.input}"
        )
    return StressResult(
        problem.id,
        plan.seed,
        cases_tried=search.cases or int(from_file is not None),
        seconds=round(time.monotonic() - started, 3),
        counterexample=found,
        title=problem.title,
        candidate=candidate.name,
        inputs_tried=search.inputs,
        sandbox=sandbox,
        warnings=tuple(warnings),
        interrupted=interrupted,
    )


def _built_for_many_runs(executor: Executor, plan: Plan, candidate: Program) -> tuple[Plan, Program]:
    """A C++ program can spend longer loading its libraries than solving a small input."""
    programs = {candidate, plan.reference, *(entry.program for _, entry in plan.sources if entry.program)}
    jobs = {program: executor.submit(quick_start_job, program) for program in programs}
    sources = tuple(
        (file, dataclasses.replace(entry, program=entry.program and jobs[entry.program].result()))
        for file, entry in plan.sources
    )
    plan = dataclasses.replace(plan, reference=jobs[plan.reference].result(), sources=sources)
    return plan, jobs[candidate].result()
