"""The tests to add, as text."""

from collections.abc import Iterator, Sequence

from judge.core.results.strengthen import NewTest, StrengthenResult
from judge.core.text import count, one_line, size
from judge.reports.strengthening import headline, how_to_add, how_to_settle, reach
from judge.reports.summary import failure_words, number
from judge.reports.terminal.layout import argument_lines, block, table

_MOST_NAMES, _MOST_ROWS, _SHOWN_BYTES = 8, 15, 1000


def lines(result: StrengthenResult) -> Iterator[str]:
    yield headline(result)
    for test in result.added:
        yield f"\n{test.name}: {_catch(test)}"
        yield from _body(test)
    if result.groups:
        yield "\nThe programs, by the tests that they fail:"
    for group in result.groups[:_MOST_ROWS]:
        yield f"  {_names(group.programs)}"
        yield "    " + ", ".join(f"{name} {verdict}" for name, verdict in group.verdicts.items())
        if group.example:
            yield f"    {failure_words(group.example)}"
    yield from _rest(result.groups, "more group")
    if result.scores:
        yield "\nScores, once the tests are added:"
        rows = [[one_line(e.name, 60), number(e.before), "->", number(e.after)] for e in result.scores]
        yield from (f"  {row}" for row in table(rows[:_MOST_ROWS]))
        yield from _rest(result.scores, "more score")
    for test in result.set_aside:
        yield f"\nSet aside, {test.name}: {test.doubt}"
        yield f"  failed by {_names(test.exposes)}" if test.exposes else ""
        yield from _body(test)
    yield ""
    yield from filter(None, [*reach(result), how_to_settle(result), how_to_add(result)])


def _catch(test: NewTest) -> str:
    caught = [
        count(len(some), noun) for some, noun in ((test.exposes, "program"), (test.mutants, "mutant")) if some
    ]
    return f"catches {' and '.join(caught)}; {size(test.input_bytes)}, for the set '{test.set}'"


def _body(test: NewTest) -> Iterator[str]:
    yield from argument_lines(test.args)
    if test.input_bytes <= _SHOWN_BYTES:
        yield from block(test.input, "input")
        for drawing in test.text_drawings:
            yield from block(drawing, "drawn")
        yield from block(test.answer, "answer")
    yield f"  basis: {test.grounds}"


def _names(names: Sequence[str]) -> str:
    shown = ", ".join(one_line(name, 60) for name in names[:_MOST_NAMES])
    return shown + (f" and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else "")


def _rest(rows: Sequence[object], noun: str) -> Iterator[str]:
    if len(rows) > _MOST_ROWS:
        yield f"  ... and {count(len(rows) - _MOST_ROWS, noun)}, in the report"
