"""A problem's statement as plain text, whatever file it came from.

All text is in one notation. A formula stands between `$` signs where the file shows that it is one, and is
spelt `1 <= a_i <= 2 * 10^5`, `A_{i,j} != |S|`, `(n * (n - 1)) / (2)`, `sum n`, `a_1 ... a_n`. A paragraph, a
list item or a table's row is one line, and a row's cells are parted by ` | `. A block of preformatted lines
stands between lines of three backticks.
"""

from judge.core.record import record


@record
class Sample:
    input: str
    answer: str


@record
class Statement:
    path: str
    title: str = ""
    legend: str = ""
    input: str = ""
    """The Input section."""
    output: str = ""
    constraints: str = ""
    """The sections on constraints, subtasks and the ranges of the data."""
    notes: str = ""
    samples: tuple[Sample, ...] = ()
    time_seconds: float | None = None
    memory_bytes: int | None = None
    doubts: tuple[str, ...] = ()
    """A sentence on each thing that could be read in two ways, such as a pasted `105`."""
