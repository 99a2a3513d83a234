"""A counterexample as text."""

from collections.abc import Iterator

from judge.model.results.counterexample import Counterexample
from judge.model.verdict import Verdict
from judge.reporting.summary import counterexample_line, shrinking_line
from judge.reporting.terminal.layout import block
from judge.text import tail


def counterexample_lines(example: Counterexample) -> Iterator[str]:
    yield f"  smallest failure found: {example.verdict}, {counterexample_line(example)}"
    yield from example_body(example)


def example_body(example: Counterexample) -> Iterator[str]:
    if example.verdict is Verdict.CE:
        yield from block(example.stderr)
        return
    yield from block(example.input, "input")
    if example.verdict in (Verdict.WA, Verdict.PE):
        yield from block(example.expected, "expected")
        yield from block(example.got, "got")
    elif example.stderr.strip():
        yield from block(tail(example.stderr), "end of standard error")
    yield from (f"  {each.message}" for each in example.diagnoses)
    yield f"  {shrinking_line(example)}"
