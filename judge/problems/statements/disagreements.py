"""Where a problem's statement disagrees with its tests, its `read`, its validators or its limits.

A statement may have been misread, so these are warnings, and each quotes the words that it rests on.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.core.errors import InvalidInputError, ProblemError
from judge.core.input import Basis, Input
from judge.core.problem import Problem, Test
from judge.core.results.audit import Check, CheckStatus
from judge.core.schema import Schema
from judge.core.statement import Statement
from judge.core.text import count, decode_typed, one_line, size
from judge.problems.best_schema import SchemaSources, small_texts, stated_schema
from judge.problems.generation.examples import examples_of
from judge.problems.generation.framing_guess import with_guessed_framing
from judge.problems.statements.judging import advice, with_own_statement
from judge.problems.validation import InputCheck
from judge.problems.validator_bounds import BoundEnd, BoundFinder, Verdicts
from judge.sandbox.runner import Runner
from judge.schema.parts.editing import bounds_of
from judge.schema.parts.formulas import constant, names_in
from judge.schema.parts.wording import rules_of
from judge.schema.problem_module import load_schema
from judge.workers.executor import Executor

_QUESTIONS = 300


def statement_checks(executor: Executor, problem: Problem) -> list[Check]:
    """One check, or none if the problem has no statement."""
    stated = with_own_statement(problem)
    if stated.statement is None:
        return [Check("statement", CheckStatus.SKIP, why) for why in stated.warnings[len(problem.warnings) :]]
    sources = SchemaSources.of(with_guessed_framing(executor, stated))
    rules, doubts = executor.submit(
        comparison_job, sources, list(problem.tests), problem.rules.header
    ).result()
    doubts += [*_limits(stated, stated.statement), *advice(replace(stated, unsettled=()))]
    if not rules and not doubts:
        return [Check("statement", CheckStatus.SKIP, "no bound or rule was read from it")]
    return [
        Check.of(
            "statement", f"{count(rules, 'rule')} read: {count(len(doubts), 'disagreement')}", (), doubts
        )
    ]


def comparison_job(
    runner: Runner, sources: SchemaSources, tests: Sequence[Test], header: str | None
) -> tuple[int, list[str]]:
    """How many rules the statement gives, and a sentence on each disagreement."""
    assert sources.statement
    examples = examples_of(tests, header)
    understood = stated_schema(sources.statement, examples)
    if understood is None:
        return 0, []
    samples = [each.input for each in sources.statement.samples]
    judges: dict[str, Verdicts] = {}
    if load_schema(sources.written):
        judges["`read`"] = _ReadVerdicts(sources.written)
    if sources.validators:
        judges["the validator"] = InputCheck(runner, sources.validators)
    doubts = list(understood.refuted)
    for name, verdicts in judges.items():
        doubts += [
            f"{name} refuses the statement's sample {number}: {one_line(complaint.strip(), 200)}"
            for number, text in enumerate(samples, 1)
            if (complaint := verdicts.complaint(Input(text.encode())))
        ]
        finder = BoundFinder(verdicts, understood.schema, small_texts(examples) + samples[:1], _QUESTIONS)
        doubts += _other_bounds(understood.schema, finder, name)
    return sum(each.basis is Basis.STATEMENT for each in rules_of(understood.schema).values()), doubts


class _ReadVerdicts:
    """A written `read`, to be asked as a validator is."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema

    def complaint(self, given: Input) -> str | None:
        module = load_schema(self._schema)
        assert module
        try:
            module.split(decode_typed(given.read()), self._schema.framing)
        except (InvalidInputError, ProblemError) as error:
            return str(error)
        return None

    def overview(self, given: Input) -> str:
        return ""


def _other_bounds(schema: Schema, finder: BoundFinder, asked: str) -> Iterator[str]:
    sides = {
        BoundEnd(name, is_upper): side
        for name, bounds in bounds_of(schema).items()
        for is_upper, side in ((True, bounds.high), (False, bounds.low))
    }
    stated = {
        end: each
        for end, side in sides.items()
        for each in side
        if each.origin
        and each.origin.basis is Basis.STATEMENT
        and each.origin.words
        and not names_in(each.text)
    }
    for end, text in finder.ends(stated).items():
        limit, said = constant(text), constant(stated[end].text)
        if limit is None or limit == said:
            continue
        is_tighter = (limit < said) == end.is_upper
        if is_tighter and (len(sides[end]) > 1 or end in finder.unsure):  # Another rule may have been met.
            continue
        origin, extent = stated[end].origin, "at most" if end.is_upper else "at least"
        words = one_line(origin.words if origin else "", 100)
        yield f'{end.name} is {extent} {said:,} by the statement ("{words}"), but {limit:,} by {asked}'


def _limits(problem: Problem, statement: Statement) -> Iterator[str]:
    limits = problem.rules.limits
    if statement.time_seconds not in (None, limits.time_seconds):
        stated, own = f"{statement.time_seconds:g} s", f"{limits.time_seconds:g} s"
        yield f"the time limit is {stated} by the statement, but {own} here"
    if statement.memory_bytes and statement.memory_bytes != limits.memory_bytes:
        stated, own = size(statement.memory_bytes), size(limits.memory_bytes)
        yield f"the memory limit is {stated} by the statement, but {own} here"
