"""What a stress test draws from and judges by, as plain data."""

from dataclasses import dataclass, replace

from judge.core.case_sets import Entry
from judge.core.options import StrPath
from judge.core.problem import InputValidator, Problem
from judge.core.program import Program
from judge.core.rules import Rules
from judge.grading.trial import Trial
from judge.problems.validation import given_validator
from judge.programs.snapshot import load_program
from judge.sandbox.runner import Runner
from judge.schema.generating import Outline

SHRINK_SECONDS = 30.0
_FEWEST_RUNS, _MOST_RUNS, _SHORT_ROUNDS = 16, 64, 8
_MOST_CASES = 4000


@dataclass(frozen=True)
class Plan:
    rules: Rules
    reference: Program
    sources: tuple[tuple[str, Entry], ...] = ()
    """Generator calls, each with the file that it is from."""
    seed: int = 1
    cases_per_input: int | None = None
    outline: Outline | None = None
    """The format's sizes and shapes, if inputs are made from the format itself."""
    has_read: bool = False
    validators: tuple[InputValidator, ...] = ()
    has_every_validator: bool = True
    accepted: tuple[Program, ...] = ()
    """Other right solutions. Without a validator, they are witnesses to an inferred input."""
    known_inputs: tuple[str, ...] = ()
    """A few that are valid. A witness that objects to one of these is not heard."""
    assumed_rules: tuple[str, ...] = ()
    patience: float | None = None
    """How long the reference gets for a generator's input, if it may be a brute force."""
    notes: tuple[str, ...] = ()
    """What was guessed."""

    @property
    def makes_inputs(self) -> bool:
        return bool(self.sources or self.outline)

    @property
    def vouches(self) -> bool:
        """Whether an input that gets past the format and the validators is known to be valid."""
        is_written = self.has_read and not self.rules.schema.is_inferred
        return is_written or (bool(self.validators) and self.has_every_validator)

    @property
    def is_bare(self) -> bool:
        """Whether inputs come whole from the user's own generator program."""
        return len(self.sources) == 1 and not self.sources[0][0]

    @property
    def round_size(self) -> int:
        """How many cases a round draws from generator functions."""
        return min(max(self.rules.schema.framing.most_to_generate, 40), 1000)

    def trial(self, runner: Runner, program: Program) -> Trial:
        return Trial(runner, self.rules, program, reference=self.reference)

    def program_runs(self, number: int) -> int:
        """How many inputs a round takes from a generator program: few at first, in case programs are slow."""
        return _MOST_RUNS if self.is_bare and number >= _SHORT_ROUNDS else _FEWEST_RUNS

    def cases_in(self, number: int) -> int:
        if self.is_bare:
            return self.program_runs(number)
        per_input = min(self.cases_per_input or self.round_size, self.rules.schema.framing.most_to_generate)
        if number < 2 * _SHORT_ROUNDS:
            return self.round_size
        # Setting up a round costs as much as several runs, and large rounds would take nearly all the time.
        return max(self.round_size, min(_MOST_RUNS * per_input, _MOST_CASES))

    def runs_before(self, number: int) -> int:
        short = min(number, _SHORT_ROUNDS)
        return short * self.program_runs(0) + (number - short) * self.program_runs(number)


def with_programs(problem: Problem, reference: StrPath | None, validator: StrPath | None) -> Problem:
    """The programs that the user names take the place of the problem's own."""
    if reference:
        program = load_program(reference, problem.languages, trusted=True)
        problem = replace(problem, reference=program, brute_force=None)
    if validator:
        validators = (given_validator(validator, problem.languages),)
        problem = replace(problem, validators=validators, unusable_validators=())
    return problem
