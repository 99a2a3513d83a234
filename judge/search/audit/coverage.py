"""What the tests reach: the declared bounds, repeated cases, and the spread of answers."""

from collections import Counter, defaultdict
from typing import NamedTuple

from judge.checking.excerpts import shown
from judge.checking.headers import answer_sections
from judge.checking.streams import Span
from judge.core import store
from judge.core.errors import InvalidInputError
from judge.core.problem import Problem, Test
from judge.core.results.audit import Check, CheckStatus
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.text import count, one_line
from judge.problems.generation.reference import proper_input
from judge.sandbox.runner import Runner
from judge.schema.kinds.base import Reached
from judge.schema.reading.coverage import bounds_reached, merge_reached
from judge.workers.executor import Executor, in_order

_WEAK_SHARE = 0.8


class Reach(NamedTuple):
    bounds: Reached
    cases: list[str]
    answers: list[str]
    fault: str = ""


def reach_job(runner: Runner, rules: Rules, test: Test) -> Reach:
    try:
        text, cases = proper_input(rules, Spool.of_file(test.input.path).read(), test.name)
    except InvalidInputError as error:
        return Reach({}, [], [], str(error))
    bounds = {} if cases is None else bounds_reached(cases, rules.schema.framing)
    answer = Span.whole(Spool.of_file(test.answer.path))
    sections = answer_sections(answer, rules.header)
    texts = [case.text for case in cases] if cases else [text]
    answers = [shown(body) for body in sections[1].bodies()] if sections else [shown(answer)]
    return Reach(bounds, [store.digest(each.encode())[:16] for each in texts], answers)


def coverage_checks(executor: Executor, problem: Problem) -> tuple[list[Check], list[Test]]:
    """The checks, and the tests whose inputs are valid."""
    tests, valid, faults = list(problem.tests), [], []
    bounds: Reached = {}
    places: defaultdict[str, list[str]] = defaultdict(list)
    answers: defaultdict[str, Counter[str]] = defaultdict(Counter)
    reaches = in_order(executor, reach_job, ((problem.rules, test) for test in tests))
    for test, reach in zip(tests, reaches, strict=True):
        if reach.fault:
            faults.append(reach.fault)
            continue
        valid.append(test)
        merge_reached(bounds, reach.bounds)
        answers[test.name.rpartition("/")[0] or "the tests"].update(reach.answers)
        for number, digest in enumerate(reach.cases, 1):
            places[digest].append(f"{test.name} case {number}")
    checks = []
    if faults or (bounds and not problem.case_sets):  # Case sets are validated as they are generated.
        summary = f"`read` accepts {len(valid)} of {count(len(tests), 'input')}"
        checks.append(Check.of("valid inputs", summary, faults[:20]))
    if valid:
        checks += [_bounds_check(bounds), _repeats_check(list(places.values())), _spread_check(answers)]
    return checks, valid


def _bounds_check(bounds: Reached) -> Check:
    if not bounds:
        return Check("bounds", CheckStatus.SKIP, "the problem has no `read`, so it declares no bounds")
    missed = [
        f"{name} never reaches its {side} bound, {bound}" if side else f"no case has {name}"
        for (name, side), (reached, bound) in bounds.items()
        if not reached
    ]
    summary = f"{len(bounds) - len(missed)} of {len(bounds)} declared bounds are reached"
    return Check.of("bounds", summary, doubts=missed)


def _repeats_check(places: list[list[str]]) -> Check:
    total = sum(map(len, places))
    repeated = sorted((each for each in places if len(each) > 1), key=len, reverse=True)
    surplus = total - len(places)
    details = tuple(f"{len(each)} times: {', '.join(each[:4])}" for each in repeated[:5])
    status = CheckStatus.WARN if surplus > total / 4 else CheckStatus.PASS
    return Check(
        "repeated cases", status, f"{surplus:,} of {count(total, 'case')} repeat an earlier one", details
    )


def _spread_check(answers: dict[str, Counter[str]]) -> Check:
    details, weak = [], []
    for name, counter in answers.items():
        commonest, times = counter.most_common(1)[0]
        total = counter.total()
        details.append(
            f"{name}: {count(len(counter), 'distinct answer')} in {count(total, 'case')}; "
            f"{times / total:.0%} are '{one_line(commonest, 30)}'"
        )
        if total >= 10 and times > _WEAK_SHARE * total:
            weak.append(name)
    summary = (
        f"nearly every answer is the same in {', '.join(weak)}, which makes a weak set"
        if weak
        else "no set is nearly all one answer"
    )
    return Check("spread of answers", CheckStatus.WARN if weak else CheckStatus.PASS, summary, tuple(details))
