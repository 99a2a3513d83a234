"""The order of cases by size."""

from judge.formats.fields import element_count, walk
from judge.formats.reader import Case


def order(case: Case) -> tuple[int, float, int, str]:
    """A strict order, so that shrinking always ends."""
    complexity = sum(field.kind.complexity(field.value) for _, field in walk(case.fields))
    return element_count(case.fields), complexity, len(case.text), case.text
