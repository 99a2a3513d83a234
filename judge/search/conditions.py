"""What the failing inputs share, as in "wrong whenever two of the numbers are equal".

A condition is chosen on one batch of fresh inputs, and is stated only if a second batch bears it out.
"""

import itertools
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.input import Input
from judge.core.program import Program
from judge.core.results.counterexample import Diagnosis, DiagnosisKind
from judge.core.text import decode
from judge.core.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.schema.problem_module import TooSlowError, load_schema
from judge.schema.reading.record import walk
from judge.search.answers import Answers
from judge.search.corpus import Miss
from judge.search.plan import Plan
from judge.search.tester import Tester
from judge.search.validity import objection

_SECONDS = 1.0
_FIRST_ROUND, _ROUNDS, _BATCH = 1000, 4, 100
"""The rounds are far from those of the search, so their inputs are fresh."""
_MOST_NAMES, _LEAST_OTHERS, _LEAST_FAILURES, _RECHECKED = 6, 15, 4, 3


class InputValues(NamedTuple):
    """The whole numbers of an input of one case."""

    named: dict[str, int]
    numbers: list[int]
    """Those of its lists and loops; if it has none, the named ones."""


class SharedTrait(NamedTuple):
    words: str
    holds: Callable[[InputValues], bool]
    least_failures: int = _LEAST_FAILURES


class Sampled(NamedTuple):
    given: Input
    values: InputValues
    fails: bool


def shared_condition(runner: Runner, plan: Plan, candidate: Program, miss: Miss) -> Diagnosis | None:
    # What rests on a guessed format must not ride along with a counterexample that does not.
    is_less_sure = plan.basis.is_guess and not plan.basis_of(miss.given).is_guess
    if (
        is_less_sure
        or not (plan.has_read and plan.reference and plan.sources)
        or plan.rules.checker.interactive
    ):
        return None
    try:
        return _borne_out(runner, replace(plan, cases_per_input=1), candidate, miss)
    except (JudgeError, TooSlowError):  # The counterexample stands without it.
        return None


def _borne_out(runner: Runner, plan: Plan, candidate: Program, miss: Miss) -> Diagnosis | None:
    example = _values_of(plan, miss.given)
    if example is None or not example.numbers:
        return None
    crowding = min(
        max(1.0, 2 * os.getloadavg()[0] / (os.cpu_count() or 1)), 10
    )  # A busy machine says as much.
    tester, deadline = Tester(runner, plan, candidate), time.monotonic() + _SECONDS * crowding
    first = _batch(runner, plan, tester, _FIRST_ROUND, deadline)
    traits = [each for each in traits_of(example, first) if each.holds(example) and claim(each, first)]
    if not traits:
        return None
    best = min(traits, key=lambda trait: sum(trait.holds(each.values) != each.fails for each in first))
    second = _batch(runner, plan, tester, _FIRST_ROUND + _ROUNDS, deadline + _SECONDS * crowding / 2)
    how = claim(best, second) and claim(best, list({each.given: each for each in first + second}.values()))
    if not how:
        return None
    answers = Answers(runner, plan)
    for each in [each for each in second if each.fails][:_RECHECKED]:  # The batch was run by shortcuts.
        if objection(runner, plan, each.given, False) or not tester.miss(
            each.given, answers.confirmed(each.given)
        ):
            return None
    what = "it crashes" if miss.result.verdict is Verdict.RE else "it is wrong"
    return Diagnosis(DiagnosisKind.CONDITION, f"on fresh small inputs, {what} {how.format(best.words)}")


def claim(trait: SharedTrait, batch: list[Sampled]) -> str:
    """The strongest that no input of the batch speaks against, as a template; empty if there is none."""
    inside = [each.fails for each in batch if trait.holds(each.values)]
    outside = [each.fails for each in batch if not trait.holds(each.values)]
    if sum(inside) < trait.least_failures or outside.count(False) < _LEAST_OTHERS:
        return ""
    if all(inside):
        if not any(outside):
            return "whenever {}, and only then"
        return "whenever {}" if len(inside) >= 2 * _LEAST_FAILURES and sum(outside) * 4 <= len(inside) else ""
    is_no_chance = (len(inside) / len(batch)) ** sum(inside) < 1e-3
    return "only when {}" if is_no_chance and not any(outside) else ""


def traits_of(example: InputValues, batch: list[Sampled]) -> Iterator[SharedTrait]:
    """The simplest come first, and win a tie."""

    def about(
        name: str, words: str, test: Callable[[int], bool], least: int = _LEAST_FAILURES
    ) -> SharedTrait:
        return SharedTrait(f"{name} {words}", lambda it: name in it.named and test(it.named[name]), least)

    def between(one: str, sign: str, other: str, test: Callable[[int, int], bool]) -> SharedTrait:
        return SharedTrait(
            f"{one} {sign} {other}",
            lambda it: {one, other} <= it.named.keys() and test(it.named[one], it.named[other]),
        )

    names = list(example.named)[:_MOST_NAMES]
    for name in names:
        # One value may be the whole input, so one failure is all that there can be.
        yield about(name, f"= {example.named[name]}", example.named[name].__eq__, 1 if len(names) == 1 else 2)
        yield about(name, "is negative", lambda value: value < 0)
        yield about(name, "is even", lambda value: value % 2 == 0)
        yield about(name, "is odd", lambda value: value % 2 == 1)
    for one, other in itertools.combinations(names, 2):
        yield between(one, "=", other, int.__eq__)
        yield between(one, ">", other, int.__gt__)
        yield between(one, "<", other, int.__lt__)
    yield SharedTrait("two of the numbers are equal", lambda it: len(set(it.numbers)) < len(it.numbers))
    yield SharedTrait("all the numbers are equal", lambda it: len(set(it.numbers)) == 1)
    yield SharedTrait("all the numbers are negative", lambda it: max(it.numbers, default=0) < 0)
    yield SharedTrait("one of the numbers is negative", lambda it: min(it.numbers, default=0) < 0)
    yield SharedTrait("one of the numbers is 0", lambda it: 0 in it.numbers)
    yield SharedTrait("the first number is the largest", lambda it: it.numbers[:1] == sorted(it.numbers)[-1:])
    yield SharedTrait("the last number is the largest", lambda it: it.numbers[-1:] == sorted(it.numbers)[-1:])
    for name in names:  # A threshold is stated only where the value just below it was seen to pass.
        least = example.named[name]
        if any(each.values.named.get(name) == least - 1 and not each.fails for each in batch):
            yield about(name, f"is {least} or more", least.__le__)


def _batch(runner: Runner, plan: Plan, tester: Tester, start: int, deadline: float) -> list[Sampled]:
    """Empty if it cannot be finished in time."""
    source = next((each for each in plan.sources if not each.uses_corpus and each.opens_at == 0), None)
    made: dict[Input, InputValues | None] = {}
    for number in range(start, start + _ROUNDS) if source else ():
        assert source
        for given in itertools.islice(source.inputs(runner, plan.request(source, number)), _BATCH // _ROUNDS):
            made[given] = _values_of(plan, given)
            if time.monotonic() > deadline:
                return []
    inputs = [given for given, values in made.items() if values]
    answers, batch = Answers(runner, plan, _SECONDS), []
    answers.expect(inputs)
    for given, mark in zip(inputs, tester.screen(inputs, answers.quick, _SECONDS), strict=True):
        if time.monotonic() > deadline:
            return []
        if answers.quick(given) is not None and (values := made[given]):
            batch.append(Sampled(given, values, mark.verdict is not Verdict.AC))
    return batch


def _values_of(plan: Plan, given: Input) -> InputValues | None:
    module = load_schema(plan.rules.schema)
    cases = module.split(decode(given.read()), plan.rules.schema.framing) if module else []
    if len(cases) != 1:
        return None
    named, listed, has_lists = dict[str, int](), list[int](), False
    for address, field in walk(cases[0].fields):
        if type(field.value) is int and len(address) == 1:
            named[field.kind.name] = field.value
        elif type(field.value) is int or isinstance(field.value, list | tuple):
            has_lists = True
            items = [field.value] if isinstance(field.value, int) else field.value
            listed += [each for each in items if type(each) is int]
    return InputValues(named, listed if has_lists else list(named.values()))
