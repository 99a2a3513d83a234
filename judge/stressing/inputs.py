"""The random inputs of each round. They depend on the seed and the round's number alone."""

import inspect
import math
from collections.abc import Iterator
from typing import Any

from judge import store
from judge.errors import UsageError
from judge.formats import framing
from judge.formats.problem_module import load_module
from judge.formats.reader import Case
from judge.generation.calls import Call, required_parameters
from judge.generation.recipes import program_inputs
from judge.model.case_sets import Entry
from judge.rng import Rng
from judge.sandbox.runner import Runner
from judge.stressing.plan import Plan

_ORDINARY_BYTES = 200_000
_SMALL_LEVELS = 4
_ONE_VALIDATED_IN = 32
_Draft = tuple[Call, tuple[str, dict[str, Any]]]
_sizes: dict[str, list[list[int]]] = {}


class InputMaker:
    def __init__(self, runner: Runner, plan: Plan) -> None:
        self._runner, self._plan = runner, plan
        self._programs = [entry for _, entry in plan.sources if entry.program]
        self._calls, self._sizes = _calls_and_sizes(plan)
        if not self._calls and not self._programs:
            raise UsageError("the problem has no generators; pass --generator, or --from FILE")

    def inputs(
        self, number: int, most_cases: int, small_only: bool = False, validate_all: bool = True
    ) -> Iterator[tuple[str, list[Case] | None]]:
        """Each input's text, and its cases if they are known."""
        plan = self._plan
        if self._programs and (not self._calls or (number % 4 == 3 and not small_only)):
            # A user's generator gets plain seeds in sequence, as a shell loop would give it.
            first = plan.seed + plan.runs_before(number)
            seeds = [(first + index) % 2**31 for index in range(min(most_cases, plan.program_runs(number)))]
            entry = self._programs[(number // 4 if self._calls else number) % len(self._programs)]
            yield from program_inputs(self._runner, plan.rules, entry, seeds, in_one_process=True)
            return
        layout = plan.rules.format.framing
        per_file = max(layout.min_cases, min(layout.max_cases, plan.cases_per_input or layout.max_cases))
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
        rng, most_per_file = Rng("round", self._plan.seed, number), self._plan.rules.format.framing.max_cases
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
    source = plan.rules.format.source
    if not source or plan.is_bare:
        return [], []
    module = load_module(source)
    calls = [Call(module, entry, file) for file, entry in plan.sources if entry.generator]
    for name, function in module.generators().items():  # One that no set calls is used, if it can be.
        if all(call.entry.generator != name for call in calls) and not required_parameters(function):
            line = inspect.unwrap(function).__code__.co_firstlineno
            calls.append(Call(module, Entry(line, generator=name), source.path))
    if (key := store.key_of(source, plan.sources)) not in _sizes:
        _sizes[key] = [[len(call.draw("size", reach=0).text), call.widest_range] for call in calls]
    return calls, _sizes[key]
