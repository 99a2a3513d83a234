"""The words that every format uses for a search's result."""

from judge.core.input import Basis
from judge.core.results.counterexample import Counterexample
from judge.core.results.stress import SlowestInput, StressResult
from judge.core.text import count, size
from judge.core.verdict import Verdict

_DOUBTS = {
    Basis.STATEMENT: "it keeps to what was understood of the statement",
    Basis.SAMPLES: "it keeps to what the samples show",
    Basis.BEYOND_SAMPLES: "nothing shows that such an input is allowed",
}


def heading(example: Counterexample) -> str:
    """The verdict, unless no program is known to be at fault."""
    is_by_output = example.verdict in (Verdict.WA, Verdict.PE)
    if example.step_beyond:
        return f"{'differs' if is_by_output else 'fails'} if {example.step_beyond}"
    if example.outputs and is_by_output:
        return "outputs differ"
    if example.unread:
        them = "the sentence that was" if len(example.unread) == 1 else "the sentences that were"
        return f"{'differs' if is_by_output else example.verdict} if the input keeps to {them} not understood"
    return example.verdict


def doubt_line(example: Counterexample) -> str:
    advice = "no validator has seen this input, so check that it is legal"
    if example.basis not in _DOUBTS:
        return advice
    return f"{advice}; {_DOUBTS[example.basis]} (basis: {example.basis})"


def agreement_line(result: StressResult) -> str:
    verb = "it agrees" if result.answers_checked else "nothing failed"
    return f"{verb} on {count(result.distinct_inputs, 'distinct input')} of {result.input_range}"


def slowest_line(slowest: SlowestInput) -> str:
    share = f"{slowest.seconds / slowest.limit_seconds:.0%} of the limit"
    took = f"took {slowest.program} {slowest.seconds:.2f} s"
    growth = f"; its cost grows {slowest.growth.words}" if slowest.growth else ""
    return f"the slowest input, of {size(slowest.input_bytes)}, {took}, {share}{growth}"


def sentence(line: str) -> str:
    return f"{line[:1].upper()}{line[1:].removesuffix('.')}."
