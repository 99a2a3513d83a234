"""Gives a problem that has no `read` a format, learned from its tests and its generators' output."""

import os
import time
from collections.abc import Sequence
from dataclasses import replace

from judge.core.errors import InvalidInputError, ProblemError
from judge.core.input import Basis, Input
from judge.core.problem import Test
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.text import MIB
from judge.sandbox.runner import Runner
from judge.schema.problem_module import load_schema
from judge.search.answers import Answers
from judge.search.plan import Plan
from judge.search.sources.from_schema import SchemaInputs
from judge.workers.executor import Executor

_ROUNDS = (8, 9, 10)
_ANSWERED, _KNOWN_INPUTS, _KNOWN_BYTES = 12, 6, 20_000
_FEW_BYTES = 4000
"""Tests that hold no more than this are samples, which say little about the bounds."""
_Answered = tuple[Input, bytes | None]


def with_learned_format(
    executor: Executor, plan: Plan, tests: Sequence[Test], also: Input | None = None
) -> Plan:
    """The plan as it is, if nothing can be learned. The format will accept the input `also`."""
    samples: list[_Answered] = []
    if plan.generators:  # The seed is fixed, so that one generator always teaches the same.
        jobs = [executor.submit(_samples_job, replace(plan, seed=1), number) for number in _ROUNDS]
        samples += [sample for job in jobs for sample in job.result()]
    if also:
        samples.append((also, None))
    return executor.submit(_learn_job, plan, tests, samples).result() if tests or samples else plan


def _learn_job(runner: Runner, plan: Plan, tests: Sequence[Test], samples: Sequence[_Answered]) -> Plan:
    # Inference is slow to import, and most searches have a written format.
    from judge.problems.generation.examples import example_of, examples_of
    from judge.schema.inference.learn import infer

    header, has_validator = plan.rules.header, not plan.basis.is_guess
    examples = examples_of(tests, header) + [
        example_of(f"input {number}", given.read(), None if answer is None else Spool(answer), header)
        for number, (given, answer) in enumerate(samples, 1)
    ]
    is_little = not samples and sum(os.path.getsize(test.input.path) for test in tests) <= _FEW_BYTES
    # Where a validator has the last word, the least and greatest sizes seen need not be taken for bounds.
    inferred = infer(examples, widen=has_validator and is_little, generated=has_validator or len(samples) > 1)
    module = inferred and load_schema(inferred.schema)
    if not inferred or not module:
        return plan
    try:
        sources: tuple[SchemaInputs, ...] = (SchemaInputs(module.outline()),)
    except ProblemError:  # Its rules reject nearly everything. It can still shrink what it is given.
        sources = ()
    known = short_inputs(tests)
    known += [given for given, _ in samples if len(given.read()) <= _KNOWN_BYTES]
    rules = (f"{rule} (little evidence)" if rule in inferred.weak else rule for rule in inferred.rules)
    return replace(
        plan,
        rules=replace(plan.rules, schema=replace(inferred.schema, basis=Basis.SAMPLES)),
        sources=sources,
        has_read=True,
        assumed_rules=tuple(rules),
        known_inputs=tuple(known[:_KNOWN_INPUTS]),
    )


def short_inputs(tests: Sequence[Test]) -> list[Input]:
    return [test.given for test in tests[:200] if os.path.getsize(test.input.path) <= _KNOWN_BYTES]


def generator_outputs_job(runner: Runner, plan: Plan, number: int) -> list[Input]:
    """One round's inputs; fewer if the generator is slow or they are large."""
    source = plan.generators[number % len(plan.generators)]
    outputs, size, deadline = [], 0, time.monotonic() + 2
    for given in source.inputs(runner, plan.request(source, number)):
        outputs.append(given)
        if (size := size + len(given.read())) > 2 * MIB or time.monotonic() > deadline:
            break
    return outputs


def _samples_job(runner: Runner, plan: Plan, number: int) -> list[_Answered]:
    """Answers help to tell where cases begin, so the first few of the smallest inputs get one."""
    inputs, known = generator_outputs_job(runner, plan, number), {}
    if number == _ROUNDS[0] and not plan.rules.checker.interactive:
        answers, smallest = (
            Answers(runner, plan, patience=1),
            sorted(inputs, key=lambda each: len(each.read())),
        )
        answers.expect(smallest[:_ANSWERED])
        for given in smallest[:_ANSWERED]:
            if (answer := answers.quick(given)) is None:  # The inputs teach enough without it.
                break
            known[given] = answer.read()
    return [(given, known.get(given)) for given in inputs]


def fits_job(runner: Runner, rules: Rules, given: Input) -> bool:
    module = load_schema(rules.schema)
    assert module
    try:
        module.split(given.read().decode(errors="replace"), rules.schema.framing)
    except InvalidInputError:
        return False
    return True
