"""judge run"""

import dataclasses
import os
import select
import stat
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Unpack

from judge.commands.candidates import programs_of, sources_of, with_programs
from judge.commands.command_line import READS_TESTS, Call, Subcommand
from judge.commands.job import opened
from judge.commands.loading import advised, language_files, with_options
from judge.commands.output import say, show, warn
from judge.commands.parameters import Watch, job
from judge.core import store
from judge.core.errors import UsageError, did_you_mean, users_files
from judge.core.input import NO_FILE, File
from judge.core.options import Option, Options, StrPath, Topic, as_list
from judge.core.problem import Group, Problem, Test
from judge.core.results.run import RunResult
from judge.core.verdict import Verdict
from judge.grading.grader import precompile_peers
from judge.grading.plain_runs import run_program
from judge.problems.beside import problem_beside, save_case
from judge.problems.load import load_problem
from judge.problems.settings import split_function
from judge.workers.shared import Workers

_PIPE_SECONDS = 1.0
_SOURCE = "a source file, an executable, or a folder that holds one program"
_TESTS = "a folder of tests, or - to type or paste an input (default: the tests beside SOURCE)"


class NoTestsError(UsageError):
    """There is nothing to run the program on."""


@job
def run(
    source: Annotated[StrPath, Option("SOURCE", _SOURCE)],
    tests: Annotated[StrPath | None, Option("TESTS", _TESTS)] = None,
    *,
    stdin: str | bytes | None = None,
    answer: str | bytes | None = None,
    save: Annotated[bool, Option(None, "keep what you type, paste or pipe as a test beside SOURCE")] = False,
    first: Sequence[str] = (),
    **options: Unpack[Options],
) -> RunResult:
    """Runs a program on `stdin`, or else on `tests`, or else on the tests that lie beside it."""
    if stdin is None and (save or answer is not None):
        raise UsageError("an answer, and saving a test, need an input")
    path = Path(split_function(source)[0])
    files, warnings = language_files(options, [path])
    if tests is None:
        problem = problem_beside(path, files)
    else:
        problem = load_problem(tests, options.get("workspace"), files, lone_inputs=True)
    about_tests = problem.warnings if stdin is None else ()
    problem = dataclasses.replace(problem, warnings=about_tests + warnings)
    given = None if stdin is None else (_as_file(stdin), None if answer is None else _as_file(answer))
    problem = with_options(_with_one_test(problem, *given) if given else problem, options)
    problem = with_programs(problem, None, None, source)
    programs = programs_of(problem, source, (), options)
    if not (problem.tests or problem.case_sets):
        raise NoTestsError("; ".join([f"no test lies beside {source}", *problem.warnings]))
    saved = save_case(path, *given) if given and save else None
    with opened(problem, options, sources_of(programs)) as running:
        peers = precompile_peers(programs, is_repeated=options.get("workers") is not None)
        result = run_program(running.executor, running.prepared(), programs[0], as_list(first), peers)
    return dataclasses.replace(advised(result, problem), saved=str(saved or ""))


def _as_file(text: str | bytes) -> bytes:
    """What is pasted often lacks its last newline."""
    data = text.encode() if isinstance(text, str) else text
    return data + b"\n" if data and not data.endswith(b"\n") and b"\0" not in data else data


def _with_one_test(problem: Problem, test_input: bytes, answer: bytes | None) -> Problem:
    answer_file = NO_FILE if answer is None else File(str(store.put_blob(answer)))
    test = Test("input", File(str(store.put_blob(test_input))), answer_file)
    return dataclasses.replace(problem, tests=Group("", (test,)))


def main(
    call: Call,
    *,
    answer: Annotated[StrPath | None, Option("FILE", "the answer to what you type, paste or pipe")] = None,
    watch: Watch = False,
) -> int:
    values = call.values
    source = str(split_function(values["source"])[0])
    if not os.path.exists(source):  # Said now, and not after something has been pasted.
        raise UsageError(f"{source}: no such file or folder{did_you_mean(source, os.listdir())}")
    is_dash = values.get("tests") == "-"
    if is_dash:
        del values["tests"]
    if is_dash or answer or "save" in values:
        values |= _pasted(answer, "save" in values)
    elif "tests" not in values:
        values |= _piped()
    failing: list[str] = []

    def once(workers: Workers | None = None) -> int:
        try:
            result: RunResult = call.run(run, first=failing, workers=workers)
        except NoTestsError as lack:
            warn(f"{lack}, so standard input is its input")
            values.update(_pasted(None, False))
            return once(workers)
        if result.saved:  # From now on it is one of the tests.
            for name in ("stdin", "answer", "save"):
                values.pop(name, None)
        if failing and any(each.verdict is Verdict.SKIPPED for each in result.runs):
            show(result, to_stderr=True)
            say("Now all the tests:", to_stderr=True)
            result = call.run(run, workers=workers)
        if not result.compile_failure:
            failing[:] = [each.name for each in result.runs if each.is_rejected][:1]
        show(result)
        return result.exit_code

    if watch:
        from judge.commands.watch import watch as watch_files  # Only --watch needs it.

        watch_files(call, once)
    return once()


def _piped() -> dict[str, bytes]:
    """An input that is redirected or piped is meant for the program. A pipe that stays silent is not."""
    if sys.stdin is None:
        return {}
    mode = os.fstat(sys.stdin.fileno()).st_mode
    if not (stat.S_ISREG(mode) or stat.S_ISFIFO(mode)):
        return {}
    if not select.select([sys.stdin], [], [], _PIPE_SECONDS)[0]:
        warn("nothing has come on standard input; to wait for it, put - after the source")
        return {}
    data = sys.stdin.buffer.read()
    return {"stdin": data} if data else {}


def _pasted(answer_file: StrPath | None, save: bool) -> dict[str, bytes]:
    pasted = {}
    if answer_file:
        with users_files():
            pasted["answer"] = Path(answer_file).read_bytes()
    is_typed = sys.stdin is not None and sys.stdin.isatty()
    if is_typed:
        say("Type or paste the input, then press Ctrl-D on an empty line:", to_stderr=True)
    pasted["stdin"] = sys.stdin.buffer.read() if sys.stdin else b""
    if save and not pasted["stdin"].strip():
        raise UsageError("--save: the input is empty")
    if is_typed and save and not answer_file:
        say("Now its answer, then Ctrl-D (Ctrl-D alone saves the input with no answer):", to_stderr=True)
        if (answer := sys.stdin.buffer.read()).strip():
            pasted["answer"] = answer
    return pasted


COMMAND = Subcommand((run,), main, (*READS_TESTS, Topic.JUDGING, Topic.RUNNING))
