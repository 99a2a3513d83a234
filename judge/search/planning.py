"""Makes the plan of a stress test from whatever a problem has."""

import inspect
from collections.abc import Sequence
from dataclasses import replace

from judge.core.case_sets import Entry
from judge.core.errors import UsageError
from judge.core.problem import Problem, Test
from judge.core.rules import Rules
from judge.problems.generation.calls import required_parameters
from judge.problems.generation.framing_guess import needs_framing, with_guessed_framing
from judge.problems.validation import validators_for
from judge.sandbox.runner import Runner
from judge.schema.generating import Outline
from judge.schema.problem_module import load_module, load_schema
from judge.search.learning import generator_outputs_job
from judge.search.plan import Plan
from judge.workers.executor import Executor


def plan_for(
    executor: Executor, problem: Problem, generator: Entry | None = None, inputs: Sequence[bytes] = ()
) -> Plan:
    """`generator` takes the place of the problem's own. `inputs` may help to tell the framing."""
    if problem.reference is None:
        raise UsageError(f"{problem.folder} has no reference solution; name one with --reference")
    known = problem.warnings
    if needs_framing(problem):
        if generator:
            unread = Plan(Rules(), problem.reference, (("", generator),))
            inputs = [*inputs, *executor.submit(generator_outputs_job, unread, 0).result()]
        problem = with_guessed_framing(executor, problem, inputs)
    assert problem.reference
    has_read, functions = executor.submit(survey_job, problem.rules).result()
    entries = [(each.path, entry) for each in problem.case_sets for r in each.recipes for entry in r.entries]
    sources = [("", generator)] if generator else _distinct_calls(entries, functions)
    # Case sets that call generators say all that is to be drawn from, unless they name shapes too.
    wants_shapes = not (problem.case_sets and sources) or any(entry.shapes for _, entry in entries)
    is_shaped = has_read and wants_shapes and not generator
    outline, obstacle = executor.submit(outline_job, problem.rules).result() if is_shaped else (None, "")
    plan = Plan(
        problem.rules,
        problem.reference,
        tuple(sources),
        outline=outline,
        has_read=has_read,
        has_every_validator=not problem.unusable_validators,
        notes=(*problem.warnings[len(known) :], *filter(None, [obstacle])),
    )
    *_, last = None, *tests_of(problem)
    return as_for_test(plan, problem, last)


def as_for_test(plan: Plan, problem: Problem, test: Test | None) -> Plan:
    """A package's tests have their own flags for the checker and the validators."""
    checker = (test and test.checker) or problem.rules.checker
    return replace(plan, rules=replace(plan.rules, checker=checker), validators=validators_for(problem, test))


def tests_of(problem: Problem) -> list[Test]:
    """Those that need no generating."""
    return [test for test in problem.tests if test.has_answer]


def _distinct_calls(
    entries: list[tuple[str, Entry]], functions: list[tuple[str, Entry]]
) -> list[tuple[str, Entry]]:
    """The case sets' calls, and then any generator that no set calls."""
    calls = {
        (
            entry.generator,
            entry.program,
            entry.args,
            tuple((p.name, p.kind, p.values) for p in entry.params),
        ): (
            file,
            entry,
        )
        for file, entry in entries
        if entry.generator or entry.program
    }
    called = {entry.generator for _, entry in entries}
    return [*calls.values(), *(each for each in functions if each[1].generator not in called)]


def survey_job(runner: Runner, rules: Rules) -> tuple[bool, list[tuple[str, Entry]]]:
    """Whether the problem's module has a `read`, and a call of each generator that needs no argument."""
    source = rules.schema.source
    if source is None:
        return False, []
    module = load_module(source)
    return bool(module.function("read")), [
        (source.path, Entry(inspect.unwrap(function).__code__.co_firstlineno, generator=name))
        for name, function in module.generators().items()
        if not required_parameters(function)
    ]


def outline_job(runner: Runner, rules: Rules) -> tuple[Outline, str]:
    """With a sentence on any rule that keeps the generated cases small."""
    module = load_schema(rules.schema)
    assert module
    return module.outline(), module.obstacle()
