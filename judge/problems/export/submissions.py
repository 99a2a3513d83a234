"""The submissions/ folder of an exported package."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from judge.core.problem import Problem, Solution
from judge.core.program import Program
from judge.core.results.grade import SubmissionResult
from judge.core.verdict import Verdict
from judge.problems.export.groups import has_points, plain
from judge.programs.snapshot import load_program

_FOLDERS = {
    Verdict.AC: "accepted",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",
    Verdict.CE: "",
}
_PORTABLE = ("c", "cpp", "python")

Graded = Mapping[Solution, tuple[Program, SubmissionResult | None]]
"""There is no result for the reference, nor where the toolchain is missing."""


def solutions_to_export(problem: Problem, all_solutions: bool, notes: list[str]) -> dict[Solution, Program]:
    assert problem.reference
    reference = Solution(problem.reference.name, problem.reference.path)
    programs = {
        each: load_program(each.path, problem.languages, trusted=True)
        for each in (reference, *problem.solutions)
    }
    foreign = [
        each
        for each in problem.solutions
        if programs[each].language.id not in _PORTABLE and not all_solutions
    ]
    if foreign:
        names = ", ".join(each.name for each in foreign)
        notes.append(f"left out {names}: only C, C++ and Python are included, unless --all-solutions")
    return {each: program for each, program in programs.items() if each not in foreign}


def submission_files(
    problem: Problem, graded: Graded, is_legacy: bool, notes: list[str]
) -> Iterator[tuple[str, bytes]]:
    taken = set()
    for index, (solution, (program, result)) in enumerate(graded.items()):
        if result and result.verdict not in solution.verdicts:
            fault = "is declared wrong, but passes every test: `judge strengthen` looks for one that it fails"
            notes.append(
                f"left out {solution.name}, which {fault if result.accepted else _surprise(solution, result)}"
            )
            continue
        verdicts = (result.verdict,) if result else solution.verdicts
        folders = {_FOLDERS.get(verdict, "wrong_answer") for verdict in verdicts}
        if is_legacy and has_points(problem) and result and _scores_in_part(problem, result):
            folders = {"partially_accepted"}
        if len(folders) > 1 or "" in folders:
            notes.append(f"left out {solution.name}: no folder of the format fits its verdict")
            continue
        name = f"submissions/{folders.pop()}/{plain(Path(solution.path).stem)}"
        name = f"{name}_{index}" if name in taken else name
        taken.add(name)
        for file, content in program.files:
            is_plain = len(program.files) == 1 and not program.entry_class
            yield name + Path(file).suffix if is_plain else f"{name}/{file}", content


def _surprise(solution: Solution, result: SubmissionResult) -> str:
    return f"is declared {' or '.join(solution.verdicts)}, but gets {result.verdict}"


def _scores_in_part(problem: Problem, result: SubmissionResult) -> bool:
    return not result.accepted and 0 < (result.score or 0) < (problem.tests.points or 0)
