"""A problem's schema as a Python file, with comments on where each rule came from and on what is doubtful."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from judge.core.errors import InvalidInputError
from judge.core.input import Basis
from judge.core.problem import Test
from judge.core.results.infer import InferResult, SplitTest
from judge.core.schema import Origin, Schema
from judge.core.text import MIB, count, decode_typed, one_line
from judge.problems.best_schema import SchemaSources, best_schema
from judge.problems.generation.examples import examples_of
from judge.sandbox.runner import Runner
from judge.schema.inference.budget import Budget, OutOfBudgetError
from judge.schema.inference.document import NoLayoutError
from judge.schema.inference.examples import Example
from judge.schema.inference.learn import Inferred, learn
from judge.schema.parts.printing import printed
from judge.schema.parts.wording import rules_of
from judge.schema.problem_module import load_schema

_LEAST_SECONDS, _SECONDS_PER_MIB = 30, 1
_SPLIT_BYTES = 2 * MIB
_SOURCES = {Basis.WRITTEN: "from --bounds", Basis.VALIDATOR: "from the validator"}
_UNBOUNDED = "No upper bound was read for these, so they stay as small as in the tests; --bounds states one:"


def inference_job(
    runner: Runner, sources: SchemaSources, tests: Sequence[Test], header: str | None
) -> InferResult:
    """Any written `read` is left out, since the result is meant to become one."""
    sources, examples = sources._replace(written=Schema()), examples_of(tests, header)
    understood = best_schema(runner, sources, examples) if sources.statement else None
    learned: Inferred | None = None
    if understood is None:
        seconds = _LEAST_SECONDS + _SECONDS_PER_MIB * sum(each.size() for each in examples) // MIB
        try:
            learned = learn(examples, Budget(seconds), widen=False, generated=False)
        except NoLayoutError as error:
            return InferResult("", "", failure=str(error))
        except OutOfBudgetError:
            return InferResult("", "", failure=f"none was found within {seconds} s")
        understood = best_schema(runner, sources._replace(statement=None), examples, learned.schema)
        assert understood
    rules, path = rules_of(understood.schema), sources.statement.path if sources.statement else ""
    origins = {rule: _source(origin) for rule, origin in rules.items()}
    weak = tuple(rule for rule, origin in rules.items() if origin.is_weak)
    unknown = (*understood.notes, *(learned.unknown if learned else ()))
    is_mixed = bool(sources.statement or sources.validators or sources.bounds)
    remarks = {
        "The rules, and where each is from:": [f"{each}: {origins[each]}" for each in rules if is_mixed],
        "These rest on little evidence:": () if is_mixed else weak,
        _UNBOUNDED: understood.unbounded,
        "Not understood:": [f'"{sentence}"' for sentence in understood.unread],
        "Dropped, as a test breaks them:": understood.refuted,
        "In doubt:": understood.notes,
        "Not worked out:": learned.unknown if learned else (),
    }
    basis = "the statement and " * bool(path) + count(len(examples), "input")
    head = f'"""Inferred from {basis}. Check it against the statement."""\n\n'
    case_lines = learned.case_lines.items() if learned else _case_lines(understood.schema, examples)
    return InferResult(
        "",
        head + printed(understood.schema) + comments(remarks),
        tuple(SplitTest(name, lines) for name, lines in case_lines),
        rules=tuple(rules),
        weak_rules=weak,
        unknown=unknown,
        statement=Path(path).name,
        origins=origins,
        unread=understood.unread,
        refuted=understood.refuted,
        unbounded=understood.unbounded,
    )


def comments(remarks: Mapping[str, Sequence[str]]) -> str:
    """Each list under its heading. A statement's text gets into the file in no other way."""
    return "".join(
        f"\n\n# {heading}\n" + "".join(f"#   {one_line(each, 300)}\n" for each in lines)
        for heading, lines in remarks.items()
        if lines
    )


def _source(origin: Origin) -> str:
    if origin.basis is Basis.STATEMENT:
        return f'"{origin.words}"' if origin.words else "from the statement"
    return _SOURCES.get(origin.basis, "from the tests" + ", on little evidence" * origin.is_weak)


def _case_lines(schema: Schema, examples: Sequence[Example]) -> Iterator[tuple[str, tuple[int, ...]]]:
    module, room = load_schema(schema), _SPLIT_BYTES
    assert module
    for example in examples:
        if example.size() <= room:
            room -= example.size()
            with contextlib.suppress(InvalidInputError):  # --bounds may rule a test out.
                cases = module.split(decode_typed(example.data()), schema.framing)
                yield example.name, tuple(case.line for case in cases)
