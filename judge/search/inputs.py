"""The random inputs of each round. They depend on the seed and the round's number alone."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from judge.core import store
from judge.core.rng import Rng
from judge.problems.generation.calls import Call
from judge.problems.generation.recipes import program_inputs
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.problem_module import load_module, load_schema
from judge.schema.reader import Case
from judge.search.growth import Order, Step
from judge.search.plan import Plan

Drawn = tuple[str, list[Case] | None]
"""Its text, and its cases if they are known."""
_ORDINARY_BYTES = 200_000
_SIZE_OF_A_FILE = 150
_SECONDS_TO_MAKE = 3.0
_SMALL_LEVELS = 4
_ONE_VALIDATED_IN = 32
_Draft = tuple[Call, tuple[str, dict[str, Any]]]
_sizes: dict[str, list[list[int]]] = {}


def round_inputs(runner: Runner, plan: Plan, order: Order, validate_all: bool = True) -> Iterator[Drawn]:
    if order.step:
        return _shaped_inputs(plan, order.number, order.most_cases, order.step)
    return InputMaker(runner, plan).inputs(order.number, order.most_cases, order.small_only, validate_all)


class InputMaker:
    """Draws on the problem's generators."""

    def __init__(self, runner: Runner, plan: Plan) -> None:
        self._runner, self._plan = runner, plan
        self._programs = [entry for _, entry in plan.sources if entry.program]
        self._calls, self._sizes = _calls_and_sizes(plan)

    def inputs(
        self, number: int, most_cases: int, small_only: bool = False, validate_all: bool = True
    ) -> Iterator[Drawn]:
        plan = self._plan
        if self._programs and (not self._calls or (number % 4 == 3 and not small_only)):
            # A user's generator gets plain seeds in sequence, as a shell loop would give it.
            first = plan.seed + plan.runs_before(number)
            seeds = [(first + index) % 2**31 for index in range(min(most_cases, plan.program_runs(number)))]
            entry = self._programs[(number // 4 if self._calls else number) % len(self._programs)]
            yield from program_inputs(self._runner, plan.rules, entry, seeds, in_one_process=True)
            return
        layout = plan.rules.schema.framing
        per_file = max(
            layout.min_cases, min(layout.max_cases, plan.cases_per_input or layout.most_to_generate)
        )
        drafts = self._drafts(number, max(most_cases, layout.min_cases), small_only)
        if validate_all or not _sample_is_proper(drafts):
            cases = [call.validated(*draft) for call, draft in drafts]
        else:
            cases = [Case(text) for _, (text, _) in drafts]
        for start in range(0, len(cases), per_file):
            for batch in framing.pack(cases[start : start + per_file], layout):
                if len(batch) >= layout.min_cases:
                    yield framing.join(batch, layout), batch

    def _level(self, rng: Rng, number: int, top: int) -> int:
        """Sizes double from round to round up to the limits; then small and large rounds take turns."""
        if number <= top:
            return number
        return rng.choice((rng.randint(0, top), top)) if number % 4 == 0 else rng.randrange(_SMALL_LEVELS)

    def _drafts(self, number: int, count: int, small_only: bool) -> list[_Draft]:
        rng, most_per_file = (
            Rng("round", self._plan.seed, number),
            self._plan.rules.schema.framing.most_to_generate,
        )
        least = min(size for size, _ in self._sizes)
        spread = max(2, *(max(size / least, width) for size, width in self._sizes))
        top = min(24, 1 + math.ceil(math.log2(spread)))
        level = number % _SMALL_LEVELS if small_only else self._level(rng, number, top)
        calls, reach, budget = self._within(least * 1.5 * 2**level), 2.0**level, float(_ORDINARY_BYTES)
        at_size = count
        if level >= top:  # A full file of one of the largest kinds, to find timeouts.
            weights = dict(zip(self._calls, map(max, self._sizes), strict=True))
            calls = [rng.choice([call for call in weights if weights[call] * 2 >= max(weights.values())])]
            reach = math.inf
            at_size, budget = (most_per_file, math.inf) if most_per_file > 1 else (count, 5 * budget)
        small, drafts = self._within(least * 3), []
        module = self._calls[0].module
        with module.guard("a generator"):
            for index in range(count):
                if index == at_size or budget <= 0:
                    calls, reach = small, 2.0
                module.renew_guard()
                call = rng.choice(calls)
                drafts.append((call, call.draft(rng, reach)))
                budget -= len(drafts[-1][1][0])
        return drafts

    def _within(self, size: float) -> list[Call]:
        return [
            call for call, (smallest, _) in zip(self._calls, self._sizes, strict=True) if smallest <= size
        ]


def _sample_is_proper(drafts: list[_Draft]) -> bool:
    """Validates each call's first case and a few more. Whether the rest can be used as they stand."""
    firsts = {call: index for index, (call, _) in reversed(list(enumerate(drafts)))}
    for index in sorted({*firsts.values(), *range(0, len(drafts), _ONE_VALIDATED_IN)}):
        call, draft = drafts[index]
        case = call.validated(*draft)
        if case.text != draft[0] or case.totals:
            return False
    return True


def _calls_and_sizes(plan: Plan) -> tuple[list[Call], list[list[int]]]:
    """The generator calls; and how long each one's cases are at their smallest, and how wide its ranges."""
    source = plan.rules.schema.source
    module = load_module(source) if source else None
    calls = [Call(module, entry, file) for file, entry in plan.sources if entry.generator]
    if (key := store.key_of(source, plan.sources)) not in _sizes:
        _sizes[key] = [[len(call.draw("size", reach=0).text), call.widest_range] for call in calls]
    return calls, _sizes[key]


def _shaped_inputs(plan: Plan, number: int, most_cases: int, step: Step) -> Iterator[Drawn]:
    """Inputs that are made from the format alone."""
    layout, module = plan.rules.schema.framing, load_schema(plan.rules.schema)
    assert module
    rng, wish, budget = Rng("shaped", plan.seed, number), step.wish, _ORDINARY_BYTES
    for _ in range(step.inputs):
        wanted = plan.cases_per_input or wish.cases
        if wanted is None:  # A brute force must get through the whole file.
            room = min(layout.most_to_generate, max(2, _SIZE_OF_A_FILE // (1 + (wish.size or 0))))
            wanted = rng.choice((1, rng.randint(1, room), room))
        wanted = max(1, layout.min_cases, min(wanted, layout.max_cases, most_cases))
        cases = module.generate(layout, rng, replace(wish, cases=wanted), _SECONDS_TO_MAKE)
        yield (text := framing.join(cases, layout)), cases
        most_cases, budget = most_cases - len(cases), budget - len(text)
        if most_cases <= 0 or budget <= 0:
            return
