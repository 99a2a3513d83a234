"""Makes the plan of a search from whatever a problem has."""

import inspect
from collections.abc import Collection, Sequence
from dataclasses import replace

from judge.checking.numbers import with_wording
from judge.core.case_sets import Entry
from judge.core.input import Input
from judge.core.problem import Problem, Test
from judge.core.rules import Rules
from judge.core.text import one_line
from judge.problems.generation.calls import required_parameters
from judge.problems.generation.framing_guess import needs_framing, with_guessed_framing
from judge.problems.validation import validators_for
from judge.sandbox.runner import Runner
from judge.schema.problem_module import load_module, load_schema
from judge.schema.sampling.generator import Outline
from judge.search.learning import generator_outputs_job
from judge.search.plan import Plan
from judge.search.sources.base import InputSource
from judge.search.sources.from_generators import GeneratorFunctions, GeneratorPrograms
from judge.search.sources.from_schema import SchemaInputs
from judge.workers.executor import Executor

_Entries = list[tuple[str, Entry]]


def as_searched(problem: Problem) -> Problem:
    """With the limits and the comparison that its statement gives, where nothing else sets them."""
    if problem.rules.schema.is_given and not (problem.unsettled or problem.statement):
        return problem
    from judge.problems.statements.judging import as_stated  # What reads statements is slow to import.

    return as_stated(problem)


def plan_for(
    executor: Executor,
    problem: Problem,
    generator: Entry | None = None,
    inputs: Sequence[bytes] = (),
    withheld: Collection[str] = (),
    for_students: bool = False,
) -> Plan:
    """`generator` takes the place of the problem's own. `inputs` may help to tell the framing.

    Nothing is drawn from the calls of the case sets that are `withheld`.
    """
    known, sources = problem.warnings, list[InputSource]()
    if generator:
        sources.append(GeneratorPrograms((("", generator),)))
    if needs_framing(problem):
        if generator:
            made = executor.submit(generator_outputs_job, Plan(Rules(), None, tuple(sources)), 0).result()
            inputs = [*inputs, *(given.read() for given in made)]
        problem = with_guessed_framing(executor, problem, inputs)
    notes = list(problem.warnings[len(known) :])
    has_read, functions = executor.submit(survey_job, problem.rules).result()
    if has_read and problem.bounds:
        problem, remarks = executor.submit(_narrowed_job, problem).result()
        notes += remarks
    if problem.rules.function and problem.rules.schema.parts and not generator:
        from judge.search.sources.from_signature import CallInputs  # Few problems need it.

        sources.append(CallInputs.of(problem, edges=not for_students))
    elif not generator:
        entries = _entries(problem, withheld)
        called = {entry.generator for _, entry in _entries(problem)}
        sources += _generators([*entries, *(each for each in functions if each[1].generator not in called)])
        # Case sets that call generators say all that is to be drawn from, unless they name shapes too.
        if has_read and (not (problem.case_sets and sources) or any(entry.shapes for _, entry in entries)):
            outline, obstacle = executor.submit(outline_job, problem.rules).result()
            sources.insert(0, SchemaInputs(outline))
            notes += filter(None, [obstacle])
    plan = Plan(
        problem.rules,
        problem.reference,
        tuple(sources),
        has_read=has_read,
        has_every_validator=not problem.unusable_validators,
        notes=tuple(notes),
        exit_codes=frozenset(test.effects.exit_code for test in problem.tests) - {0},
        compares_files=any(test.effects.files for test in problem.tests),
    )
    *_, last = None, *tests_of(problem)
    return _allowing_any_answer(as_for_test(plan, problem, last), problem)


def _allowing_any_answer(plan: Plan, problem: Problem) -> Plan:
    """Where the statement says to print any answer and nothing can check one, a difference is no failure."""
    if problem.statement is None:
        return plan
    from judge.problems.statements.answers import fixed_answers  # As in `as_searched`.
    from judge.problems.statements.judging import missing_checker

    if not (sentence := missing_checker(problem)):
        return plan
    fixed = fixed_answers(problem.statement)
    compared = f"only whether the answer is {' or '.join(fixed)} is compared" if fixed else "none is compared"
    note = (
        f'the statement allows several answers ("{one_line(sentence, 100)}") and there is no checker, so '
        f"{compared}; `judge infer PROBLEM --out problem.py` writes a checker for you to finish"
    )
    lines = frozenset(each.lower().encode() for each in fixed)
    return replace(plan, fixed_answers=lines, notes=(*plan.notes, note))


def _narrowed_job(runner: Runner, problem: Problem) -> tuple[Problem, tuple[str, ...]]:
    """A written `read` within the user's bounds."""
    from judge.problems.best_schema import SchemaSources, best_schema  # It brings in all of inference.

    understood = best_schema(runner, SchemaSources.of(problem), ())
    assert understood
    return replace(problem, rules=replace(problem.rules, schema=understood.schema)), understood.notes


def as_for_test(plan: Plan, problem: Problem, test: Test | None) -> Plan:
    """A test may have its own arguments and files, and its own flags for the checker and the validators."""
    return replace(
        plan,
        rules=replace(
            plan.rules, checker=(test and test.checker) or with_wording(problem.rules, problem.tests).checker
        ),
        validators=validators_for(problem, test),
        template=Input(args=test.args, files=test.files) if test else Input(),
    )


def tests_of(problem: Problem) -> list[Test]:
    """Those that need no generating."""
    return [test for test in problem.tests if test.has_answer]


def _entries(problem: Problem, withheld: Collection[str] = ()) -> _Entries:
    sets = [each for each in problem.case_sets if each.name not in withheld]
    return [(each.path, entry) for each in sets for recipe in each.recipes for entry in recipe.entries]


def _generators(entries: _Entries) -> list[InputSource]:
    """A call that several entries make is taken once."""
    distinct = {}
    for file, entry in entries:
        parameters = tuple((each.name, each.kind, each.values) for each in entry.params)
        distinct[entry.generator, entry.program, entry.args, parameters] = file, entry
    functions = GeneratorFunctions(tuple(each for each in distinct.values() if each[1].generator))
    programs = GeneratorPrograms(tuple(each for each in distinct.values() if each[1].program))
    return [source for source in (functions, programs) if source.entries]


def survey_job(runner: Runner, rules: Rules) -> tuple[bool, _Entries]:
    """Whether the problem has a format, and a call of each generator that needs no argument."""
    source, has_read = rules.schema.source, load_schema(rules.schema) is not None
    if source is None:
        return has_read, []
    return has_read, [
        (source.path, Entry(inspect.unwrap(function).__code__.co_firstlineno, generator=name))
        for name, function in load_module(source).generators().items()
        if not required_parameters(function)
    ]


def outline_job(runner: Runner, rules: Rules) -> tuple[Outline, str]:
    """With a sentence on any rule that keeps the generated cases small."""
    module = load_schema(rules.schema)
    assert module
    return module.outline(), module.obstacle()
