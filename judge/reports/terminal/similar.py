"""The most alike pairs of sources, as text."""

from collections.abc import Iterator

from judge.core.results.similar import SimilarResult
from judge.core.text import count, one_line
from judge.reports.terminal.layout import table


def lines(result: SimilarResult) -> Iterator[str]:
    shown = [pair for pair in result.pairs if pair.a_sources]
    yield from table([[f"{pair.score:.0%}".rjust(4), one_line(pair.a), one_line(pair.b)] for pair in shown])
    compared = f"{count(result.compared, 'submission')} compared"
    if shown:
        yield f"\n{compared}. Likeness can have innocent causes: read the pairs in the report."
    else:
        yield f"{compared}; no two are much alike."
