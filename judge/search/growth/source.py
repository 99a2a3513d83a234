"""Slow inputs, as a source for the search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from judge.core.input import Input
from judge.core.program import Program
from judge.core.rng import Rng
from judge.problems.validation import InputCheck
from judge.sandbox.runner import Runner
from judge.search.corpus import CorpusEntry
from judge.search.growth.climb import Climber
from judge.search.growth.meter import Meter
from judge.search.growth.pattern import PatternInput
from judge.search.growth.workshop import Workshop, workshop_for
from judge.search.plan import Plan
from judge.search.sources.base import InputRequest, InputSource

_TRIAL_SIZES = (1000, 2000, 60)
"""The small one has more luck where only a rare input is slow."""


def growth_sources(plan: Plan, programs: Sequence[Program]) -> list[InputSource]:
    return [SlowInputs(replace(plan, sources=()), tuple(programs))]


@dataclass(frozen=True)
class PatternSource(InputSource):
    """Makes inputs of patterns, for the programs that it aims at."""

    plan: Plan
    programs: tuple[Program, ...]
    has_sizes = False

    def most_cases(self, request: InputRequest) -> int:
        return max(self.plan.rules.schema.framing.most_to_generate, 1000)

    @property
    def workshop(self) -> Workshop:
        return workshop_for(self.plan.rules.schema, self.plan.template)

    def climber(self, runner: Runner, program: Program) -> Climber | None:
        """None if the program cannot be measured."""
        rules, workshop = self.plan.rules, self.workshop
        smallest = next(filter(None, (workshop.make(workshop.plain, size) for size in (1, 3, 10))), None)
        if smallest is None or rules.checker.interactive:
            return None
        meter, check = Meter(runner, rules, program, smallest), InputCheck(runner, self.plan.validators)
        return Climber(workshop, meter, lambda given: not check.fault(given)) if meter.is_usable else None


@dataclass(frozen=True)
class SlowInputs(PatternSource):
    """The first round needs no measuring. Each later one climbs, afresh or from the slowest so far."""

    title = "the search for slow inputs"
    least_rounds, uses_corpus = 3, True

    def parents(self, entries: Sequence[CorpusEntry], number: int) -> tuple[CorpusEntry, ...]:
        who = (number - 1) % len(self.programs)
        made = [each for each in entries if isinstance(each.given, PatternInput) and who in each.marks]
        slowest = sorted(made, key=lambda each: each.marks[who].cpu_seconds)[-2:]
        return tuple(CorpusEntry(replace(each.given, stdin=b""), None, {}, each.round) for each in slowest)

    def inputs(self, runner: Runner, request: InputRequest) -> Iterator[Input]:
        workshop, number = self.workshop, request.number
        most_cases = min(request.most_cases, workshop.most_cases)
        if number == 0:
            # Many tiny cases are slow for a program that clears a large table for each.
            many = workshop.make(workshop.bold, 1, most_cases) if most_cases > 100 else None
            yield from filter(None, [many, workshop.largest(workshop.bold, most_cases)])
        else:
            climber = self.climber(runner, self.programs[(number - 1) % len(self.programs)])
            known = [each.given.pattern for each in request.parents if isinstance(each.given, PatternInput)]
            rng, lap = Rng("slow", request.seed, number), (number - 1) // len(self.programs) % 3
            pattern = climber and climber.climb(rng, _TRIAL_SIZES[lap], known if lap == 1 else ())
            yield from filter(None, [pattern and workshop.largest(pattern, most_cases)])
