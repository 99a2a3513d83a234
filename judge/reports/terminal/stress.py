"""A stress test's result as text."""

from collections.abc import Iterator

from judge.core.results.stress import StressResult
from judge.core.text import count, one_line
from judge.reports.stress_wording import agreement_line, heading, slowest_line
from judge.reports.summary import counterexample_line
from judge.reports.terminal.counterexample import example_body


def lines(result: StressResult) -> Iterator[str]:
    example, name = result.counterexample, one_line(result.candidate, 200)
    effort = f"{count(result.cases_tried, 'case')} in {result.seconds:.1f} s, seed {result.seed}"
    if example is None:
        ending = "; interrupted" if result.interrupted else ""
        yield f"{name}  no counterexample found  ({effort}{ending})"
        if result.input_range:
            yield f"  {agreement_line(result)}"
        if 0 < result.large_cases < result.cases_tried:
            small, share = result.cases_tried - result.large_cases, result.large_share
            yield f"  {small:,} small cases, and {result.large_cases:,} large in {share:.0%} of the time"
        if result.slowest:
            yield f"  {slowest_line(result.slowest)}"
        yield from (f"  {one_line(note, 600)}" for note in result.notes)
        return
    yield f"{name}  {heading(example)}  {counterexample_line(example)}  ({effort})"
    yield from example_body(example)
    yield from (f"  {one_line(note, 600)}" for note in result.notes)
    saved = (
        ("Input", result.input_path),
        ("Answer", result.answer_path),
        ("Unshrunk", result.unshrunk_path),
        ("Kept as", result.kept),
        ("Reproduce", result.reproduce),
    )
    yield from (f"{label}: {value}" for label, value in saved if value)
