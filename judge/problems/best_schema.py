"""The best schema that a problem has: a written `read`, or else all that its other parts say together."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from judge.core.errors import InvalidInputError, UsageError
from judge.core.input import Basis
from judge.core.problem import InputValidator, Problem
from judge.core.schema import Field, Schema
from judge.core.spool import Spool
from judge.core.statement import Statement
from judge.core.text import decode_typed
from judge.problems.generation.examples import example_of
from judge.problems.validation import InputCheck, validators_for
from judge.problems.validator_bounds import BoundEnd, BoundFinder, with_validated_ends
from judge.sandbox.runner import Runner
from judge.schema.inference.examples import Example
from judge.schema.inference.learn import infer
from judge.schema.parts.editing import CASES, between, bounds_of
from judge.schema.parts.formulas import constant
from judge.schema.problem_module import load_schema
from judge.schema.statements.reading import Understood, schema_of
from judge.schema.statements.stated_bounds import with_stated_bounds

_QUESTIONS = 120
_SMALL_BYTES, _MOST_ASKED = 5000, 3
_FAR = 10**30


class SchemaSources(NamedTuple):
    """What a problem says of its inputs, apart from its tests."""

    written: Schema = Schema()
    statement: Statement | None = None
    validators: tuple[InputValidator, ...] = ()
    bounds: str = ""

    @classmethod
    def of(cls, problem: Problem) -> Self:
        return cls(problem.rules.schema, problem.statement, validators_for(problem), problem.bounds)


def best_schema(
    runner: Runner, sources: SchemaSources, examples: Sequence[Example], inferred: Schema | None = None
) -> Understood | None:
    """Runs in a worker. The user's bounds outrank a statement, then come the validators and the examples.

    Where no statement gives a layout, `inferred` is the start, or else one is inferred now.
    """
    if load_schema(sources.written):
        return _narrowed(sources.written, sources.bounds)
    understood = stated_schema(sources.statement, examples) if sources.statement else None
    if understood is None:
        if inferred is None and examples and (found := infer(examples, generated=bool(sources.validators))):
            inferred = found.schema
        if inferred is None:
            return None
        notes = [f"{Path(each.path).name} gives no format" for each in [sources.statement] if each]
        understood = Understood(replace(inferred, basis=Basis.SAMPLES), notes=tuple(notes))
    if sources.validators:
        understood = _with_validators(runner, understood, sources.validators, examples)
    if sources.bounds:
        understood = _with_bounds(understood, sources.bounds, examples)
    return replace(understood, schema=replace(understood.schema, source=sources.written.source))


def stated_schema(statement: Statement, examples: Sequence[Example]) -> Understood | None:
    """The statement's own samples count as examples too, unless they fit no layout with the others."""
    known = {tuple(each.data().split()) for each in examples if each.size() <= _SMALL_BYTES}
    samples = [
        example_of(f"sample {number}", each.input.encode(), Spool(each.answer.encode()))
        for number, each in enumerate(statement.samples, 1)
        if tuple(each.input.encode().split()) not in known
    ]
    understood = schema_of(statement, [*examples, *samples])
    if understood is None and examples and samples:
        understood = schema_of(statement, examples)
    doubts = (each for each in statement.doubts if "sample" not in each)
    return understood and replace(understood, notes=(*doubts, *understood.notes))


def small_texts(examples: Sequence[Example]) -> list[str]:
    """A few inputs to ask a validator with. The larger come first, since their values differ more."""
    small = sorted((each for each in examples if each.size() <= _SMALL_BYTES), key=Example.size)
    return [decode_typed(each.data()) for each in reversed(small[:_MOST_ASKED])]


def _with_validators(
    runner: Runner, understood: Understood, validators: Sequence[InputValidator], examples: Sequence[Example]
) -> Understood:
    """Asks only about the ends that the statement leaves open."""
    schema = understood.schema
    wanted = [
        BoundEnd(name, is_upper)
        for name, bounds in bounds_of(schema).items()
        for is_upper, side in ((True, bounds.high), (False, bounds.low))
        if not any(each.origin and each.origin.basis is Basis.STATEMENT for each in side)
    ]
    finder = BoundFinder(InputCheck(runner, validators), schema, small_texts(examples), _QUESTIONS)
    unbounded = set(understood.unbounded)
    for end, text in finder.ends(wanted).items():
        changed = with_validated_ends(schema, {end: text})
        if not refusal(changed, examples):
            schema, unbounded = changed, unbounded - ({end.name} if end.is_upper else set())
    notes = understood.notes + ("the validator was not asked about every bound",) * finder.was_cut_short
    still = tuple(name for name in understood.unbounded if name in unbounded)
    return replace(understood, schema=schema, unbounded=still, notes=notes)


def _with_bounds(understood: Understood, text: str, examples: Sequence[Example]) -> Understood:
    schema = with_stated_bounds(understood.schema, text)
    before, after = bounds_of(understood.schema), bounds_of(schema)
    unbounded = (
        name for name in understood.unbounded if name not in after or before[name].high == after[name].high
    )
    outside = [f"--bounds rules out {fault}" for fault in [refusal(schema, examples)] if fault]
    return replace(understood, schema=schema, unbounded=tuple(unbounded), notes=(*understood.notes, *outside))


def refusal(schema: Schema, examples: Sequence[Example], room: int = 100_000) -> str:
    """How the schema refuses one of the examples, the smallest of which fill the room; else empty."""
    module = load_schema(schema)
    assert module
    for example in sorted(examples, key=Example.size):
        if (room := room - example.size()) < 0:
            break
        try:
            module.split(decode_typed(example.data()), schema.framing)
        except InvalidInputError as error:
            return f"test {example.name}, {error}"
    return ""


def _narrowed(written: Schema, text: str) -> Understood:
    """A written `read` is code, so its bounds can only be tightened, and only by numbers."""
    module = load_schema(written)
    if not text or module is None:
        return Understood(written)
    fields = (Field(name, "integer", bounds=between(-_FAR, _FAR)) for name in module.outline().names)
    outline = Schema(written.framing, parts=tuple(each for each in fields if each.name.isidentifier()))
    stated = with_stated_bounds(outline, text)
    ranges = {}
    for name, bounds in bounds_of(stated).items():
        lows, highs = ([constant(each.text) for each in side] for side in (bounds.low, bounds.high))
        if None in lows + highs or len(stated.parts) > len(outline.parts):
            raise UsageError(
                "with a written `read`, --bounds takes plain numbers; put other rules in the `read`"
            )
        if name != CASES and (max(lows), min(highs)) != (-_FAR, _FAR):
            ranges[name] = (max(lows), min(highs))
    narrowing = tuple((name, *each) for name, each in ranges.items())
    note = "--bounds narrows the written `read`; to widen a bound, edit the `read`"
    return Understood(replace(written, framing=stated.framing, narrowing=narrowing), notes=(note,))
