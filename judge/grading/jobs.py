"""What grading asks of a worker."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from judge.checkers.function import split_by_lines
from judge.errors import InvalidInputError, ProblemError
from judge.formats.problem_module import reading_module
from judge.grading.trial import NotRunnableError, Trial
from judge.languages.toolchain import find_toolchain
from judge.model.problem import File, Test
from judge.model.program import Language, Program
from judge.model.results.grade import CaseView, TestResult
from judge.model.rules import Rules
from judge.model.sandbox import Sandbox
from judge.model.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.spool import Spool
from judge.text import MIB, decode

_SECONDS_PER_CHUNK = 1.0
_SHOWN_INPUT = 12_000
_SHOWN_DRAWING = 150_000


class Chunk(NamedTuple):
    results: list[TestResult]
    compile_failure: str = ""
    compile_log: str = ""
    toolchain: str = ""


def sandbox_job(runner: Runner) -> Sandbox:
    return runner.sandbox


def toolchain_job(runner: Runner, language: Language) -> str:
    return find_toolchain(language).identity


def tests_job(
    runner: Runner,
    rules: Rules,
    program: Program,
    tests: Sequence[Test],
    peers: Sequence[str],
    stop_early: bool,
) -> Chunk:
    """Runs the first of the tests, and more until one may change what is still needed."""
    trial = Trial(runner, rules, program, peers)
    failure, results = trial.build.failure, []
    deadline = time.monotonic() + _SECONDS_PER_CHUNK
    for test in tests if not failure else ():
        test_input, answer = (Spool.of_file(file.path) for file in (test.input, test.answer))
        files = {name: Spool.of_file(file.path) for name, file in test.files}
        try:
            result, _ = trial.test(test.name, test_input, answer, test.checker, test.args, files)
        except NotRunnableError as error:
            failure = str(error)
            break
        results.append(result)
        may_skip_others = result.verdict is Verdict.TLE or (stop_early and result.verdict.is_rejection)
        if may_skip_others or time.monotonic() > deadline:
            break
    return Chunk(results, failure, trial.build.log, trial.build.toolchain.version)


def views_job(
    runner: Runner, rules: Rules, test_input: File, total: int, cases: Sequence[int | None]
) -> list[CaseView]:
    """The input and drawing of some cases of a file whose answer has `total`. None stands for the file."""
    spool = Spool.of_file(test_input.path)
    source = decode(spool.read()).removeprefix("\ufeff") if spool.size <= 16 * MIB and any(cases) else ""
    texts, draw = split_by_lines(source, total), None
    try:
        module = reading_module(rules.format.source)
        source = source or (decode(spool.read()) if module and spool.size <= _SHOWN_INPUT else "")
        parsed = module.split(source, rules.format.framing) if module and source else []
        if module and len(parsed) == total:
            texts, draw = [case.text for case in parsed], module.draw
    except (InvalidInputError, ProblemError):  # Then the file is shown whole.
        pass
    views = []
    for number in cases:
        index = (number or 1) - 1
        if (number or total == 1) and index < len(texts):
            drawing = draw(parsed[index]) if draw else ""
            shown = texts[index][:_SHOWN_INPUT]
            drawing = drawing if len(drawing) <= _SHOWN_DRAWING else ""
            views.append(CaseView(shown, drawing, clipped=len(shown) < len(texts[index])))
        else:
            views.append(CaseView(decode(spool.read(0, 3000)), whole_file=True, clipped=spool.size > 3000))
    return views
