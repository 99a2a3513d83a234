"""Turns tests into the evidence that a format is inferred from."""

from collections.abc import Iterable
from pathlib import Path

from judge.checking.headers import answer_sections
from judge.checking.streams import Span
from judge.core.problem import Test
from judge.core.spool import CHUNK, Spool
from judge.schema.inference.examples import Example


def example_of(name: str, input: bytes | Path, answer: Spool | None, header: str | None = None) -> Example:
    if answer is None or not answer.size:
        return Example(name, input)
    headed = answer_sections(Span.whole(answer), header)
    newlines = sum(answer.read(start, start + CHUNK).count(b"\n") for start in range(0, answer.size, CHUNK))
    end = answer.read(max(0, answer.size - 64), answer.size)
    lines = newlines - end[len(end.rstrip()) :].count(b"\n") + 1
    return Example(name, input, len(headed[1]) if headed else None, lines)


def examples_of(tests: Iterable[Test], header: str | None = None) -> list[Example]:
    return [
        example_of(test.name, Path(test.input.path), Spool.of_file(test.answer.path), header)
        for test in tests
    ]
