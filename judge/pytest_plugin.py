"""Fixtures for checking ports under pytest, which finds them once casejudge is installed."""

from collections.abc import Callable, Iterator
from typing import Any

import pytest

import judge


@pytest.fixture(scope="session")
def judge_workers() -> Iterator["judge.Workers"]:
    """One set of workers for the whole run. Pass it to any job as `workers=`."""
    with judge.Workers() as workers:
        yield workers


@pytest.fixture
def assert_ports_agree(judge_workers: "judge.Workers") -> Callable[..., "judge.GradeResult"]:
    """Takes the arguments of `judge.check_ports`, and fails the test with the shrunk input.

    A Python callable may be the `reference`, or come first: `assert_ports_agree(slug, "slug.rs")`.
    """

    def check(*arguments: Any, **options: Any) -> "judge.GradeResult":
        __tracebackhide__ = True
        if arguments and callable(arguments[0]):
            options["reference"], arguments = arguments[0], (None, *arguments[1:])
        options.setdefault("workers", judge_workers)
        result = judge.check_ports(*arguments, **options)
        if not result.ok:
            pytest.fail("\n".join([judge.format_result(result), *result.warnings]), pytrace=False)
        return result

    return check
