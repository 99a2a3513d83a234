"""The descent: take the first smaller input that still fails, until there is none."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from judge.formats.framing import fits
from judge.formats.kinds.edits import windows
from judge.formats.reader import Case, Read
from judge.model.format import Framing
from judge.shrinking.fields import order
from judge.shrinking.passes import Passes
from judge.shrinking.plain import text_order, text_passes
from judge.shrinking.rebuild import rebuild

T = TypeVar("T")
FirstFailing = Callable[[Iterator[T]], T | None]
"""Draws on a stream of inputs, and returns one that fails in the same way, or None if none does."""


def _descend(
    start: T,
    key: Callable[[T], Any],
    passes: Callable[[T], Iterable[Iterator[T]]],
    first_failing: FirstFailing[T],
) -> Iterator[T]:
    """Yields each step, so that a caller who runs out of time keeps the last."""
    tried: set[int] = set()
    current = start

    def fresh(options: Iterator[T], bound: Any) -> Iterator[T]:
        for option in options:
            size = key(option)
            if size < bound and hash(size) not in tried:
                tried.add(hash(size))
                yield option

    while True:
        bound = key(current)
        better = next(
            (
                found
                for options in passes(current)
                if (found := first_failing(fresh(options, bound))) is not None
            ),
            None,
        )
        if better is None:
            return
        yield (current := better)


def shrink_cases(
    cases: Sequence[Case],
    framing: Framing,
    read: Read,
    first_failing: FirstFailing[tuple[Case, ...]],
    suspects: Sequence[int] = (),
    extra: Callable[[Case], Iterable[Case]] = lambda case: (),
    is_cheap: Callable[[], bool] = lambda: True,
) -> Iterator[tuple[Case, ...]]:
    """`suspects` index the cases known to be wrong; `extra` gives the author's own reductions."""
    start = tuple(cases)

    def fewer(current: tuple[Case, ...]) -> Iterator[tuple[Case, ...]]:
        if current is start and suspects:
            likeliest = sorted(suspects, key=lambda index: len(start[index].text))[:3]
            yield from ((start[index],) for index in likeliest)
            yield from (start[max(0, index - 1) : index + 1] for index in (*likeliest, suspects[0]))
            yield start[: suspects[0] + 1]
        for first, size in windows(len(current), (len(current) + 1) // 2, 24):
            yield current[:first] + current[first + size :]

    def replacing(
        current: tuple[Case, ...], index: int, edits: Iterable[Case | None]
    ) -> Iterator[tuple[Case, ...]]:
        return ((*current[:index], case, *current[index + 1 :]) for case in edits if case)

    def passes(current: tuple[Case, ...]) -> Iterator[Iterator[tuple[Case, ...]]]:
        yield fewer(current)
        indexes = sorted(range(len(current)), key=lambda index: -len(current[index].text))[:8]
        edits = {index: Passes(current[index], read) for index in indexes}
        for index in indexes:
            yield replacing(current, index, extra(current[index]))
        for name in ("cuts", "paired_cuts", "merging_cuts", "simpler_values", "simpler_pairs"):
            for index in indexes:
                chosen = islice(
                    getattr(edits[index], name)(), None if is_cheap() or name != "simpler_pairs" else 0
                )
                yield replacing(current, index, (rebuild(edit, read) for edit in chosen))
        for index in indexes:
            yield replacing(
                current,
                index,
                (rebuild(edit, read) for edit in edits[index].leaps(4000 if is_cheap() else 60)),
            )

    def valid_only(options: Iterator[tuple[Case, ...]]) -> tuple[Case, ...] | None:
        return first_failing(option for option in options if fits(option, framing))

    def key(option: tuple[Case, ...]) -> tuple[int, int, float, tuple[str, ...]]:
        if len(option) > 8:  # Too many to weigh closely; what matters is how many there are.
            return len(option), sum(len(case.text) for case in option), 0, tuple(case.text for case in option)
        sizes = [order(case) for case in option]
        return (
            len(option),
            sum(size[0] for size in sizes),
            sum(size[1] for size in sizes),
            tuple(size[3] for size in sizes),
        )

    return _descend(start, key, passes, valid_only)


def shrink_text(text: str, first_failing: FirstFailing[str]) -> Iterator[str]:
    return _descend(text, text_order, text_passes, first_failing)
