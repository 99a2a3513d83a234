"""Why a program was rejected, from what its build said and what its run did."""

import dataclasses
import functools
import re

from judge.checking.output_checker import OutputChecker
from judge.checking.streams import Span
from judge.core import text
from judge.core.errors import ProblemError
from judge.core.input import Input, spool_of
from judge.core.program import Family
from judge.core.results.cause import Cause, CauseKind, plain_cause
from judge.core.results.grade import TestResult
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.grading.near_misses import is_right_so_far, near_miss
from judge.grading.prompts import outputs_without_prompts
from judge.grading.trials import Trials
from judge.programs.diagnostics import own_place
from judge.programs.executable import Build
from judge.programs.observer import Observation, Observer
from judge.programs.sanitizer import quoted_line, summarise
from judge.sandbox.file_trouble import Trouble, find_file_trouble

_MOST_COMPARED = 2 * text.MIB
_MOST_PROMPTED = 64 << 10
_MOST_PACED = 4 << 10
"""A run that looks for prompts is stopped at each token of its input."""
_REPEATED = 4096
_SHORTEST_ECHO = 7
_END_OF_INPUT = re.compile(r"\bEOFError\b|\bNoSuchElementException\b(?=.*java\.util\.Scanner)", re.S)
_FRAME = re.compile(r"\s*(at |no fi(le|eld) |\$[0-9A-F]{8})|.*\[0x[0-9a-f]+\]$|-{16}$")
_HINTED = (CauseKind.OPENS_FILE, CauseKind.READS_ARGUMENTS, CauseKind.CONFINEMENT)
_FOR_PROMPTS = (CauseKind.EXTRA_LINE, CauseKind.WORDING, CauseKind.CHARACTER, CauseKind.EXTRA_TEXT)


def with_cause(result: TestResult, cause: Cause | None) -> TestResult:
    """Trouble with a file is also told in the failure itself, which is all that a stress test shows."""
    if cause and cause.kind in _HINTED:
        first = result.failures[0]
        message = "; ".join(filter(None, [first.message, f"hint: {cause.message}"]))
        result = dataclasses.replace(
            result, failures=(dataclasses.replace(first, message=message), *result.failures[1:])
        )
    return dataclasses.replace(result, cause=cause and dataclasses.replace(cause, test=result.name))


def compile_cause(build: Build) -> Cause:
    if build.would_accept and build.program.language.family is Family.PYTHON:
        return Cause(CauseKind.PYTHON_2, build.failure)
    return Cause(CauseKind.OTHER_DIALECT if build.would_accept else CauseKind.COMPILE_ERROR, build.failure)


def file_cause(runs: Observer, run: Observation) -> Cause | None:
    trouble = None if run.dialogue else find_file_trouble(runs.runner, run.command, run.outcome)
    if trouble is None:
        return None
    kinds = {Trouble.READS_ARGUMENTS: CauseKind.READS_ARGUMENTS, Trouble.REFUSED: CauseKind.CONFINEMENT}
    return Cause(kinds.get(trouble.kind, CauseKind.OPENS_FILE), trouble.message)


def sanitizer_cause(build: Build, run: Observation) -> Cause | None:
    if not build.debug:
        return None
    fault = summarise(build, run.outcome.stderr)
    return Cause(CauseKind.SANITIZER, str(fault)) if fault else None


class Rejection:
    """One rejected run, and the evidence about it."""

    def __init__(
        self,
        runs: Observer,
        given: Input,
        run: Observation,
        result: TestResult,
        checking: OutputChecker,
        output: Spool,
    ) -> None:
        self._runs, self._run, self._result = runs, run, result
        self._given, self._checking, self._output, checker = given, checking, output, checking.checker
        self._expected, self._got = Span.whole(checking.answer), Span.whole(output)
        self._trials = Trials(runs, given, run, self._passes)
        is_built_in = not (checker.program or checker.function)
        is_small = max(checking.answer.size, output.size) <= _MOST_COMPARED
        self._rule = checker.comparison if is_built_in and is_small else None

    def cause(self) -> Cause | None:
        """The surest evidence comes first."""
        found = sanitizer_cause(self._runs.build, self._run) or file_cause(self._runs, self._run)
        if found is None and self._run.verdict:
            found = self._of_ending()
        elif found is None and not self._run.dialogue:
            found = self._of_output()
        return found or plain_cause(self._result.verdict)

    def _of_ending(self) -> Cause | None:
        """A crash or a limit."""
        progress, found = self._progress(), self._trials.of_warnings() or self._trials.of_last_newline()
        if self._result.verdict is Verdict.RE and _END_OF_INPUT.search(self._result.stderr):
            found = self._trials.second_scanner() or Cause(CauseKind.READS_PAST_END, self._reading_advice())
        if found is None and self._result.verdict is Verdict.OLE:
            found = self._repeating()
        if found and progress:
            return dataclasses.replace(found, message=f"{found.message}; {progress}")
        if found is None and self._result.verdict is Verdict.RE and (place := self._place_of_crash()):
            words = "; ".join(filter(None, [_last_words(self._result.stderr), progress]))
            return Cause(CauseKind.RIGHT_SO_FAR if progress else CauseKind.CRASH, f"{words}\n{place}")
        return Cause(CauseKind.RIGHT_SO_FAR, progress) if progress else found

    def _repeating(self) -> Cause | None:
        output = self._run.output
        end = output.read(max(0, output.size - _REPEATED))
        period = end.find(end[: _REPEATED // 2], 1)
        if output.size < _REPEATED or not 0 < period <= 200 or end[period:] != end[:-period]:
            return None
        words = "the program prints the same thing over and over until it is stopped; see what ends that loop"
        return Cause(CauseKind.REPEATS, words)

    def _place_of_crash(self) -> str:
        """The innermost of the program's own lines in a traceback. Python prints that one last."""
        program = self._runs.build.program
        stderr = text.decode(self._run.outcome.stderr)
        places = [place for line in stderr.splitlines() if (place := own_place(line, program))]
        if not places or self._runs.rules.function or program.language.family is Family.C:
            return ""
        place = places[-1 if program.language.family is Family.PYTHON else 0]
        return quoted_line(program, *place)

    def _reading_advice(self) -> str:
        asked = "the program asked for more input than the test has"
        if self._is_complete:
            return f"{asked}, as a last `input()` that waits for Enter does"
        return f"{asked}, so check how many values it reads, and how many stand on each line"

    def _progress(self) -> str:
        if self._run.dialogue or self._got.is_blank():
            return ""
        if self._is_complete:
            return "its output was right so far: the whole answer had been printed"
        if self._rule and is_right_so_far(self._expected, self._got, self._rule):
            return f"its output was right so far ({text.count(self._got.newlines(), 'line')})"
        return ""

    @functools.cached_property
    def _is_complete(self) -> bool:
        """Whether it had printed a right answer. A last `input('Press Enter')` adds a prompt to that."""
        if self._output.size > _MOST_COMPARED:
            return False
        return self._passes(self._output) or (
            self._result.verdict is Verdict.RE and any(map(self._passes, self._unprompted))
        )

    def _passes(self, output: Spool) -> bool:
        try:
            return self._checking.check(output, names_cases=False).verdict is Verdict.AC
        except ProblemError:  # The checker need not cope with an output that the verdict does not rest on.
            return False

    def _of_output(self) -> Cause | None:
        if self._runs.rules.function and not self._runs.rules.drivers:
            # The driver prints the result, so layout, wording and prompts are never the cause.
            if self._got.read(6) == b"null\n" and (printed := self._run.outcome.stderr.strip()):
                words = (
                    "the function returned nothing; what it prints is not its result, so `return` the value"
                )
                is_result = re.findall(rb"\w+", printed.lower()) == re.findall(
                    rb"\w+", self._expected.read().lower()
                )
                return Cause(CauseKind.PRINTS_RESULT if is_result else CauseKind.NO_OUTPUT, words)
            return self._trials.of_warnings()
        if found := self._trials.of_warnings():
            return found
        if self._got.is_blank() and not self._expected.is_blank():
            return self._trials.never_called() or self._of_silence()
        found = self._trials.of_joined_texts(self._expected.read(_MOST_PROMPTED)) or self._near_miss(
            self._got
        )
        if found and found.kind not in _FOR_PROMPTS:
            return found
        return self._of_prompts() or found or self._of_input()

    def _of_silence(self) -> Cause:
        found, words = self._of_input(), CauseKind.NO_OUTPUT.fixed_words
        if found and found.kind is CauseKind.UNREAD_INPUT:
            return Cause(CauseKind.NO_OUTPUT, f"{words}; {found.message.replace('the program', 'it', 1)}")
        return found or Cause(CauseKind.NO_OUTPUT, words)

    def _of_input(self) -> Cause | None:
        return self._trials.of_last_newline() or self._trials.of_unread_input() or self._echo()

    def _echo(self) -> Cause | None:
        if max(spool_of(self._given.stdin).size, self._got.size) > _MOST_PROMPTED:
            return None
        given, printed, answer = (
            b" %b " % b" ".join(each.read().split()) for each in (self._given, self._got, self._expected)
        )
        is_most_of_it = len(printed) >= max(_SHORTEST_ECHO, 0.7 * len(given)) and printed in given
        if is_most_of_it and answer not in given:
            return Cause(CauseKind.ECHO, "the program prints what it has read, unchanged")
        return None

    def _near_miss(self, got: Span) -> Cause | None:
        return near_miss(self._expected, got, self._rule) if self._rule else None

    @functools.cached_property
    def _unprompted(self) -> list[Spool]:
        """What is left of the output without its prompts, if it has any."""
        runner, size = self._runs.runner, self._run.outcome.stdout.size
        is_quick = spool_of(self._given.stdin).size <= _MOST_PACED
        if not (self._expected.size < size <= _MOST_PROMPTED and is_quick and runner.can_observe):
            return []
        outputs = outputs_without_prompts(self._runs, self._given, self._run, self._checking.answer)
        return [output for output in outputs if output.size < size]

    def _of_prompts(self) -> Cause | None:
        if self._runs.rules.ignore_prompts or self._runs.rules.output_file:
            return None
        words = (
            "the program prints a prompt before it reads, and that counts as part of its answer; "
            "print only the answer"
        )
        if any(map(self._passes, self._unprompted)):
            return Cause(CauseKind.PROMPTS, words, advice="--ignore-prompts accepts it")
        # A program that prints as it reads seems to prompt, so here only what comes first of all counts.
        opening = self._trials.opening() if self._unprompted else b""
        if not opening or opening in self._expected.read():
            return None
        besides = next(filter(None, (self._near_miss(Span.whole(each)) for each in self._unprompted)), None)
        advice = "--ignore-prompts leaves prompts out"
        if besides:
            return Cause(CauseKind.PROMPTS, f"{words}. Besides, {besides.message}", advice=advice)
        return Cause(CauseKind.PROMPTS, f"the answer itself is wrong. Besides, {words}", advice=advice)


def crash_message(build: Build, run: Observation, stderr: str) -> str:
    fault = sanitizer_cause(build, run)
    return fault.message if fault else "; ".join(filter(None, [run.message, _last_words(stderr)]))


def _last_words(stderr: str) -> str:
    """The line of standard error that names the cause, passing over stack frames."""
    stderr = stderr.partition("\nstack traceback:")[0]  # Lua's.
    lines = [line.strip() for line in stderr.splitlines() if line.strip() and not _FRAME.match(line)]
    telling = [line for line in lines if re.search(r"Error|Exception|panic|what\(\)|[Aa]ssert", line)]
    return text.one_line((telling or lines or [""])[-1], 160)
