"""Finds the cases that a checker program objects to."""

import dataclasses
import time
from collections.abc import Callable

from judge.checking.built_in import gather
from judge.checking.excerpts import checker_failure
from judge.checking.headerless import LinePairing
from judge.checking.pairing import HeaderPairing
from judge.core.comparison import Failure, FailureKind, Finding
from judge.core.errors import ProblemError
from judge.core.spool import Spool
from judge.core.text import one_line
from judge.core.verdict import Verdict

_SECONDS = 1.5
_SECONDS_FOR_THE_FIRST = 10


def blame_cases(
    finding: Finding, pairing: HeaderPairing | LinePairing, ask: Callable[[Spool], Finding], is_patient: bool
) -> Finding | None:
    """A case may differ from the answer and yet be right, so the checker is asked about the cases.

    It is shown the answer with some of the candidate's cases put in, and the suspects are halved.
    """
    paired = list(pairing.cases())
    failures = [*pairing.strays(), *(case for case in paired if isinstance(case, Failure))]
    places = dict(case for case in paired if not isinstance(case, Failure))
    official = [pairing.official(number).read() for number in range(1, len(pairing) + 1)]

    def finding_with(numbers: list[int]) -> Finding:
        parts = list(official)
        for number in numbers:
            parts[number - 1] = pairing.sections(number, places[number])[1].read().removesuffix(b"\n") + b"\n"
        return ask(Spool(b"".join(parts)))

    def has_time() -> bool:
        return is_patient or time.monotonic() - started < (_SECONDS if failures else _SECONDS_FOR_THE_FIRST)

    pending, started = [list(places)] if places else [], time.monotonic()
    try:
        if pending and finding_with([]).verdict is not Verdict.AC:  # The answer file is no valid output.
            pending = []
        while pending and has_time():
            suspects = pending.pop()
            if (said := finding_with(suspects)).verdict is Verdict.AC:
                continue
            if len(suspects) > 1:
                pending += [suspects[len(suspects) // 2 :], suspects[: len(suspects) // 2]]
                continue
            bodies = pairing.bodies(suspects[0], places[suspects[0]])
            failures.append(checker_failure(suspects[0], *bodies, one_line(said.message, 300)))
    except ProblemError:  # The verdict stands: the checker failed only on an output of our making.
        return None
    if not failures:
        return None
    if pending:
        message = f"{sum(map(len, pending))} more cases differ, and were not checked singly"
        failures.append(Failure(None, message=message, kind=FailureKind.VALUE))
    named = gather(finding.verdict, failures)
    return dataclasses.replace(finding, failures=named.failures, wrong_cases=named.wrong_cases)
