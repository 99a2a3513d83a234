"""Explains a graded failure with a shrunk counterexample."""

import dataclasses

from judge.errors import JudgeError, UsageError
from judge.generation.suite import Suite
from judge.model.program import Program
from judge.model.results.grade import SubmissionResult
from judge.stressing.investigation import investigate_job
from judge.stressing.plan import SHRINK_SECONDS, plan_for, with_known_solutions
from judge.stressing.search import Search
from judge.workers.executor import Executor


class Explainer:
    """Adds a shrunk counterexample to each rejected submission."""

    def __init__(self, executor: Executor, suite: Suite, with_witnesses: bool = True) -> None:
        if not suite.problem.reference:
            raise UsageError("--explain needs a problem with a reference solution")
        self._executor = executor
        plan = plan_for(suite.problem, 1)
        self._plan = with_known_solutions(plan, suite.problem) if with_witnesses else plan
        self._inputs = {test.name: test.input for test in suite.root.tests()}

    def __call__(self, program: Program, result: SubmissionResult) -> SubmissionResult:
        hidden = {name for each in result.sets if each.hidden for name in each.tests}
        failed = [
            test for test in result.tests if test.verdict is result.verdict and test.verdict.is_rejection
        ]
        if not failed:
            return result
        test = min(failed, key=lambda test: test.name in hidden)
        try:
            search = Search(self._executor, self._plan, [program], small_only=True)
            if test.name in hidden and self._plan.sources:  # What is cut from a hidden test may not be shown.
                search.run(None, 20 * self._plan.round_size)
            start, origin = (search.misses[0], "") if search.misses else (self._inputs[test.name], test.name)
            job = self._executor.submit(investigate_job, self._plan, program, start, SHRINK_SECONDS, origin)
            return dataclasses.replace(result, counterexample=job.result())
        except JudgeError as error:  # The verdict stands without its explanation.
            cause = str(error).partition("\n")[0]
            return dataclasses.replace(result, notes=(*result.notes, f"not explained: {cause}"))
