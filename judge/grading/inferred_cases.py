"""Tells a failed test's cases apart when nobody has described the format. It changes no verdict or score.

Inference is slow to load and only a rejection needs it, so it is imported where it is used.
"""

import dataclasses
import functools
import os
from typing import TYPE_CHECKING

from judge.checking.streams import Span
from judge.core.comparison import Finding
from judge.core.problem import Group, Test
from judge.core.results.grade import TestResult
from judge.core.rules import Rules
from judge.core.schema import Schema
from judge.core.spool import Spool
from judge.core.text import MIB

if TYPE_CHECKING:
    from judge.sandbox.runner import Runner
    from judge.schema.inference.examples import Example
    from judge.schema.inference.splitting import Split

MOST_TO_SPLIT = 16 * MIB
_SECONDS = 2.0
_EXAMPLES = 20
_MOST_FOR_AN_EXAMPLE = MIB // 4


class ExampleTests:
    """Which tests a format is learned from: for a visible test, only visible ones."""

    def __init__(self, root: Group) -> None:
        self._root = root

    @functools.cached_property
    def _smallest(self) -> tuple[set[str], list[Test]]:
        tests = sorted(self._root, key=_size)
        return self._root.hidden_tests(), [test for test in tests if _size(test) <= _MOST_FOR_AN_EXAMPLE]

    def about(self, test: Test) -> tuple[Test, ...]:
        """No tests at all if it is too large to be worth it."""
        if _size(test) > MOST_TO_SPLIT:
            return ()
        hidden, tests = self._smallest
        chosen = [each for each in tests if each.name not in hidden or test.name in hidden][:_EXAMPLES]
        return tuple(chosen if test in chosen else [*chosen, test])


def _size(test: Test) -> int:
    return os.path.getsize(test.input.path)


class InferredFormat:
    """What a worker has learned from some tests."""

    def __init__(self, tests: tuple[Test, ...], header: str | None) -> None:
        self._tests, self._header = tests, header

    @functools.cached_property
    def _examples(self) -> "list[Example]":
        from judge.problems.generation.examples import examples_of

        return examples_of(self._tests, self._header)

    @functools.cached_property
    def splits(self) -> "dict[str, Split]":
        from judge.schema.inference.splitting import split_cases

        return split_cases(self._examples, seconds=_SECONDS)

    @functools.cached_property
    def schema(self) -> Schema | None:
        from judge.schema.inference.learn import infer

        inferred = infer(self._examples, seconds=_SECONDS)
        return inferred.schema if inferred else None


_inferred: dict[object, InferredFormat] = {}


def inferred_from(tests: tuple[Test, ...], header: str | None) -> InferredFormat:
    stamps = [os.stat(file.path) for test in tests for file in (test.input, test.answer)]
    key = (
        header,
        *(test.name for test in tests),
        *((each.st_ino, each.st_size, each.st_mtime_ns) for each in stamps),
    )
    if key not in _inferred:
        if len(_inferred) >= 4:
            del _inferred[next(iter(_inferred))]
        _inferred[key] = InferredFormat(tests, header)
    return _inferred[key]


def may_have_cases(result: TestResult) -> bool:
    """Whether it failed on some line of an answer of several lines, which nothing has divided yet."""
    first = result.failures[0] if result.failures else None
    return (
        first is not None and first.line is not None and result.cases == 1 and "\n" in first.expected.strip()
    )


def naming_job(
    runner: "Runner", rules: Rules, evidence: tuple[Test, ...], test: Test, result: TestResult
) -> TestResult:
    """The result with its wrong case named, if the inputs and the answer divide in one way alone."""
    from judge.checking.headerless import InputCases, with_cases_named

    split = inferred_from(evidence, rules.header).splits.get(test.name)
    total, answer = len(split or ()), Span.whole(Spool.of_file(test.answer.path))
    if split is None or not 1 < total <= answer.newlines() + 1 or answer.size > MOST_TO_SPLIT:
        return result
    is_whole = not result.output.endswith(" …")
    finding = with_cases_named(
        Finding(result.verdict, result.failures),
        answer,
        Span.whole(Spool(result.output.encode())) if is_whole else None,
        (test.checker or rules.checker).comparison,
        InputCases([case.text for case in split]),
    )
    if finding.cases is None:
        return result
    return dataclasses.replace(
        result, failures=finding.failures, cases=total, wrong_cases=finding.wrong_cases, headerless=True
    )
