"""Fresh tests, from the smallest to the bounds, made from a format or by a generator program."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.core import store
from judge.core.errors import ProblemError, UsageError
from judge.core.input import Basis, File, Input
from judge.core.problem import Problem, Test
from judge.core.progress import OnProgress, Progress
from judge.core.rng import Rng
from judge.core.schema import UNSTATED_MAX_CASES
from judge.core.scoring import Scoring
from judge.core.text import count
from judge.problems.generation.reference import ReferenceTooSlowError, lack_of_read
from judge.problems.scoring_tree import scoring_tree
from judge.problems.statements.judging import with_own_statement
from judge.problems.validation import InputCheck
from judge.sandbox.runner import Runner
from judge.schema.problem_module import TooSlowError, load_schema
from judge.schema.sampling.generator import CaseRequest
from judge.search.answers import Answers, bytes_of
from judge.search.corpus import Corpus, CorpusEntry
from judge.search.learning import with_learned_format
from judge.search.loop import Objective, SearchLoop
from judge.search.plan import Plan
from judge.search.planning import as_for_test, outline_job, survey_job
from judge.search.schedule import size_of_test
from judge.search.totals import quoted
from judge.workers.executor import Executor, in_order

_ATTEMPTS, _FIRST_TESTS = 30, 8
_SECONDS_TO_MAKE = 8.0


class FreshTest(NamedTuple):
    input: bytes
    answer: bytes | None


class FreshTests:
    def __init__(self, executor: Executor, problem: Problem, tests: list[Test], seed: int) -> None:
        """`tests` are learned from if the problem has no `read`."""
        self.notes: list[str] = []
        plan = as_for_test(
            Plan(problem.rules, problem.reference, seed=seed), problem, tests[-1] if tests else None
        )
        if not executor.submit(survey_job, plan.rules).result()[0]:
            plan = with_learned_format(executor, plan, with_own_statement(problem), tests)
            if not plan.sources:
                raise UsageError(f"{lack_of_read(problem.rules)}, and no format could be inferred")
            if plan.basis.is_guess:
                how = (
                    "read from the statement" if plan.basis is Basis.STATEMENT else "inferred from the tests"
                )
                self.notes.append(
                    f"the format was {how}, so these inputs may break a rule of the statement; "
                    "`judge infer` shows what was assumed"
                )
            self.notes += [*plan.notes, *(f"not understood: {sentence}" for sentence in plan.unread)]
        self._outline, obstacle = executor.submit(outline_job, plan.rules).result()
        self.notes += filter(None, [obstacle])
        self._executor, self._plan = executor, plan

    def make(self, total: int, progress: OnProgress) -> Iterator[FreshTest]:
        calls = ((self._plan, index, size_of_test(self._outline, index, total)) for index in range(total))
        unanswered = smaller = 0
        for done, (made, is_cut_short) in enumerate(in_order(self._executor, _fresh_job, calls), 1):
            progress(Progress("generating", done, total, "input"))
            unanswered += made.answer is None
            smaller += is_cut_short
            yield made
        if smaller:
            self.notes.append(
                f"`read` is too slow at the bounds, so {count(smaller, 'input')} stayed smaller"
            )
        if unanswered and self._plan.reference:
            self.notes.append(f"the reference was too slow to answer {count(unanswered, 'input')}")


def _fresh_job(runner: Runner, plan: Plan, index: int, wanted: CaseRequest) -> tuple[FreshTest, bool]:
    """With whether it is smaller than was wanted, because `read` is slow."""
    schema, layout = plan.rules.schema, plan.rules.schema.framing
    module, check, answers = load_schema(schema), InputCheck(runner, plan.validators), Answers(runner, plan)
    assert module
    if (wanted.size is None or wanted.size > 1000) and layout.max_cases == UNSTATED_MAX_CASES:
        wanted = replace(wanted, cases=1)
    is_cut_short = False
    for attempt in range(_ATTEMPTS):
        # A rule that the format does not know is more often kept by a small input.
        size = wanted.size if attempt < _ATTEMPTS // 3 else min(wanted.size or 20, _ATTEMPTS - attempt)
        rng = Rng("fresh", plan.seed, index, attempt)
        try:
            made = module.sample(layout, rng, replace(wanted, size=size), _SECONDS_TO_MAKE)
        except TooSlowError as error:
            wanted, last = replace(wanted, size=(size or module.outline().largest_size) // 16), str(error)
            is_cut_short = True
            continue
        given: Input = replace(plan.template, stdin=made.text.encode())
        if refusal := check.fault(given):
            last = f"{refusal}\non the input {quoted(given)}"
            continue
        answer, fault = answers.confirmed(given), answers.faults.get(given)
        if fault is None or isinstance(fault, ReferenceTooSlowError):
            return FreshTest(given.read(), bytes_of(answer)), is_cut_short
        last = f"{fault}\non the input {quoted(given)}"
        if not schema.is_inferred:
            raise ProblemError(last)
    raise ProblemError(
        f"{_ATTEMPTS} inputs in a row were refused; the last: {last}\n{plan.guess or ''}".strip()
    )


def _answered_length(entry: CorpusEntry) -> list[Hashable]:
    return [] if entry.answer is None else [len(entry.given.read())]


class _FirstTests(Objective):
    feedback = (_answered_length,)

    def is_met(self, staying: Sequence[int], corpus: Corpus) -> bool:
        return bool(corpus.entries) or corpus.rounds >= _FIRST_TESTS


def with_fresh_tests(executor: Executor, problem: Problem, plan: Plan) -> Problem:
    """For a problem that has no tests: a few small ones, to build and time its programs on."""
    corpus = SearchLoop(executor, plan, [], objective=_FirstTests(), small_only=True).run(seconds=60)
    if not corpus.entries:
        raise ProblemError(f"nothing was compared: {'; '.join(corpus.totals.gaps(plan.guess))}")
    tests = []
    for number, entry in enumerate(corpus.entries[:_FIRST_TESTS], 1):
        files = (File(str(store.put_blob(data))) for data in (entry.given.read(), entry.answer or b""))
        tests.append(Test(f"fresh/{number}", next(files), next(files)))
    return replace(problem, tests=scoring_tree([("fresh", Scoring(), tests)]))
