"""What the tests reach: the declared bounds, repeated cases, and the spread of answers."""

from collections import Counter, defaultdict
from typing import NamedTuple

from judge import store
from judge.checkers.excerpts import shown
from judge.checkers.headers import answer_sections
from judge.checkers.streams import Span
from judge.formats.reader import Field
from judge.generation.reference import proper_input
from judge.generation.suite import Suite
from judge.model.problem import Group, Test
from judge.model.results.audit import Check
from judge.model.rules import Rules
from judge.sandbox.runner import Runner
from judge.shrinking.fields import walk
from judge.spool import Spool
from judge.text import count, one_line
from judge.workers.executor import Executor, in_order

_WEAK_SHARE = 0.8


class Reach(NamedTuple):
    bounds: dict[tuple[str, str], tuple[bool, float]]
    """By (name, 'lower' or 'upper'): whether it was reached, and the widest such bound."""
    cases: list[str]
    answers: list[str]


def reach_job(runner: Runner, rules: Rules, test: Test) -> Reach:
    text, cases = proper_input(rules, Spool.of_file(test.input.path).read(), test.name)
    fields = [field for case in cases or () for _, field in walk(case.fields)]
    if cases is not None and rules.format.framing.style != "single":
        fields.append(
            Field(
                "the number of cases",
                "integer",
                len(cases),
                rules.format.framing.min_cases,
                rules.format.framing.max_cases,
            )
        )
    bounds: dict[tuple[str, str], tuple[bool, float]] = {}
    for field in fields:
        if field.kind == "grid":
            whole = "".join(field.value)
            found = [((f"{field.name} holding '{each}'", ""), each in whole, 0.0) for each in field.alphabet]
        else:
            values = (
                field.value
                if field.kind == "array"
                else [
                    len(field.value)
                    if field.kind == "word"
                    else float(field.value)
                    if field.kind == "real"
                    else field.value
                ]
            )
            name = f"the length of {field.name}" if field.kind == "word" else field.name
            found = [
                ((name, "lower"), field.low in values, field.low),
                ((name, "upper"), field.high in values, field.high),
            ]
        _merge(bounds, {key: (reached, bound) for key, reached, bound in found})
    answer = Span.whole(Spool.of_file(test.answer.path))
    sections = answer_sections(answer, rules.header)
    texts = [case.text for case in cases] if cases else [text]
    answers = [shown(body) for body in sections[1].bodies()] if sections else [shown(answer)]
    return Reach(bounds, [store.digest(each.encode())[:16] for each in texts], answers)


def _merge(
    known: dict[tuple[str, str], tuple[bool, float]], more: dict[tuple[str, str], tuple[bool, float]]
) -> None:
    """A bound that depends on another value, as in 1 <= u <= n, is reached if any case reaches its own."""
    for key, (reached, bound) in more.items():
        before = known.get(key, (False, bound))
        known[key] = before[0] or reached, (min if key[1] == "lower" else max)(before[1], bound)


def coverage_checks(executor: Executor, suite: Suite) -> list[Check]:
    tests = [
        (group.name, test)
        for group in suite.root.members
        if isinstance(group, Group)
        for test in group.tests()
    ]
    bounds: dict[tuple[str, str], tuple[bool, float]] = {}
    places: defaultdict[str, list[str]] = defaultdict(list)
    answers: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (name, test), reach in zip(
        tests, in_order(executor, reach_job, ((suite.problem.rules, test) for _, test in tests)), strict=True
    ):
        _merge(bounds, reach.bounds)
        answers[name].update(reach.answers)
        for number, digest in enumerate(reach.cases, 1):
            places[digest].append(f"{test.name} case {number}")
    return [_bounds_check(bounds), _repeats_check(list(places.values())), _spread_check(answers)]


def _bounds_check(bounds: dict[tuple[str, str], tuple[bool, float]]) -> Check:
    if not bounds:
        return Check("bounds", "skip", "the problem has no `read`, so it declares no bounds")
    missed = [
        f"{name} never reaches its {side} bound, {bound}" if side else f"no case has {name}"
        for (name, side), (reached, bound) in bounds.items()
        if not reached
    ]
    return Check(
        "bounds",
        "warn" if missed else "pass",
        f"{len(bounds) - len(missed)} of {len(bounds)} declared bounds are reached",
        tuple(missed),
    )


def _repeats_check(places: list[list[str]]) -> Check:
    total, repeated = (
        sum(map(len, places)),
        sorted((each for each in places if len(each) > 1), key=len, reverse=True),
    )
    surplus = total - len(places)
    details = tuple(f"{len(each)} times: {', '.join(each[:4])}" for each in repeated[:5])
    status = "warn" if surplus > total / 4 else "pass"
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
    return Check("spread of answers", "warn" if weak else "pass", summary, tuple(details))
