"""Learns a whole format: the layout from a few inputs, then the rules from all of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from judge.formats.inference.budget import Budget, OutOfBudgetError
from judge.formats.inference.document import MisfitError
from judge.formats.inference.examples import Example
from judge.formats.inference.fitting import Cases, Fit, NoLayoutError
from judge.formats.inference.layout import Layout, Repeat, layout_of
from judge.formats.inference.printing.code import comments
from judge.formats.inference.printing.module import framing_of, print_module
from judge.formats.inference.rules.assumptions import Assumptions, ties_rounds_together
from judge.formats.inference.rules.evidence import Evidence
from judge.formats.inference.sizes import SAME
from judge.formats.inference.skeleton import Place, Trace
from judge.formats.inference.tables import Tables
from judge.model.format import Format
from judge.model.program import ModuleSource
from judge.text import count

_SAMPLED_LINES = 120
_SAMPLED_BYTES = 300_000
_MOST_SAMPLED_FILES = 60
_BATCH_CHARACTERS = 1 << 19
_MOST_CORRECTIONS = 40


@dataclass(frozen=True)
class Inferred:
    format: Format
    text: str
    """The Python file that holds its `read`."""
    rules: tuple[str, ...]
    weak: tuple[str, ...]
    """Those of the rules that rest on little evidence."""
    unknown: tuple[str, ...]
    case_lines: dict[str, tuple[int, ...]]
    """By example: the line, from 1, on which each case begins."""


def infer(
    examples: Sequence[Example], seconds: float = 10.0, *, widen: bool = False, generated: bool = False
) -> Inferred | None:
    """None if no layout fits them all, or if `seconds` of CPU time run out.

    `widen` lets upper bounds pass what was seen, for when a validator has the last word. `generated` says
    that the examples are a random generator's, whose least sizes are a habit and no sign of a bound.
    """
    try:
        return learn(examples, Budget(seconds), widen=widen, generated=generated)
    except (NoLayoutError, OutOfBudgetError):
        return None


def learn(examples: Sequence[Example], budget: Budget, *, widen: bool, generated: bool) -> Inferred:
    """As `infer`, but raises NoLayoutError or OutOfBudgetError."""
    study = Study(examples, budget)
    evidence, cases = study.evidence, None
    last = evidence.layout.body[-1]
    if isinstance(last, Repeat) and study.cases is not Cases.NO and study.can_frame():
        is_one_list = study.cases is Cases.LIKELY and ties_rounds_together(evidence, last.scope)
        cases = None if is_one_list else last.scope
    assumptions = Assumptions(evidence, cases, widen=widen, is_generated=generated)
    draft = print_module(assumptions)
    if cases and study.cases is Cases.LIKELY:
        draft.unknown.append("the answers have no case headers, so it is a guess that the cases are separate")
    heading = f'"""Inferred from {count(len(examples), "input")}. Check it against the statement."""'
    weak = tuple(rule for rule, is_weak in draft.rules.items() if is_weak)
    unknown = tuple(dict.fromkeys(draft.unknown))
    remarks = [*comments("These rest on little evidence:", weak), *comments("Not worked out:", unknown)]
    text = "\n".join([heading, "", *draft.lines, *(["", *remarks] if remarks else []), ""])
    is_split = cases is not None or study.cases is Cases.YES
    return Inferred(
        Format(framing_of(assumptions), ModuleSource("inferred", "read.py", (("read.py", text.encode()),))),
        text,
        rules=tuple(draft.rules),
        weak=weak,
        unknown=unknown,
        case_lines={each.name: study.case_lines[each.name] if is_split else (1,) for each in examples},
    )


class Study:
    """Reads every example by one layout. An example that does not fit corrects it, and all starts again."""

    def __init__(self, examples: Sequence[Example], budget: Budget) -> None:
        self._budget = budget
        self.fit = Fit(examples, budget)
        self._sampled: dict[Example, list[int]] = {example: [] for example in _small_ones(self.fit.examples)}
        """The examples that the kinds of tokens are learned from, each with lines that must be sampled."""
        self._current = self.fit.examples[0]
        for _ in range(_MOST_CORRECTIONS):
            try:
                self._read_all()
                return
            except MisfitError as misfit:
                self._correct(self._current, misfit.line)
        raise NoLayoutError("the lines of the inputs are too unlike each other")

    def can_frame(self) -> bool:
        """Whether a framing can say how many cases there are."""
        last = self.evidence.layout.body[-1]
        assert isinstance(last, Repeat)
        if not last.loop.size:
            return True
        others = [scope for scope in self.evidence.layout.root.inward() if scope is not last.scope]
        is_shared = any(set(scope.operands()) & set(last.scope.operands()) for scope in others)
        return last.loop.size.form is SAME and not last.loop.size.cost and not is_shared

    def _correct(self, example: Example, line: int | None) -> None:
        lines = self._sampled.setdefault(example, [])
        if line is not None and line not in lines:
            lines.append(line)
            return
        self.fit.learn_from(example)
        for each in self._sampled.values():
            each.clear()

    def _trace(self, example: Example) -> Trace:
        self._current = example
        return self.fit.trace(example)

    def _read_all(self) -> None:
        layout, self.cases = self._layout()
        last = layout.body[-1]
        independent = last.scope if isinstance(last, Repeat) and self.cases is Cases.YES else None
        self.evidence = Evidence(layout, independent, self._budget)
        self.case_lines: dict[str, tuple[int, ...]] = {}
        for tables in self._batches(layout):
            self.evidence.observe(tables)

    def _layout(self) -> tuple[Layout, Cases]:
        places: dict[int, list[Place]] = defaultdict(list)
        traces = list(map(self._trace, self._sampled))
        for trace, lines in zip(traces, self._sampled.values(), strict=True):
            for statement, found in trace.sample(self.fit.skeleton, _SAMPLED_LINES, lines).items():
                places[statement] += found
        return layout_of(self.fit.skeleton, places), self.fit.cases(traces)

    def _batches(self, layout: Layout) -> Iterator[Tables]:
        batch = Tables(layout)
        for example in self.fit.examples:
            trace, tables = self._trace(example), Tables(layout)
            if self.cases is not Cases.NO:
                self.case_lines[example.name] = trace.document.line_numbers(
                    trace.lines[self.fit.skeleton[-1].id]
                )
            tables.read(trace)
            del trace  # The text of a large input need not stay while its rules are checked.
            if batch.characters and batch.characters + tables.characters > _BATCH_CHARACTERS:
                yield batch
                batch = Tables(layout)
            if batch.characters:
                batch.extend(tables)
            else:
                tables.extend(batch)
                batch = tables
        yield batch


def _small_ones(examples: list[Example]) -> list[Example]:
    small, total = examples[:1], 0
    for example in examples[1:_MOST_SAMPLED_FILES]:
        total += example.size()
        if total <= _SAMPLED_BYTES:
            small.append(example)
    return small
