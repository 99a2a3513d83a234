"""The `unordered` checker: which line one text has more often than the other."""

from collections import Counter

from judge.checking.headers import Header
from judge.checking.streams import Span, tidy_lines
from judge.core.comparison import Comparison
from judge.core.text import decode, one_line


def unordered_difference(expected: Span, got: Span, rule: Comparison, header: Header | None) -> str:
    """Empty if they have the same lines. Under a header on a line of its own, a line stays in its case."""
    wanted, given = _lines(expected, rule, header), _lines(got, rule, header)
    faults = [
        f"{fault} '{one_line(decode(next(iter(lines))[1]), 80)}'"
        + (f" (and {lines.total() - 1:,} more)" if lines.total() > 1 else "")
        for fault, lines in (("missing line", wanted - given), ("extra line", given - wanted))
        if lines
    ]
    return "; ".join(faults)


def _lines(span: Span, rule: Comparison, header: Header | None) -> Counter[tuple[bytes, bytes]]:
    """Each line, with the header above it. Blank lines have no place once order is gone."""
    lines, case = Counter[tuple[bytes, bytes]](), b""
    for line in filter(None, b"".join(tidy_lines(span.chunks())).split(b"\n")):
        if header and header.strict.fullmatch(b"\n" + line):
            case = line
        lines[case, line.lower() if rule.ignore_case else line] += 1
    return lines
