"""Fresh tests, from the smallest to the bounds, made from a format or by a generator program."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from judge.core import store
from judge.core.errors import ProblemError, UsageError
from judge.core.input import File, Input
from judge.core.problem import InputValidator, Problem, Test
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.rng import Rng
from judge.core.rules import Rules
from judge.core.schema import UNSTATED_MAX_CASES
from judge.core.scoring import Scoring
from judge.core.text import count
from judge.problems.generation.reference import Reference, ReferenceTooSlowError, lack_of_read
from judge.problems.scoring_tree import scoring_tree
from judge.problems.validation import InputCheck, validators_for
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.generating import Outline, Wish
from judge.schema.problem_module import TooSlowError, load_schema
from judge.search.answers import Answers
from judge.search.growth import Order, Step
from judge.search.inputs import round_inputs
from judge.search.learning import learn
from judge.search.plan import Plan
from judge.search.planning import outline_job, survey_job
from judge.workers.executor import Executor, in_order

_ATTEMPTS, _FIRST_CASES = 30, 8
_SECONDS_TO_MAKE = 8.0


class Fresh(NamedTuple):
    input: bytes
    answer: bytes | None = None


class Maker(NamedTuple):
    rules: Rules
    reference: Program | None
    validators: tuple[InputValidator, ...]
    seed: int


class FreshTests:
    def __init__(self, executor: Executor, problem: Problem, tests: list[Test], seed: int) -> None:
        """`tests` are learned from if the problem has no `read`."""
        self.notes: list[str] = []
        self._executor, rules = executor, problem.rules
        if executor.submit(survey_job, rules).result()[0]:
            self._outline, obstacle = executor.submit(outline_job, rules).result()
            self.notes += filter(None, [obstacle])
        elif (learned := learn(executor, rules, tests, (), bool(problem.validators))) and learned.outline:
            self._outline, rules = learned.outline, replace(rules, schema=learned.schema)
            if not problem.validators:
                self.notes.append(
                    "the format was inferred from the tests, so these inputs may break a rule of the "
                    "statement; `judge infer` shows what was assumed"
                )
        else:
            raise UsageError(f"{lack_of_read(rules)}, and no format could be inferred")
        self._maker = Maker(rules, problem.reference, validators_for(problem), seed)

    def make(self, total: int, progress: OnProgress) -> Iterator[Fresh]:
        calls = ((self._maker, index, _wish(self._outline, index, total)) for index in range(total))
        unanswered = smaller = 0
        for done, (made, is_cut_short) in enumerate(in_order(self._executor, fresh_job, calls), 1):
            progress(Progress("generating", done, total, "input"))
            unanswered += made.answer is None
            smaller += is_cut_short
            yield made
        if smaller:
            self.notes.append(
                f"`read` is too slow at the bounds, so {count(smaller, 'input')} stayed smaller"
            )
        if unanswered and self._maker.reference:
            self.notes.append(f"the reference was too slow to answer {count(unanswered, 'input')}")


def _wish(outline: Outline, index: int, total: int) -> Wish:
    """Most are small. The last fifth are at the bounds, one in each shape."""
    at_bounds = min(len(outline.shapes) + 1, math.ceil((total - 1) / 5))
    if (from_the_end := total - 1 - index) < at_bounds:
        return Wish(None, (None, *outline.shapes)[from_the_end])
    if total == 1:
        return Wish(10)
    share = index / (total - at_bounds)
    return Wish(min(index, 8) + round((outline.largest_size + 1) ** (share**2)) - 1)


def fresh_job(runner: Runner, maker: Maker, index: int, wish: Wish) -> tuple[Fresh, bool]:
    """With whether it is smaller than was wished, because `read` is slow."""
    rules, layout = maker.rules, maker.rules.schema.framing
    module, check = load_schema(rules.schema), InputCheck(runner, maker.validators)
    assert module
    if (wish.size is None or wish.size > 1000) and layout.max_cases == UNSTATED_MAX_CASES:
        wish = replace(wish, cases=1)
    fault, is_cut_short = "", False
    for attempt in range(_ATTEMPTS):
        # A rule that the format does not know is more often kept by a small input.
        size = wish.size if attempt < _ATTEMPTS // 3 else min(wish.size or 20, _ATTEMPTS - attempt)
        rng = Rng("fresh", maker.seed, index, attempt)
        try:
            cases = module.generate(layout, rng, replace(wish, size=size), _SECONDS_TO_MAKE)
        except TooSlowError as error:
            wish, fault = replace(wish, size=(size or module.outline().largest_size) // 16), str(error)
            is_cut_short = True
            continue
        data = framing.join(cases, layout).encode()
        if fault := check.fault(Input(data)):
            continue
        try:
            answer = maker.reference and Reference(runner, maker.reference, rules).answer(Input(data))
            return Fresh(data, answer.read() if answer else None), is_cut_short
        except ReferenceTooSlowError:
            return Fresh(data), is_cut_short
        except ProblemError as error:
            if not rules.schema.is_inferred:
                raise
            fault = str(error)
    raise ProblemError(f"{_ATTEMPTS} inputs in a row were refused; the last: {fault}")


def with_fresh_tests(executor: Executor, problem: Problem, plan: Plan) -> Problem:
    """For a problem that has no tests: a few small ones, to build and time its programs on."""
    made = executor.submit(first_tests_job, plan).result()
    if not made:
        raise ProblemError(f"nothing was compared: {plan.reference.path} is too slow on the smallest inputs")
    tests = [
        Test(f"fresh/{number}", File(str(store.put_blob(data))), File(str(store.put_blob(answer))))
        for number, (data, answer) in enumerate(made, 1)
    ]
    return replace(problem, tests=scoring_tree([("fresh", Scoring(), tests)]))


def first_tests_job(runner: Runner, plan: Plan) -> list[tuple[bytes, bytes]]:
    step = Step(Wish(3, cases=1, magnitude=10), _FIRST_CASES) if plan.outline else None
    order = Order(0, _FIRST_CASES, step)
    inputs = round_inputs(runner, plan, order)
    check = InputCheck(runner, plan.validators)
    valid = sorted(
        (each for each in inputs if not check.fault(Input(each[0].encode()))), key=lambda each: len(each[0])
    )
    answers = Answers(runner, plan, valid, order)
    found = ((text, answers.get(index, confirmed=True)) for index, (text, _) in enumerate(valid))
    return [(text.encode(), answer.read()) for text, answer in found if answer is not None]
