from collections.abc import Iterable, Sequence

from judge.errors import did_you_mean


def lines(rows: Iterable[object]) -> str:
    """Rows as text, one to a line: `lines([(n, m), *edges])`."""
    return "".join(
        (" ".join(map(str, row)) if isinstance(row, list | tuple) else str(row)) + "\n" for row in rows
    )


def check_shape(shape: str, known: Sequence[str]) -> None:
    if shape not in known:
        raise ValueError(f"there is no shape '{shape}'{did_you_mean(shape, known)}")


def window(low: int, high: int, width: int) -> tuple[int, int]:
    """The part of a range that is nearest to zero: at least `width` values, if there are so many."""
    start = max(low, min(-(width // 2), high - width + 1))
    return start, min(high, max(start + width - 1, width // 2))
