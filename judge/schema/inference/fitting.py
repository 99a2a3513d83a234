"""A skeleton for the inputs met so far. It is found from a few, and again when one does not fit."""

from collections.abc import Sequence
from enum import Enum, auto

from judge.schema.inference.budget import Budget
from judge.schema.inference.document import Document, MisfitError, NoLayoutError, has_blank_lines, text_of
from judge.schema.inference.examples import Example
from judge.schema.inference.pricing import Prices, counts_in, look_like_edges_of
from judge.schema.inference.search import LayoutSearch
from judge.schema.inference.sizes import SAME, Count, Ref
from judge.schema.inference.skeleton import Block, LineNode, LoopNode
from judge.schema.inference.tracing import Trace, trace_whole

_SMALL_BYTES = 100_000
_FIRST_EVIDENCE = 8
_MOST_EVIDENCE = 20
_LAX, _LAX_MOVES = 0.15, 6000
"""A second search lets irregular lines through, so that cases are still told apart."""


class Cases(Enum):
    """Whether the rounds of the last loop are separate cases."""

    NO = auto()
    LIKELY = auto()
    YES = auto()


class Fitter:
    def __init__(self, examples: Sequence[Example], budget: Budget, moves: int) -> None:
        """The search makes at most so many `moves` before it settles for the best that it has."""
        self._moves = moves
        self.examples = sorted(examples, key=Example.size)
        self._budget = budget
        self._doubted: frozenset[str] = frozenset()
        self.skeleton: Block = ()
        self.documents: Sequence[Document] = ()
        """Those that the skeleton was found from."""
        self._uses_headers = False
        self._search([(example, text_of(example)) for example in _first_evidence(self.examples)])

    def trace(self, example: Example) -> Trace:
        """Raises MisfitError if the skeleton does not read it to its end."""
        self._budget.check()
        document = next((each for each in self.documents if each.example is example), None)
        document = document or Document(example, text_of(example), self.documents[0].keeps_blanks)
        trace = trace_whole(self.skeleton, document)
        if self._uses_headers and example.cases not in (None, trace.rounds[self.skeleton[-1].id][0]):
            raise MisfitError
        return trace

    def learn_from(self, example: Example) -> None:
        """Searches again, with an input that did not fit. If that fails, nothing changes."""
        if example.name in self._doubted or len(self.documents) >= _MOST_EVIDENCE:
            raise NoLayoutError(f"no layout that fits the other inputs fits {example.name}")
        self._doubted |= {example.name}
        texts = [(each.example, each.text) for each in self.documents]
        if not any(known is example for known, _ in texts):
            texts.append((example, text_of(example)))
        self._search(texts)

    def _search(self, texts: list[tuple[Example, str]]) -> None:
        if not any(text and not text.isspace() for _, text in texts):
            raise NoLayoutError("the inputs are empty")

        modes = [True, False] if any(has_blank_lines(text) for _, text in texts) else [False]
        readings = [[Document(example, text, keeps) for example, text in texts] for keeps in modes]
        has_headers = any((example.cases or 0) > 1 for example, _ in texts)
        for uses_headers in (True, False) if has_headers else (False,):
            for strictness, moves in ((1.0, self._moves), (_LAX, _LAX_MOVES)):
                if found := LayoutSearch(
                    self._budget, uses_headers, Prices(strictness), moves, self._doubted
                ).run(readings):
                    self.skeleton, self.documents = found
                    self._uses_headers = uses_headers
                    return
        raise NoLayoutError("no layout fits all of the inputs")

    def cases(self, traces: Sequence[Trace]) -> Cases:
        """Without headers, the evidence is the shape of the file and the length of its answer."""
        *before, loop = self.skeleton
        if not isinstance(loop, LoopNode):
            return Cases.NO
        counts = [(trace.document.example, trace.rounds[loop.id][0]) for trace in traces]
        is_counted = before == [LineNode(0)] and loop.size == Count(SAME, (Ref(0),))
        is_counted = is_counted and all(len(trace.document.tokens(0)) == 1 for trace in traces)
        if self._uses_headers or (is_counted and all(each.cases == rounds for each, rounds in counts)):
            return Cases.YES
        if not (is_counted or (not before and not loop.size)) or Ref(0) in counts_in(loop.body):
            return Cases.NO
        answers = [(each.answer_lines, rounds) for each, rounds in counts if each.answer_lines is not None]
        if len(loop.body) > 1:
            return Cases.LIKELY if all(lines >= rounds for lines, rounds in answers) else Cases.NO
        if is_counted and _are_edges(loop, traces):
            return Cases.NO
        is_line_for_line = all(lines == rounds for lines, rounds in answers)
        return Cases.LIKELY if is_line_for_line and any(rounds > 1 for _, rounds in answers) else Cases.NO


def _are_edges(loop: LoopNode, traces: Sequence[Trace]) -> bool:
    """Whether the lines are pairs that fill the range of their own count. A fixed large count is of cases."""
    counts = [trace.rounds[loop.id][0] for trace in traces]
    if sum(counts) < 3 or (len(set(counts)) == 1 and counts[0] > 20):
        return False
    for trace, count in zip(traces, counts, strict=True):
        lines = trace.sample((LineNode(0), loop), 60).get(loop.body[0].id, [])
        if not lines or not look_like_edges_of(loop, lines):
            return False
        if 2 * max(int(token) for line in lines for token in line.tokens()[:2]) < count:
            return False
    return True


def _first_evidence(examples: list[Example]) -> list[Example]:
    """The smallest are quick to try, and larger ones fit fewer layouts by chance."""
    small = [example for example in examples if example.size() <= _SMALL_BYTES] or examples[:1]
    if len(small) > _FIRST_EVIDENCE:
        small = [small[step * (len(small) - 1) // (_FIRST_EVIDENCE - 1)] for step in range(_FIRST_EVIDENCE)]
    of_several_cases = [example for example in examples if (example.cases or 0) > 1]
    return small if any(map(small.__contains__, of_several_cases)) else small + of_several_cases[:1]
