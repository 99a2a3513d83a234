"""A counterexample as text."""

from collections.abc import Iterator

from judge.core.results.counterexample import Counterexample, Validity
from judge.core.text import count, one_line, tail
from judge.core.verdict import Verdict
from judge.reports.stress_wording import doubt_line, heading
from judge.reports.summary import counterexample_line, shrinking_line
from judge.reports.terminal.layout import argument_lines, block

_MOST_RULES = 12


def counterexample_lines(example: Counterexample) -> Iterator[str]:
    yield f"  smallest failure found: {heading(example)}, {counterexample_line(example)}"
    yield from example_body(example)


def example_body(example: Counterexample) -> Iterator[str]:
    if example.verdict is Verdict.CE:
        yield from block(example.stderr)
        return
    yield from argument_lines(example.args)
    if example.files:
        yield f"  files: {one_line(', '.join(example.files), 300)}"
    yield from block(example.call, "call") if example.call else block(example.input, "input")
    for drawing in example.text_drawings:
        yield from block(drawing, "drawn")
    for each in example.outputs:
        yield from block(each.failure or each.output, one_line(", ".join(each.programs), 200))
    is_compared = example.verdict in (Verdict.WA, Verdict.PE) and not example.outputs
    if is_compared:
        yield from block(example.expected, "expected")
        yield from block(example.got, "got")
    if example.stderr.strip() and (example.call or not is_compared):
        yield from block(tail(example.stderr), "printed" if example.call else "end of standard error")
    if example.growth:
        yield f"  its cost grows {example.growth.words}"
    if example.found_by:
        yield f"  found by {example.found_by}"
    yield from (f"  {each.message}" for each in example.diagnoses)
    yield f"  {shrinking_line(example)}"
    yield from _validity_lines(example)


def _validity_lines(example: Counterexample) -> Iterator[str]:
    if example.validity is Validity.VALIDATED:
        yield "  validity: validated" + (f" (basis: {example.basis})" if example.basis else "")
        return
    yield f"  validity: inferred; {doubt_line(example)}"
    if example.unread:
        yield "  not understood:"
        yield from (f"    {one_line(sentence, 300)}" for sentence in example.unread)
    if rules := example.assumed_rules:
        yield "  assumed:"
        yield from (f"    {one_line(rule, 200)}" for rule in rules[:_MOST_RULES])
    if len(rules) > _MOST_RULES:
        yield f"    ... and {count(len(rules) - _MOST_RULES, 'more rule')}, in the report"
