"""Reads every example by one layout. An example that does not fit corrects it, and all starts again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from judge.schema.inference.budget import Budget
from judge.schema.inference.document import MisfitError, NoLayoutError
from judge.schema.inference.examples import Example, smallest
from judge.schema.inference.fitting import Cases, Fitter
from judge.schema.inference.layout import FileLayout, LoopLayout, Scope, layout_of
from judge.schema.inference.rules.evidence import Evidence
from judge.schema.inference.sizes import SAME
from judge.schema.inference.skeleton import LineAt, LoopNode
from judge.schema.inference.tables import Tables
from judge.schema.inference.tracing import Trace

_SAMPLED_LINES = 120
_SAMPLED_BYTES = 300_000
_MOST_SAMPLED_FILES = 60
_BATCH_CHARACTERS = 1 << 19
_WHOLE_CHARACTERS = 12 << 20
_PIECE_CHARACTERS = 2 << 20
_MOST_CORRECTIONS = 40


class EvidenceGatherer:
    layout: FileLayout
    evidence: Evidence
    cases: Cases
    case_lines: dict[str, tuple[int, ...]]

    def __init__(self, examples: Sequence[Example], budget: Budget) -> None:
        self._budget = budget
        self._fit = Fitter(examples, budget, moves=10_000)
        small = self._fit.examples[:1] + smallest(self._fit.examples[1:_MOST_SAMPLED_FILES], _SAMPLED_BYTES)
        self._sampled: dict[Example, list[int]] = {each: [] for each in small}
        """The examples that the kinds of tokens are learned from, each with lines that must be sampled."""
        self._current = self._fit.examples[0]
        self.is_read_in_pieces = False
        """If so, no rule that ties cases together has been checked."""
        for _ in range(_MOST_CORRECTIONS):
            try:
                self._read_all()
                return
            except MisfitError as misfit:
                self._correct(self._current, misfit.line)
        raise NoLayoutError("the lines of the inputs are too unlike each other")

    def case_scope(self) -> Scope | None:
        """The scope that seems to hold the cases, if a framing can say how many there are."""
        last = self.layout.body[-1]
        if self.cases is Cases.NO or not isinstance(last, LoopLayout):
            return None
        size, counts = last.loop.size, {last.scope.round, *last.scope.operands()}
        others = (scope for scope in self.layout.root.inward() if scope is not last.scope)
        is_plain_count = not size or (size.form is SAME and not size.cost)
        return (
            last.scope
            if is_plain_count and not any(counts & set(each.operands()) for each in others)
            else None
        )

    def _correct(self, example: Example, line: int | None) -> None:
        lines = self._sampled.setdefault(example, [])
        if line is not None and line not in lines:
            lines.append(line)
            return
        self._fit.learn_from(example)
        for each in self._sampled.values():
            each.clear()

    def _trace(self, example: Example) -> Trace:
        self._current = example
        return self._fit.trace(example)

    def _read_all(self) -> None:
        self._find_layout()
        self.case_lines, scope = {}, self.case_scope()
        self.evidence = Evidence(self.layout, scope if self.cases is Cases.YES else None, self._budget)
        batch = None
        for tables in self._tables():
            if batch and batch.characters + tables.characters > _BATCH_CHARACTERS:
                self.evidence.observe(batch)
                batch = None
            batch = batch.extended(tables) if batch else tables
            del tables  # A large one must not stay while the next is read.
            if batch.characters > _BATCH_CHARACTERS:
                self.evidence.observe(batch)
                batch = None
        if batch:
            self.evidence.observe(batch)
        if scope and self.is_read_in_pieces:
            counts = list(map(len, self.case_lines.values()))
            self.evidence.rounds[scope] = min(counts), max(counts)
            self.evidence.totals.clear()

    def _find_layout(self) -> None:
        places: dict[int, list[LineAt]] = defaultdict(list)
        traces = list(map(self._trace, self._sampled))
        for trace, lines in zip(traces, self._sampled.values(), strict=True):
            for statement, found in trace.sample(self._fit.skeleton, _SAMPLED_LINES, lines).items():
                places[statement] += found
        self.cases, last = self._fit.cases(traces), self._fit.skeleton[-1]
        loop = last if isinstance(last, LoopNode) and self.cases is not Cases.NO else None
        is_certain = loop and (
            self.cases is Cases.YES or len(loop.body) > 1
        )  # Else it may be a square table.
        self.layout = layout_of(self._fit.skeleton, places, loop if is_certain else None)

    def _tables(self) -> Iterator[Tables]:
        skeleton = self._fit.skeleton
        for example in self._fit.examples:
            traces = [self._trace(example)]
            document = traces[0].document
            if self.cases is not Cases.NO:
                self.case_lines[example.name] = document.line_numbers(traces[0].lines[skeleton[-1].id])
            is_large = len(document.text) > _WHOLE_CHARACTERS and self.case_scope() is not None
            self.is_read_in_pieces |= is_large
            for piece in traces.pop().pieces(skeleton, _PIECE_CHARACTERS) if is_large else traces:
                yield Tables(self.layout).read(piece)
