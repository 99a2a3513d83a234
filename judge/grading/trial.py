"""One built candidate under a problem's rules, in a worker. Verdicts are decided here."""

import dataclasses
import errno
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge import text
from judge.checkers.built_in import count_cases
from judge.checkers.dispatch import check_output
from judge.checkers.programs import Validator
from judge.errors import InternalError, ProblemError
from judge.grading.hints import file_hint
from judge.languages.compiler import build, prove_toolchain
from judge.model.comparison import Failure, FailureKind, Finding
from judge.model.program import Program
from judge.model.results.grade import TestResult
from judge.model.rules import Checker, Rules
from judge.model.verdict import Verdict
from judge.sandbox.causes import cause_of_end
from judge.sandbox.facts import Command, Outcome, Stop
from judge.sandbox.runner import Dialogue, Runner
from judge.spool import Spool

_RUNS_ALONE = 2


class NotRunnableError(Exception):
    """A ready-made executable that this machine cannot start."""


class Run(NamedTuple):
    outcome: Outcome
    command: Command
    verdict: Verdict | None
    """None if it ended well, and its output is for the checker."""
    message: str
    runs: int
    dialogue: Dialogue | None


class Trial:
    def __init__(self, runner: Runner, rules: Rules, program: Program, peers: Sequence[str] = ()) -> None:
        self.runner, self.rules, self.program = runner, rules, program
        self.build = build(runner, program, peers=peers)
        self.seconds = rules.limits.seconds_for(program.language.id)
        # A script may name its other parts relative to the working folder.
        parts = program.sources[1:] if program.language.sources == "imported" else ()
        self._neighbours = {name: Spool(content) for name, content in program.files if name in parts}

    def test(
        self,
        name: str,
        test_input: Spool,
        answer: Spool,
        checker: Checker | None = None,
        args: Sequence[str] = (),
        files: Mapping[str, Spool] | None = None,
        cut_off: float | None = None,
    ) -> tuple[TestResult, Spool]:
        """The result and the output. With `cut_off`, that is the time limit, with no second chance."""
        checker = checker or self.rules.checker
        run, output = None, Spool()
        try:
            run = self.run(test_input, answer, checker, args, files, cut_off)
            output = self.output_of(run.outcome)
            finding = self._judge(run, checker, test_input, answer, output)
        except ProblemError as error:
            finding = Finding.of_run(Verdict.JE, str(error))
        if finding.verdict.is_rejection and self._mend_build():
            return self.test(name, test_input, answer, checker, args, files, cut_off)
        return self._result(name, run, finding, answer, output), output

    def run(
        self,
        test_input: Spool,
        answer: Spool,
        checker: Checker,
        args: Sequence[str] = (),
        files: Mapping[str, Spool] | None = None,
        cut_off: float | None = None,
    ) -> Run:
        """One that ends a little late may have been slowed by its neighbours, so it is run again alone."""
        limit, rules = cut_off or self.seconds, self.rules
        placed = {**self._neighbours, **(files or {})}
        if rules.input_file:
            placed[rules.input_file] = test_input
        cap = max(rules.limits.output_bytes, 64 * text.MIB if checker.interactive else 2 * answer.size)
        command = self.build.command(
            limit,
            rules.limits.memory_bytes,
            cap,
            args=args,
            files=placed,
            collect=(rules.output_file,) if rules.output_file else (),
        )
        command.stdin = Spool() if rules.input_file else test_input
        interactor = self._interactor(checker, test_input, answer, command)
        if cut_off is None:
            command.cpu_seconds = limit + min(max(limit, 0.1), max(2.0, limit / 2))
        for runs in range(1, _RUNS_ALONE + 2):  # noqa: B007
            try:
                outcome, dialogue = self._start(command, interactor)
            except OSError as error:
                if self._mend_build():
                    return self.run(test_input, answer, checker, args, files, cut_off)
                if self._is_foreign_executable(error):
                    raise NotRunnableError("it is not a program that this machine can run") from None
                raise
            verdict, message = self._by_limits(outcome, dataclasses.replace(command, cpu_seconds=limit))
            if verdict is not Verdict.TLE or cut_off or (outcome.stopped and not command.alone):
                break
            command = dataclasses.replace(command, cpu_seconds=limit, alone=True)
        return Run(outcome, interactor[1] if interactor else command, verdict, message, runs, dialogue)

    def output_of(self, outcome: Outcome) -> Spool:
        name = self.rules.output_file
        return outcome.files.get(name, Spool()) if name else outcome.stdout

    def _interactor(
        self, checker: Checker, test_input: Spool, answer: Spool, candidate: Command
    ) -> tuple[Validator, Command] | None:
        if not checker.interactive:
            return None
        validator = Validator(self.runner, checker)
        command = validator.command(test_input, answer, None)
        command.idle_seconds += candidate.idle_seconds  # When both wait, the candidate's limit comes first.
        command.cpu_seconds += 2 * candidate.cpu_seconds
        return validator, command

    def _start(
        self, command: Command, interactor: tuple[Validator, Command] | None
    ) -> tuple[Outcome, Dialogue | None]:
        if interactor is None:
            return self.runner.run(command), None
        dialogue = self.runner.interact(command, interactor[1], interactor[0].acceptance)
        return dialogue.candidate, dialogue

    def _is_foreign_executable(self, error: OSError) -> bool:
        is_its_file = str(error.filename).startswith(self.build.folder) and not self.program.language.compile
        return is_its_file and error.errno in (errno.ENOEXEC, errno.ENOENT)

    def _mend_build(self) -> bool:
        """Whether the cached build was damaged, and has been made again."""
        if self.build.is_intact():
            return False
        self.build = build(self.runner, self.program)
        if self.build.failure or not self.build.is_intact():
            raise InternalError("the cached build was damaged, and could not be made again")
        return True

    def _by_limits(self, outcome: Outcome, command: Command) -> tuple[Verdict | None, str]:
        """The order of verdicts: MLE, OLE, TLE, RE."""
        limit, written = command.cpu_seconds, max((file.size for file in outcome.files.values()), default=0)
        pattern = self.program.language.out_of_memory
        if outcome.memory_bytes > command.memory_bytes or (
            outcome.exit_code and pattern and re.search(pattern.encode(), outcome.stderr)
        ):
            return Verdict.MLE, f"needed more than {text.size(command.memory_bytes)} of memory"
        if outcome.stopped in (Stop.OUTPUT, Stop.SCRATCH):
            return Verdict.OLE, cause_of_end(outcome, command)
        if written > command.output_bytes:
            return Verdict.OLE, f"wrote more than {text.size(command.output_bytes)}"
        if outcome.stopped in (Stop.CPU, Stop.IDLE):
            return Verdict.TLE, cause_of_end(outcome, command)
        if outcome.cpu_seconds > limit:
            return Verdict.TLE, f"took {outcome.cpu_seconds:.2f} s of CPU time; the limit is {limit:g} s"
        if outcome.succeeded or outcome.stopped is Stop.PARTNER:
            return None, ""
        prove_toolchain(self.runner, self.program)
        return Verdict.RE, cause_of_end(outcome, command)

    def _judge(self, run: Run, checker: Checker, test_input: Spool, answer: Spool, output: Spool) -> Finding:
        if run.dialogue:
            return self._judge_dialogue(run, run.dialogue, checker, test_input, answer)
        if run.verdict:
            return Finding.of_run(run.verdict, run.message)
        if self.rules.output_file and self.rules.output_file not in run.outcome.files:
            return Finding.of_run(Verdict.WA, f"the program did not write {self.rules.output_file}")
        return check_output(self.runner, self.rules, checker, test_input, answer, output)

    def _judge_dialogue(
        self, run: Run, dialogue: Dialogue, checker: Checker, test_input: Spool, answer: Spool
    ) -> Finding:
        """In order: the interactor's crash; its early refusal; the candidate's end; its verdict."""
        if run.verdict and run.outcome.stopped and not dialogue.interactor_ended_first:
            return Finding.of_run(run.verdict, run.message)  # We cut it short, so what followed says nothing.
        said = Validator(self.runner, checker).read(dialogue.interactor, run.command)
        if run.verdict and not (said.verdict is not Verdict.AC and dialogue.interactor_ended_first):
            return Finding.of_run(run.verdict, run.message)
        if said.verdict is Verdict.AC and checker.after:
            written = dialogue.interactor.files.get("output", Spool())
            return check_output(self.runner, self.rules, checker.after, test_input, answer, written)
        message = text.one_line(said.message, 300) or "the interactor rejects it"
        refusal = Failure(None, message=message, kind=FailureKind.CHECKER)
        return said if said.verdict is Verdict.AC else dataclasses.replace(said, failures=(refusal,))

    def _result(
        self, name: str, run: Run | None, finding: Finding, answer: Spool, output: Spool
    ) -> TestResult:
        if run is None:
            return unrun_test(name, finding.message)
        outcome, failed = run.outcome, finding.verdict is not Verdict.AC
        stderr = self.build.plain_message(outcome.stderr) if outcome.stderr else ""
        kept = 4000 if failed else 400
        failures, message = finding.failures, finding.message
        if finding.verdict.is_rejection and (run.verdict or not output.size):
            extras = [
                _last_words(stderr) if finding.verdict is Verdict.RE else "",
                file_hint(self.program, self.rules, stderr),
            ]
            first = "; ".join(filter(None, [failures[0].message, *extras]))
            failures = (dataclasses.replace(failures[0], message=first), *failures[1:])
            message = first if run.verdict else message
        if len(stderr) > kept:
            stderr = f"{stderr[: kept // 4]}\n[...]\n{stderr[-kept * 3 // 4 :]}"
        return TestResult(
            name,
            finding.verdict,
            cpu_seconds=round(outcome.cpu_seconds, 4),
            wall_seconds=round(outcome.wall_seconds, 4),
            memory_bytes=outcome.memory_bytes,
            failures=failures,
            cases=count_cases(answer, self.rules.header),
            wrong_cases=finding.wrong_cases,
            message=message,
            team_message=finding.team_message,
            stderr=stderr,
            transcript=text.decode(run.dialogue.transcript) if run.dialogue else "",
            credit=finding.credit,
            points=finding.points,
            runs=run.runs,
            worker=self.runner.name,
        )


def unrun_test(name: str, message: str) -> TestResult:
    """The result of a test that the judge could not run."""
    return TestResult(
        name, Verdict.JE, failures=Finding.of_run(Verdict.JE, message).failures, message=message
    )


def _last_words(stderr: str) -> str:
    """The line of standard error that names the cause, passing over stack frames."""
    lines = [line.strip() for line in stderr.splitlines() if line.strip()]
    telling = [
        line
        for line in lines
        if re.search(r"Error|Exception|panic|what\(\)|[Aa]ssert", line) and not line.startswith("at ")
    ]
    return text.one_line((telling or lines or [""])[-1], 160)
