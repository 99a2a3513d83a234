"""The passes of the reduction, boldest first. Each goes on for as long as it makes the input smaller."""

from collections.abc import Callable, Iterator
from enum import Enum, auto

from judge.schema.kinds.edits import windows
from judge.schema.reader import Case
from judge.schema.shrinking import cuts, numbers, queries, text_edits, vertices, words
from judge.schema.shrinking.reduction import Cases, Reduction


class Pass(Enum):
    CASES = auto()
    OWN = auto()
    CUTS = auto()
    ROUNDS = auto()
    PAIRED_CUTS = auto()
    VALUES = auto()
    BISECTION = auto()
    LABELS = auto()
    TOKENS = auto()


ROUGH = (Pass.CASES, Pass.OWN, Pass.CUTS, Pass.ROUNDS, Pass.PAIRED_CUTS, Pass.VALUES)
FINE = (Pass.BISECTION, Pass.LABELS)
"""These take many runs, and are wasted on an input that is then replaced."""
UNDESCRIBED = (Pass.TOKENS,)
"""For an input that no `read` describes."""


def run_pass(reduction: Reduction, which: Pass) -> None:
    _PASSES[which](reduction)


def leap(reduction: Reduction, seed: int) -> None:
    """Stops at the first that fails."""
    for index in reduction.indexes():
        edits = cuts.leaps(reduction.part(index), seed, 1000 if reduction.is_cheap else 20)
        if reduction.attempt(reduction.edited(reduction.current, index, edit) for edit in edits):
            return


def _fewer_cases(reduction: Reduction) -> Iterator[Cases]:
    cases, suspects = reduction.current, reduction.suspects
    if suspects:
        likeliest = sorted(suspects, key=lambda index: len(cases[index].text))[:3]
        yield from ((cases[index],) for index in likeliest)
        yield from (cases[max(0, index - 1) : index + 1] for index in (*likeliest, suspects[0]))
        yield cases[: suspects[0] + 1]
    for first, size in windows(len(cases), (len(cases) + 1) // 2, 24):
        yield cases[:first] + cases[first + size :]


def _own_reductions(reduction: Reduction) -> Iterator[Cases]:
    cases = reduction.current
    for index in filter(lambda index: index >= 0, reduction.indexes()):
        yield from ((*cases[:index], case, *cases[index + 1 :]) for case in reduction.hook(cases[index]))


def _token_edits(reduction: Reduction) -> Iterator[Cases]:
    return ((Case(text),) for text in text_edits.text_edits(reduction.current[0].text))


def _repeatedly(options: Callable[[Reduction], Iterator[Cases]]) -> Callable[[Reduction], None]:
    def run(reduction: Reduction) -> None:
        while reduction.attempt(options(reduction)):
            pass

    return run


def _paired_cuts(reduction: Reduction) -> None:
    reduction.apply(cuts.merging_cuts)
    reduction.apply(cuts.paired_cuts)


def _values(reduction: Reduction) -> None:
    reduction.apply(numbers.all_at_once)
    reduction.apply(words.renamings)
    reduction.apply(cuts.simpler_values)
    if reduction.is_cheap:
        reduction.apply(cuts.simpler_pairs)


_PASSES: dict[Pass, Callable[[Reduction], None]] = {
    Pass.CASES: _repeatedly(_fewer_cases),
    Pass.OWN: _repeatedly(_own_reductions),
    Pass.CUTS: lambda reduction: reduction.apply(cuts.cuts),
    Pass.ROUNDS: lambda reduction: reduction.apply(queries.fewer_rounds),
    Pass.PAIRED_CUTS: _paired_cuts,
    Pass.VALUES: _values,
    Pass.BISECTION: numbers.bisect_each,
    Pass.LABELS: lambda reduction: reduction.apply(vertices.relabellings),
    Pass.TOKENS: _repeatedly(_token_edits),
}
