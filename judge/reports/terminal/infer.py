"""An inferred format as text."""

from collections.abc import Iterator

from judge.core.results.infer import InferResult
from judge.core.text import count


def lines(result: InferResult) -> Iterator[str]:
    if result.failure:
        yield f"No format was found: {result.failure}."
    elif not result.out:
        yield from result.source.splitlines()
    else:
        cases = sum(len(test.case_lines) for test in result.tests)
        yield f"Learned from {count(len(result.tests), 'test')} with {count(cases, 'case')}."
        yield f"{count(len(result.rules), 'rule')}, {len(result.weak_rules)} of them on little evidence."
        yield from (f"Not worked out: {each}." for each in result.unknown)
        yield f"Written to {result.out}. Check it against the statement."
