"""A stress test's result as text."""

from collections.abc import Iterator

from judge.model.results.stress import StressResult
from judge.reporting.summary import counterexample_line
from judge.reporting.terminal.counterexample import example_body
from judge.text import count, one_line


def lines(result: StressResult) -> Iterator[str]:
    example, name = result.counterexample, one_line(result.candidate, 200)
    effort = f"{count(result.cases_tried, 'case')} in {result.seconds:.1f} s, seed {result.seed}"
    if example is None:
        yield f"{name}  no counterexample found  ({effort}{'; interrupted' * result.interrupted})"
        return
    yield f"{name}  {example.verdict}  {counterexample_line(example)}  ({effort})"
    yield from example_body(example)
    saved = (
        ("Input", result.input_path),
        ("Answer", result.answer_path),
        ("Kept as", result.kept),
        ("Reproduce", result.reproduce),
    )
    yield from (f"{label}: {value}" for label, value in saved if value)
