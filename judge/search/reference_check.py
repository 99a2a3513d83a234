"""Notices a reference that prints nothing or ignores its input. Agreeing with it would prove nothing."""

import os
from collections.abc import Sequence
from dataclasses import replace

from judge.core.errors import ProblemError
from judge.core.input import Input
from judge.core.problem import Test
from judge.core.spool import Spool
from judge.core.text import count, decode, one_line
from judge.programs.problem_programs import ProblemObserver
from judge.sandbox.runner import Runner
from judge.search.answers import Answers
from judge.search.corpus import Corpus
from judge.search.loop import Objective, SearchLoop
from judge.search.plan import Plan
from judge.search.totals import SearchTotals
from judge.workers.executor import Executor

_SECONDS, _CASES, _MOST_TESTS = 5.0, 2000, 200


class _TwoAnswers(Objective):
    def is_met(self, staying: Sequence[int], corpus: Corpus) -> bool:
        return len(corpus.totals.answers) > 1


def check_reference(executor: Executor, plan: Plan, totals: SearchTotals, tests: Sequence[Test]) -> list[str]:
    """Raises ProblemError for such a reference. One that reads, yet always says the same, gets a warning."""
    checker, reference = plan.rules.checker, plan.reference
    if not reference or checker.program or checker.function or len(totals.answers) > 1:
        return []
    if not totals.answers:
        totals = SearchLoop(executor, plan, [], objective=_TwoAnswers(), small_only=True).run(1, 24).totals
    if len(totals.answers) != 1:
        return []
    ((answer, given),) = totals.answers.items()
    reads_nothing = executor.submit(_reads_nothing_job, plan, given).result()
    distinct = len(totals.range.digests)
    if answer and not reads_nothing and distinct < 16:
        return []
    if executor.submit(_other_answer_job, plan, answer, tests[:_MOST_TESTS]).result():
        return []
    if reads_nothing or not answer:  # Its other answers may only be rare.
        further = SearchLoop(executor, replace(plan, seed=plan.seed + 1), [], objective=_TwoAnswers())
        more = further.run(_SECONDS, 100 if reads_nothing else _CASES).totals
        if more.answers.keys() - {answer}:
            return []
        distinct = len(totals.range.digests | more.range.digests)
    inputs = count(distinct, "distinct input")
    said = f"gives the same answer, '{one_line(decode(answer), 40)}'," if answer else "prints nothing"
    if not answer or (reads_nothing and distinct > 1):
        cause = ", and does not read standard input" if reads_nothing else ""
        raise ProblemError(f"nothing was compared: the reference {reference.path} {said} on {inputs}{cause}")
    return [f"the reference {said} on {inputs}: it ignores them, or its other answers are rare"]


def _reads_nothing_job(runner: Runner, plan: Plan, given: Input) -> bool:
    assert plan.reference
    seen = ProblemObserver(runner, plan.reference, "reference", _SECONDS, plan.rules).observe(given)
    return not seen.outcome.input_read and not plan.rules.input_file


def _other_answer_job(runner: Runner, plan: Plan, answer: bytes, tests: Sequence[Test]) -> bool:
    """Whether a test shows that the reference can say something else."""
    others = [test for test in tests if Spool.of_file(test.answer.path).read().strip() != answer]
    others.sort(key=lambda test: os.path.getsize(test.input.path))
    answers = Answers(runner, plan, patience=1)
    found = (answers.confirmed(test.given) for test in others[:3])
    return any(each is not None and each.read().strip() != answer for each in found)
