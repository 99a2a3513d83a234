"""The random inputs of each round. They depend on the seed and the round's number alone."""

import contextlib
import inspect
import math
from collections.abc import Iterator

from judge import framing, store
from judge.errors import UsageError
from judge.execution.runner import Runner
from judge.generation.calls import Call
from judge.generation.making import program_input
from judge.model.problem import Entry
from judge.reader import Case
from judge.rng import Rng
from judge.stressing.plan import Plan
from judge.workspace.author import load_author

_ORDINARY_BYTES = 200_000
_SMALL_LEVELS = 4


class Drawer:
    def __init__(self, runner: Runner, plan: Plan) -> None:
        self._runner, self._plan = runner, plan
        self._programs = [entry for _, entry in plan.sources if entry.program]
        self._calls: list[Call] = []
        if plan.rules.code and not plan.is_bare:
            author = load_author(plan.rules.code)
            self._calls = [Call(author, entry, file) for file, entry in plan.sources if entry.generator]
            for name, function in author.generators().items():  # One that no set calls is used if it can be.
                if all(call.entry.generator != name for call in self._calls):
                    with contextlib.suppress(UsageError):
                        line = inspect.unwrap(function).__code__.co_firstlineno
                        self._calls.append(Call(author, Entry(line, generator=name), plan.rules.code.path))
        if not self._calls and not self._programs:
            raise UsageError("the problem has no generators; pass --generator, or --from FILE")
        self._sizes = self._size_ranges()

    def _size_ranges(self) -> list[list[int]]:
        """How long each call's cases are at their smallest, and how wide its ranges are."""
        if not self._calls:
            return []
        record = store.cache_folder("sizes") / store.key_of(self._plan.rules.code, self._plan.sources)
        sizes: list[list[int]] | None = store.read_record(record)
        if sizes is None:
            sizes = [[len(call.draw("size", reach=0).text), call.widest_range] for call in self._calls]
            store.write_record(record, sizes)
        return sizes

    def inputs(
        self, number: int, most_cases: int, small_only: bool = False
    ) -> Iterator[tuple[str, list[Case] | None]]:
        """Each input's text, and its cases if they are known."""
        plan = self._plan
        if self._programs and (not self._calls or (number % 4 == 3 and not small_only)):
            for index in range(min(most_cases, 16)):
                # A user's generator gets plain seeds in sequence, as a shell loop would give it.
                seed = (plan.seed + number * plan.round_size + index) % 2**31
                yield program_input(
                    self._runner, plan.rules, self._programs[(number + index) % len(self._programs)], seed
                )
            return
        layout = plan.rules.framing
        per_file = max(layout.min_cases, min(layout.max_cases, plan.cases_per_input or layout.max_cases))
        cases = self._cases(number, max(most_cases, layout.min_cases), small_only)
        for start in range(0, len(cases), per_file):
            for batch in framing.pack(cases[start : start + per_file], layout):
                if len(batch) >= layout.min_cases:
                    yield framing.join(batch, layout), batch

    def _cases(self, number: int, count: int, small_only: bool) -> list[Case]:
        """Sizes double from round to round up to the limits; after that, small and large rounds take turns."""
        rng = Rng("round", self._plan.seed, number)
        least = min(size for size, _ in self._sizes)
        top = 1 + math.ceil(math.log2(max(2, *(max(size / least, width) for size, width in self._sizes))))
        top = min(top, 24)
        level = (
            number
            if number <= top
            else rng.choice((rng.randint(0, top), top))
            if number % 4 == 0
            else rng.randrange(_SMALL_LEVELS)
        )
        level = number % _SMALL_LEVELS if small_only else level
        calls = self._within(least * 1.5 * 2**level)
        budget: float = _ORDINARY_BYTES
        if level >= top:  # A full file of one of the largest kinds, to find timeouts.
            weights = [max(size, width) for size, width in self._sizes]
            calls = [
                rng.choice(
                    [
                        call
                        for call, weight in zip(self._calls, weights, strict=True)
                        if weight * 2 >= max(weights)
                    ]
                )
            ]
            budget = math.inf if self._plan.rules.framing.max_cases > 1 else 5 * _ORDINARY_BYTES
        small, cases = self._within(least * 3), []
        for index in range(count):
            is_filler = budget <= 0 or (level >= top and index >= self._plan.rules.framing.max_cases > 1)
            reach = 2.0 if is_filler else math.inf if level >= top else 2.0**level
            cases.append(
                rng.choice(small if is_filler else calls).draw(
                    "stress", self._plan.seed, number, index, reach=reach
                )
            )
            budget -= len(cases[-1].text)
        return cases

    def _within(self, size: float) -> list[Call]:
        return [
            call for call, (smallest, _) in zip(self._calls, self._sizes, strict=True) if smallest <= size
        ]
