"""How a program's cost grows with the size of its input."""

from judge.core.record import record


@record
class Growth:
    words: str
    """Such as "about n²"."""
    size_name: str
    unit: str
    """Of the costs: "steps", or "seconds" of CPU time without starting up."""
    sizes: tuple[int, ...]
    costs: tuple[float, ...]
