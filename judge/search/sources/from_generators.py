"""Inputs from the problem's generator functions, and from generator programs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from judge.core import store
from judge.core.case_sets import Entry
from judge.core.input import Basis, Input
from judge.core.rng import Rng
from judge.core.schema import Framing
from judge.problems.generation.calls import GeneratorEntry
from judge.problems.generation.recipes import program_inputs
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.problem_module import load_module
from judge.schema.reader import Case
from judge.search.schedule import SizeStep
from judge.search.sources.base import ROUND_BYTES, InputRequest, InputSource

_FEWEST_RUNS, _MOST_RUNS, _SHORT_ROUNDS = 16, 64, 8
_MOST_CASES = 4000
_SMALL_LEVELS = 4
_ONE_VALIDATED_IN = 32
_Drawn = tuple[GeneratorEntry, tuple[str, dict[str, Any]]]
_sizes: dict[str, list[tuple[int, int]]] = {}


def round_size(layout: Framing) -> int:
    """How many cases an ordinary round draws from generator functions."""
    return min(max(layout.most_to_generate, 40), 1000)


@dataclass(frozen=True)
class GeneratorInputs(InputSource):
    entries: tuple[tuple[str, Entry], ...]
    """Each with the file that it is from; that is empty for one that the user named."""


class GeneratorPrograms(GeneratorInputs):
    """They take turns, and get plain seeds in sequence, as a shell loop would give them."""

    def most_cases(self, request: InputRequest) -> int:
        return _FEWEST_RUNS if request.number < _SHORT_ROUNDS else _MOST_RUNS  # The programs may be slow.

    def inputs(self, runner: Runner, request: InputRequest) -> Iterator[Input]:
        short_rounds = min(request.number, _SHORT_ROUNDS)
        first = request.seed + short_rounds * _FEWEST_RUNS + (request.number - short_rounds) * _MOST_RUNS
        seeds = [(first + index) % 2**31 for index in range(request.most_cases)]
        _, entry = self.entries[request.number % len(self.entries)]
        for text, cases in program_inputs(runner, request.rules, entry, seeds, in_one_process=True):
            yield request.input(text, cases, Basis.GENERATOR)


class GeneratorFunctions(GeneratorInputs):
    """A size is met by choosing among the calls, and by narrowing the ranges of their parameters."""

    may_skip_validation = True

    def most_cases(self, request: InputRequest) -> int:
        layout = request.rules.schema.framing
        usual = round_size(layout)
        if request.step.is_preview:
            return 1
        if request.number < 2 * _SHORT_ROUNDS:
            return usual
        # Setting up a round costs as much as several runs, and large rounds would take nearly all the time.
        per_input = min(request.cases_per_input or usual, layout.most_to_generate)
        return max(usual, min(_MOST_RUNS * per_input, _MOST_CASES))

    def inputs(self, runner: Runner, request: InputRequest) -> Iterator[Input]:
        layout, drawn = request.rules.schema.framing, self._draw(request)
        if request.validates_all or not _sample_is_proper(drawn):
            cases = [call.validated(*draft) for call, draft in drawn]
        else:
            cases = [Case(text) for _, (text, _) in drawn]
        per_file = min(layout.max_cases, request.cases_per_input or layout.most_to_generate)
        per_file = max(layout.min_cases, per_file)
        for start in range(0, len(cases), per_file):
            for batch in framing.pack(cases[start : start + per_file], layout):
                if len(batch) >= layout.min_cases:
                    yield request.input(framing.join(batch, layout), batch, Basis.GENERATOR)

    def _measured_calls(self, request: InputRequest) -> dict[GeneratorEntry, tuple[int, int]]:
        """For each call: the length of its smallest cases, and the width of its widest range."""
        source = request.rules.schema.source
        module = load_module(source) if source else None
        calls = [GeneratorEntry(module, entry, file) for file, entry in self.entries]
        if (key := store.key_of(source, self.entries)) not in _sizes:
            _sizes[key] = [(len(call.draw("size", reach=0).text), call.widest_range) for call in calls]
        return dict(zip(calls, _sizes[key], strict=True))

    def _draw(self, request: InputRequest) -> list[_Drawn]:
        layout, sizes = request.rules.schema.framing, self._measured_calls(request)
        rng, count = Rng("round", request.seed, request.number), max(request.most_cases, layout.min_cases)
        least = min(length for length, _ in sizes.values())
        spread = max(2, *(max(length / least, width) for length, width in sizes.values()))
        top = min(24, 1 + math.ceil(math.log2(spread)))
        level = _level(request.step, top, rng)

        def within(factor: float) -> list[GeneratorEntry]:
            return [call for call, (length, _) in sizes.items() if length <= least * factor]

        calls, reach, at_size, budget = within(1.5 * 2**level), 2.0**level, count, float(ROUND_BYTES)
        if level >= top:  # A full file of one of the largest kinds, to find timeouts.
            greatest = max(map(max, sizes.values()))
            calls, reach = (
                [rng.choice([call for call in sizes if 2 * max(sizes[call]) >= greatest])],
                math.inf,
            )
            budget *= 5
            if layout.most_to_generate > 1:
                at_size, budget = layout.most_to_generate, math.inf
        small, drawn, module = within(3), [], calls[0].module
        with module.guard("a generator"):
            for index in range(count):
                if index == at_size or budget <= 0:
                    calls, reach = small, 2.0
                module.renew_guard()
                call = rng.choice(calls)
                text, parameters = call.draft(rng, reach)
                drawn.append((call, (text, parameters)))
                budget -= len(text)
        return drawn


def _level(step: SizeStep, top: int, rng: Rng) -> int:
    """How often the smallest cases are doubled. At `top`, nothing is narrowed."""
    if step.wanted.size is None:
        return top
    if step.is_small:
        return max(0, step.wanted.size.bit_length() - 2)
    return rng.randint(min(_SMALL_LEVELS, top), top)


def _sample_is_proper(drawn: list[_Drawn]) -> bool:
    """Validates each call's first case and a few more. Whether the rest can be used as they stand."""
    seen = set()
    for index, (call, (text, parameters)) in enumerate(drawn):
        if call not in seen or index % _ONE_VALIDATED_IN == 0:
            seen.add(call)
            case = call.validated(text, parameters)
            if case.text != text or case.totals:
                return False
    return True
