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
        statement = f"{result.statement} and " if result.statement else ""
        yield f"Learned from {statement}{count(len(result.tests), 'test')} with {count(cases, 'case')}."
        yield f"{count(len(result.rules), 'rule')}, {len(result.weak_rules)} of them on little evidence."
        yield from (f"Not worked out: {each}." for each in result.unknown)
        yield from (f'Not understood: "{each}"' for each in result.unread)
        yield from (f"Dropped: {each}." for each in result.refuted)
        if result.unbounded:
            yield f"No upper bound was read for {', '.join(result.unbounded)}."
        if result.needs_checker:
            yield "Several answers are right, so the file has a `check` for you to finish."
        yield f"Written to {result.out}. Check it against the statement."
