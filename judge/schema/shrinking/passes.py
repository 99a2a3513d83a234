"""The passes of the descent, boldest first. Each goes on for as long as it makes the input smaller."""

from collections.abc import Callable, Iterator
from enum import Enum, auto

from judge.schema.kinds.edits import windows
from judge.schema.reader import Case
from judge.schema.shrinking import cuts, numbers, plain, queries, vertices
from judge.schema.shrinking.descent import Cases, Descent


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


def run_pass(descent: Descent, which: Pass) -> None:
    _PASSES[which](descent)


def leap(descent: Descent, seed: int) -> None:
    """Stops at the first that fails."""
    for index in descent.indexes():
        edits = cuts.leaps(descent.part(index), seed, 1000 if descent.is_cheap else 20)
        if descent.attempt(descent.edited(descent.current, index, edit) for edit in edits):
            return


def _fewer_cases(descent: Descent) -> Iterator[Cases]:
    cases, suspects = descent.current, descent.suspects
    if suspects:
        likeliest = sorted(suspects, key=lambda index: len(cases[index].text))[:3]
        yield from ((cases[index],) for index in likeliest)
        yield from (cases[max(0, index - 1) : index + 1] for index in (*likeliest, suspects[0]))
        yield cases[: suspects[0] + 1]
    for first, size in windows(len(cases), (len(cases) + 1) // 2, 24):
        yield cases[:first] + cases[first + size :]


def _own_reductions(descent: Descent) -> Iterator[Cases]:
    cases = descent.current
    for index in filter(lambda index: index >= 0, descent.indexes()):
        yield from ((*cases[:index], case, *cases[index + 1 :]) for case in descent.hook(cases[index]))


def _token_edits(descent: Descent) -> Iterator[Cases]:
    return ((Case(text),) for text in plain.text_edits(descent.current[0].text))


def _repeatedly(options: Callable[[Descent], Iterator[Cases]]) -> Callable[[Descent], None]:
    def run(descent: Descent) -> None:
        while descent.attempt(options(descent)):
            pass

    return run


def _paired_cuts(descent: Descent) -> None:
    descent.apply(cuts.merging_cuts)
    descent.apply(cuts.paired_cuts)


def _values(descent: Descent) -> None:
    descent.apply(numbers.all_at_once)
    descent.apply(cuts.simpler_values)
    if descent.is_cheap:
        descent.apply(cuts.simpler_pairs)


_PASSES: dict[Pass, Callable[[Descent], None]] = {
    Pass.CASES: _repeatedly(_fewer_cases),
    Pass.OWN: _repeatedly(_own_reductions),
    Pass.CUTS: lambda descent: descent.apply(cuts.cuts),
    Pass.ROUNDS: lambda descent: descent.apply(queries.fewer_rounds),
    Pass.PAIRED_CUTS: _paired_cuts,
    Pass.VALUES: _values,
    Pass.BISECTION: numbers.bisect_each,
    Pass.LABELS: lambda descent: descent.apply(vertices.relabellings),
    Pass.TOKENS: _repeatedly(_token_edits),
}
