"""Gives a problem that has no `read` a format, from its statement, its tests and its generators."""

import os
import time
from collections.abc import Sequence
from dataclasses import replace

from judge.core.errors import InvalidInputError, ProblemError
from judge.core.input import Input
from judge.core.problem import Problem, Test
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.statement import Statement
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
    executor: Executor, plan: Plan, problem: Problem, tests: Sequence[Test], also: Input | None = None
) -> Plan:
    """The plan as it is, if nothing can be learned. The format will accept the input `also`."""
    samples: list[_Answered] = []
    if plan.generators:  # The seed is fixed, so that one generator always teaches the same.
        jobs = [executor.submit(_samples_job, replace(plan, seed=1), number) for number in _ROUNDS]
        samples += [sample for job in jobs for sample in job.result()]
    if also:
        samples.append((also, None))
    if not (tests or samples or problem.statement):
        return plan
    return executor.submit(_learn_job, plan, problem.statement, problem.bounds, tests, samples).result()


def _learn_job(
    runner: Runner,
    plan: Plan,
    statement: Statement | None,
    bounds: str,
    tests: Sequence[Test],
    samples: Sequence[_Answered],
) -> Plan:
    # Inference is slow to import, and most searches have a written format.
    from judge.problems.best_schema import SchemaSources, best_schema
    from judge.problems.generation.examples import example_of, examples_of
    from judge.schema.inference.learn import infer

    header, has_validator = plan.rules.header, not plan.basis.is_guess
    examples = examples_of(tests, header) + [
        example_of(f"input {number}", given.read(), None if answer is None else Spool(answer), header)
        for number, (given, answer) in enumerate(samples, 1)
    ]
    is_little = not samples and sum(os.path.getsize(test.input.path) for test in tests) <= _FEW_BYTES
    inferred = None
    if statement is None:
        # Where a validator has the last word, the least and greatest sizes seen need not be taken for bounds.
        is_generated = has_validator or len(samples) > 1
        if (found := infer(examples, widen=has_validator and is_little, generated=is_generated)) is None:
            return plan
        inferred = found.schema
    known = SchemaSources(plan.rules.schema, statement, plan.validators, bounds)
    understood = best_schema(runner, known, examples, inferred)
    module = understood and load_schema(understood.schema)
    if not understood or not module:
        return plan
    try:
        sources: tuple[SchemaInputs, ...] = (SchemaInputs(module.outline()),)
    except ProblemError:  # Its rules reject nearly everything. It can still shrink what it is given.
        sources = ()
    inputs = short_inputs(tests) + [given for given, _ in samples if len(given.read()) <= _KNOWN_BYTES]
    return replace(
        plan,
        rules=replace(plan.rules, schema=understood.schema),
        sources=sources,
        has_read=True,
        known_inputs=tuple(inputs[:_KNOWN_INPUTS]),
        unread=understood.unread,
        notes=(*plan.notes, *understood.refuted, *understood.notes),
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
