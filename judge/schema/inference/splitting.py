"""Splits inputs into their cases by the layout alone, which costs far less than learning the rules."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from judge.schema.inference.budget import Budget, OutOfBudgetError
from judge.schema.inference.document import MisfitError, NoLayoutError
from judge.schema.inference.examples import Example
from judge.schema.inference.fitting import Cases, Fitter
from judge.schema.inference.skeleton import LoopNode
from judge.schema.inference.tracing import Trace
from judge.schema.reader import Case


@dataclass(frozen=True)
class Split(Sequence[Case]):
    """Cases that are cut from the text as they are asked for, and have no fields."""

    case_lines: tuple[int, ...]
    """The line, from 1, on which each case begins."""
    preamble: Case | None
    """What stands before the first case, unless that is only the number of cases."""
    text: str = field(repr=False)
    offsets: Sequence[int] = field(repr=False)
    """Where each case begins in the text, and where the last one ends."""

    def __len__(self) -> int:
        return len(self.case_lines)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(places := range(len(self))[index], range):
            return [self[place] for place in places]
        text = self.text[self.offsets[places] : self.offsets[places + 1]].strip("\n") + "\n"
        return Case(text, preamble=self.preamble, line=self.case_lines[places])


def split_cases(
    examples: Sequence[Example], wanted: Iterable[str] | None = None, seconds: float = 2.0
) -> dict[str, Split]:
    """By name. An input that no layout fits within the CPU time is left out."""
    names = {example.name for example in examples} if wanted is None else set(wanted)
    splits: dict[str, Split] = {}
    with contextlib.suppress(NoLayoutError, OutOfBudgetError):  # What was split so far still holds.
        fit = Fitter(examples, Budget(seconds), moves=4000)
        waiting = [example for example in fit.examples if example.name in names]
        while misfit := _split_all(fit, waiting, splits):
            try:
                fit.learn_from(misfit)
            except NoLayoutError:
                waiting.remove(misfit)
    return splits


def _split_all(fit: Fitter, examples: list[Example], splits: dict[str, Split]) -> Example | None:
    """Stops at the first that does not fit."""
    traces = []
    for example in [*(document.example for document in fit.documents), *examples]:
        try:
            traces.append(fit.trace(example))
        except MisfitError:
            if example in examples:
                return example
    loop = fit.skeleton[-1] if traces and fit.cases(traces) is not Cases.NO else None
    for trace in traces[len(traces) - len(examples) :]:
        splits[trace.document.example.name] = _split(trace, loop if isinstance(loop, LoopNode) else None)
    return None


def _split(trace: Trace, loop: LoopNode | None) -> Split:
    document = trace.document
    starts = trace.lines[loop.id] if loop else [0]
    end = document.length - 1 if loop and loop.until else document.length
    offsets = document.offsets([*starts, max(end, starts[-1] if starts else 0)])
    preamble = document.text[: offsets[0]].strip("\n")
    shared = None if preamble.strip() in ("", str(len(starts))) else Case(preamble + "\n")
    return Split(document.line_numbers(starts), shared, document.text, offsets)
