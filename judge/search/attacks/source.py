"""Chooses attacks from the format and from what the programs do, as sources for the search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from judge.core.input import Input
from judge.core.program import Program
from judge.core.rng import Rng
from judge.sandbox.runner import Runner
from judge.search.attacks import (
    collinear,
    cpp_tables,
    long_paths,
    precision,
    python_tables,
    quicksort,
    shortest_paths,
    string_hashes,
    union_find,
)
from judge.search.attacks.attack import Attack, Victim
from judge.search.growth.pattern import AT_THE_BOUNDS
from judge.search.growth.source import PatternSource
from judge.search.growth.workshop import workshop_for
from judge.search.plan import Plan
from judge.search.sources.base import InputRequest, InputSource

_MODULES = (
    collinear,
    precision,
    string_hashes,
    cpp_tables,
    python_tables,
    shortest_paths,
    union_find,
    quicksort,
    long_paths,
)
ATTACKS: dict[str, Attack] = {module.ATTACK.title: module.ATTACK for module in _MODULES}
_MOST_VICTIMS = 24
_TELLING_RATIO = 2
"""A pattern goes to the bounds only if it costs so many times what a random input does."""


def attack_sources(plan: Plan, programs: Sequence[Program]) -> list[InputSource]:
    workshop, sources = workshop_for(plan.rules.schema, plan.template), list[InputSource]()
    for title, attack in ATTACKS.items():
        victims = tuple(filter(attack.aims_at, programs)) if attack.suits(workshop) else ()
        # An attack that does not depend on the program is the same for all.
        victims = victims[: _MOST_VICTIMS if attack.trial_size or attack is string_hashes.ATTACK else 1]
        if victims:
            rounds = len(victims) * max(1, len(attack.sizes))
            sources.append(AttackInputs(replace(plan, sources=()), victims, title, rounds))
    return sources


@dataclass(frozen=True)
class AttackInputs(PatternSource):
    title: str
    rounds: int
    share = 2.0

    def inputs(self, runner: Runner, request: InputRequest) -> Iterator[Input]:
        attack, workshop = ATTACKS[self.title], self.workshop
        step, turn = divmod(request.number, len(self.programs))
        victim = Victim(self.programs[turn], workshop, runner)
        patterns = list(attack.patterns(victim))
        most_cases = min(request.most_cases, workshop.most_cases)
        if attack.trial_size and len(patterns) == 1:  # Measuring would cost more than trying it.
            yield from filter(None, [workshop.largest(patterns[0], most_cases)])
        elif attack.trial_size:
            climber = self.climber(runner, victim.program) if patterns else None
            slowest = climber and climber.slowest(patterns, attack.trial_size, _TELLING_RATIO)
            yield from filter(None, [slowest and workshop.largest(slowest, most_cases)])
        elif attack.sizes[step] == AT_THE_BOUNDS:
            yield from filter(None, map(workshop.largest, patterns))
        else:
            rng = Rng(self.title, request.seed, request.number)
            seeded = [each._replace(seed=rng.randrange(1 << 30)) for each in patterns * attack.repeats]
            yield from workshop.files(seeded[: request.most_cases], attack.sizes[step])
