"""The programs that come with a problem."""

from judge.core.errors import UsageError
from judge.core.problem import Problem, Solution
from judge.core.program import Program
from judge.core.verdict import Verdict
from judge.programs.snapshot import load_program


def program_of(problem: Problem, solution: Solution) -> Program:
    if solution.unusable:
        raise UsageError(f"{solution.path}: {solution.unusable}")
    return solution.program or load_program(
        solution.path, problem.languages, name=solution.name, trusted=True
    )


def accepted_programs(problem: Problem) -> list[Program]:
    """Every program that is declared right and can be loaded, the reference first."""
    right = [each for each in problem.solutions if each.verdicts == (Verdict.AC,) and not each.unusable]
    programs = filter(None, [problem.reference, *(program_of(problem, each) for each in right)])
    return list({program.path: program for program in programs}.values())
