"""What a stress test draws from and judges by, as plain data."""

from dataclasses import dataclass, replace

from judge.errors import UsageError
from judge.languages.snapshot import load_program
from judge.model.case_sets import Entry
from judge.model.problem import Problem, Solution
from judge.model.program import Program
from judge.model.rules import Rules
from judge.model.verdict import Verdict
from judge.options import StrPath
from judge.problems.validation import given_validator

SHRINK_SECONDS = 30.0
_FEWEST_RUNS, _MOST_RUNS, _SHORT_ROUNDS = 16, 64, 8


@dataclass(frozen=True)
class Plan:
    rules: Rules
    reference: Program
    sources: tuple[tuple[str, Entry], ...]
    """Generator calls, each with the file that it is from."""
    seed: int
    cases_per_input: int | None = None
    validator: Program | None = None
    brute_force: Program | None = None
    mistakes: tuple[tuple[str, Program], ...] = ()
    """Programs that are known to be wrong, each after the words for its mistake."""

    @property
    def is_bare(self) -> bool:
        """Whether inputs come whole from the user's own generator program."""
        return len(self.sources) == 1 and not self.sources[0][0]

    @property
    def round_size(self) -> int:
        """How many cases a round draws from generator functions."""
        return min(max(self.rules.format.framing.max_cases, 40), 1000)

    def program_runs(self, number: int) -> int:
        """How many inputs a round takes from a generator program: few at first, in case programs are slow."""
        return _MOST_RUNS if self.is_bare and number >= _SHORT_ROUNDS else _FEWEST_RUNS

    def cases_in(self, number: int) -> int:
        if self.is_bare:
            return self.program_runs(number)
        per_input = min(self.cases_per_input or self.round_size, self.rules.format.framing.max_cases)
        is_few_runs = number >= 2 * _SHORT_ROUNDS and per_input * 4 >= self.round_size
        return self.round_size * (4 if is_few_runs else 1)  # Setting up a round costs as much as a run.

    def runs_before(self, number: int) -> int:
        short = min(number, _SHORT_ROUNDS)
        return short * self.program_runs(0) + (number - short) * self.program_runs(number)


def plan_for(problem: Problem, seed: int, cases_per_input: int | None = None) -> Plan:
    if problem.reference is None:
        raise UsageError(f"{problem.folder} has no reference solution; name one with --reference")
    entries = (
        (each.path, entry) for each in problem.sets for recipe in each.recipes for entry in recipe.entries
    )
    distinct = {
        (
            entry.generator,
            entry.program,
            entry.args,
            tuple((p.name, p.kind, p.values) for p in entry.params),
        ): (file, entry)
        for file, entry in entries
        if entry.input is None
    }
    return Plan(problem.rules, problem.reference, tuple(distinct.values()), seed, cases_per_input)


def with_known_solutions(plan: Plan, problem: Problem) -> Plan:
    """Adds the problem's other programs, which help to explain a failure."""
    mistakes = tuple(
        (each.mistake or each.name, load_solution(problem, each))
        for each in problem.solutions
        if Verdict.WA in each.verdicts or Verdict.PE in each.verdicts
    )
    brute_force = load_solution(problem, problem.brute_force) if problem.brute_force else None
    return replace(plan, brute_force=brute_force, mistakes=mistakes)


def load_solution(problem: Problem, solution: Solution) -> Program:
    return load_program(solution.path, problem.languages, name=solution.name, trusted=True)


def with_programs(problem: Problem, reference: StrPath | None, validator: StrPath | None) -> Problem:
    """The programs that the user names take the place of the problem's own."""
    if reference:
        program = load_program(reference, problem.languages, trusted=True)
        problem = replace(problem, reference=program, brute_force=None)
    if validator:
        validators = (given_validator(validator, problem.languages),)
        problem = replace(problem, validators=validators, unusable_validators=())
    return problem
