"""Gives a problem that has no `read` a format, learned from its tests and its generator's output."""

import os
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.core.errors import InvalidInputError, ProblemError
from judge.core.input import Basis, Input
from judge.core.problem import Test
from judge.core.rules import Rules
from judge.core.schema import Schema
from judge.core.spool import Spool
from judge.core.text import MIB, decode
from judge.problems.generation.reference import Reference
from judge.sandbox.runner import Runner
from judge.schema.generating import Outline
from judge.schema.problem_module import load_schema
from judge.search.growth import Order
from judge.search.inputs import round_inputs
from judge.search.plan import Plan
from judge.workers.executor import Executor

_ROUNDS = (8, 9, 10)
_ANSWERED, _KNOWN_INPUTS, _KNOWN_BYTES = 12, 6, 20_000
_FEW_BYTES = 4000
"""Tests that hold no more than this are samples, which say little about the bounds."""
Sample = tuple[bytes, bytes | None]
"""An input, and its answer if that is known."""


class Learned(NamedTuple):
    schema: Schema
    assumed_rules: tuple[str, ...]
    outline: Outline | None
    """None if the format reads inputs but cannot make any."""
    known_inputs: tuple[str, ...]


def with_learned_format(executor: Executor, plan: Plan, tests: Sequence[Test], also: str = "") -> Plan:
    """The plan as it is, if nothing can be learned. The format will accept the input `also`."""
    # The seed is fixed, so that one generator always teaches the same.
    jobs = [executor.submit(lesson_job, replace(plan, seed=1), number) for number in _ROUNDS if plan.sources]
    samples = [sample for job in jobs for sample in job.result()]
    if also:
        samples.append((also.encode(), None))
    found = learn(executor, plan.rules, tests, samples, has_validator=plan.vouches)
    if found is None:
        return plan
    return replace(
        plan,
        rules=replace(plan.rules, schema=found.schema),
        sources=(),
        outline=found.outline,
        has_read=True,
        assumed_rules=found.assumed_rules,
        known_inputs=found.known_inputs,
    )


def learn(
    executor: Executor, rules: Rules, tests: Sequence[Test], samples: Sequence[Sample], has_validator: bool
) -> Learned | None:
    if not tests and not samples:
        return None
    is_little = not samples and sum(os.path.getsize(test.input.path) for test in tests) <= _FEW_BYTES
    # Where a validator has the last word, the least and greatest sizes seen need not be taken for bounds.
    loosely = {"widen": has_validator and is_little, "generated": has_validator or len(samples) > 1}
    return executor.submit(learn_job, rules.header, tests, samples, **loosely).result()


def learn_job(
    runner: Runner,
    header: str | None,
    tests: Sequence[Test],
    samples: Sequence[Sample],
    widen: bool,
    generated: bool,
) -> Learned | None:
    from judge.problems.generation.examples import example_of, examples_of
    from judge.schema.inference.learn import infer

    examples = examples_of(tests, header) + [
        example_of(f"input {number}", data, None if answer is None else Spool(answer), header)
        for number, (data, answer) in enumerate(samples, 1)
    ]
    inferred = infer(examples, widen=widen, generated=generated)
    module = inferred and load_schema(inferred.schema)
    if not inferred or not module:
        return None
    rules = (f"{rule} (little evidence)" if rule in inferred.weak else rule for rule in inferred.rules)
    files = (Spool.of_file(test.input.path) for test in tests[:200])
    inputs = [*(file.read() for file in files if file.size <= _KNOWN_BYTES), *(data for data, _ in samples)]
    known = [decode(data) for data in inputs if len(data) <= _KNOWN_BYTES][:_KNOWN_INPUTS]
    try:
        outline = module.outline()
    except ProblemError:  # Its rules reject nearly everything. It can still shrink what it is given.
        outline = None
    return Learned(replace(inferred.schema, basis=Basis.SAMPLES), tuple(rules), outline, tuple(known))


def generator_outputs_job(runner: Runner, plan: Plan, number: int) -> list[bytes]:
    """One round's inputs; fewer if the generator is slow or they are large."""
    outputs, size, deadline = [], 0, time.monotonic() + 2
    for text, _ in round_inputs(runner, plan, Order(number, plan.cases_in(number), small_only=True)):
        outputs.append(text.encode())
        if (size := size + len(text)) > 2 * MIB or time.monotonic() > deadline:
            break
    return outputs


def lesson_job(runner: Runner, plan: Plan, number: int) -> list[Sample]:
    """Answers help to tell where cases begin, so the first few of the smallest inputs get one."""
    inputs = generator_outputs_job(runner, plan, number)
    if number != _ROUNDS[0] or plan.rules.checker.interactive:
        return [(data, None) for data in inputs]
    reference, wanted = Reference(runner, plan.reference, plan.rules), sorted(inputs, key=len)[:_ANSWERED]
    answers = dict(zip(wanted, reference.quick_answers(wanted), strict=False))
    for data in (data for data in wanted if data not in answers):
        try:
            answers[data] = reference.answer(Input(data), seconds=1)
        except ProblemError:  # The inputs teach enough without it.
            break
    return [(data, answers[data].read() if data in answers else None) for data in inputs]


def fits_job(runner: Runner, rules: Rules, text: str) -> bool:
    module = load_schema(rules.schema)
    assert module
    try:
        module.split(text, rules.schema.framing)
    except InvalidInputError:
        return False
    return True
