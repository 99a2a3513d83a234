"""One built program under a problem's limits, in a worker."""

import dataclasses
import errno
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from judge.core import text
from judge.core.errors import InternalError
from judge.core.program import Program
from judge.core.rules import Checker, Rules
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.programs.compiler import build, prove_toolchain
from judge.programs.executable import Build
from judge.sandbox.causes import cause_of_end
from judge.sandbox.facts import Command, Outcome, Redirection, Stop
from judge.sandbox.runner import Dialogue, Runner

if TYPE_CHECKING:
    from judge.checking.programs import Validator

Interactor = tuple["Validator", Command]
_RUNS_ALONE = 2
_DEBUG_SLOWNESS = 5
_DEBUG_MEMORY = 1024 * text.MIB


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
    interactor: Interactor | None


class Runs:
    def __init__(self, runner: Runner, rules: Rules, program: Program, peers: Sequence[str] = ()) -> None:
        self.runner, self.rules, self.program = runner, rules, program
        self.build = self._built(peers)
        self.seconds, self._memory = (
            rules.limits.seconds_for(self.build.program.language.id),
            rules.limits.memory_bytes,
        )
        if self.build.debug:
            self.seconds, self._memory = self.seconds * _DEBUG_SLOWNESS, 2 * self._memory + _DEBUG_MEMORY
        self.telling_command: Command | None = None
        """The run that shows how the program does its input and output; by default, its first."""
        self._redirection: Redirection | None = None
        self._has_chosen_files = not rules.lenient or rules.checker.interactive
        # A script may name its other parts relative to the working folder.
        parts = program.sources[1:] if program.language.sources == "imported" else ()
        self._neighbours = {name: Spool(content) for name, content in program.files if name in parts}

    def _built(self, peers: Sequence[str] = ()) -> Build:
        program, most = self.program, self.rules.code_bytes
        if most and program.sources and (size := sum(len(content) for _, content in program.files)) > most:
            defect = f"the source is {text.size(size)}; the limit is {text.size(most)}"
            program = dataclasses.replace(program, defect=defect)
        rules = self.rules
        return build(
            self.runner,
            program,
            debug=rules.debug,
            lenient=rules.lenient,
            peers=peers,
            seconds=rules.compile_seconds,
        )

    def mend_build(self) -> bool:
        """Whether the cached build was damaged, and has been made again."""
        if self.build.is_intact():
            return False
        self.build = self._built()
        if self.build.failure or not self.build.is_intact():
            raise InternalError("the cached build was damaged, and could not be made again")
        return True

    def command(
        self,
        test_input: Spool,
        expected_bytes: int = 0,
        args: Sequence[str] = (),
        files: Mapping[str, Spool] | None = None,
    ) -> Command:
        rules, limits = self.rules, self.rules.limits
        placed = {**self._neighbours, **(files or {})}
        if rules.input_file:
            placed[rules.input_file] = test_input
        cap = (
            limits.output_bytes
            if rules.has_exact_output_limit
            else max(limits.output_bytes, 2 * expected_bytes)
        )
        collect = (rules.output_file,) if rules.output_file else ()
        command = self.build.command(
            self.seconds, self._memory, cap, args=args, files=placed, collect=collect
        )
        if rules.lenient or not rules.input_file:
            command.stdin = test_input
        command.counts_stderr, command.redirection = rules.has_exact_output_limit, self._redirection
        return command

    def _choose_files(self, command: Command) -> None:
        """Under --lenient, settles once how the program gets its input and gives its output."""
        if not self._has_chosen_files:
            from judge.sandbox.file_habits import choose_redirection

            source = self.program.text_of(self.program.main) if self.program.sources else ""
            self._redirection = choose_redirection(self.runner, self.telling_command or command, source)
            command.redirection, self._has_chosen_files = self._redirection, True

    def accommodations(self, outcome: Outcome) -> tuple[str, ...]:
        """What --lenient allowed in this run."""
        rules, allowed = self.rules, list[str]()
        if self._redirection:
            from judge.sandbox.file_habits import describe_redirection

            allowed += describe_redirection(self._redirection)
        elif rules.lenient:
            if rules.input_file and outcome.input_read:
                allowed.append(f"read standard input in place of {rules.input_file}")
            if rules.output_file and rules.output_file not in outcome.files and outcome.stdout.size:
                allowed.append(f"wrote standard output in place of {rules.output_file}")
        return tuple(allowed)

    def output_of(self, outcome: Outcome) -> Spool:
        if not self.rules.output_file:
            return outcome.stdout
        return outcome.files.get(self.rules.output_file, outcome.stdout if self.rules.lenient else Spool())

    def run(
        self,
        test_input: Spool,
        answer: Spool,
        checker: Checker,
        args: Sequence[str] = (),
        files: Mapping[str, Spool] | None = None,
        cut_off: float | None = None,
    ) -> Run:
        """With `cut_off`, that is the time limit, with no second chance."""
        command = self.command(test_input, 32 * text.MIB if checker.interactive else answer.size, args, files)
        if cut_off:
            command.cpu_seconds, command.idle_seconds = cut_off, max(1.0, cut_off) + 1
        interactor = self._interactor(checker, test_input, answer, command)
        try:
            self._choose_files(command)
            return (
                self._once(command, command.cpu_seconds, interactor)
                if cut_off
                else self._fairly(command, interactor)
            )
        except OSError as error:
            if self.mend_build():
                return self.run(test_input, answer, checker, args, files, cut_off)
            is_its_file = (
                str(error.filename).startswith(self.build.folder) and not self.program.language.compile
            )
            if is_its_file and error.errno in (errno.ENOEXEC, errno.ENOENT):
                raise NotRunnableError("it is not a program that this machine can run") from None
            raise

    def _fairly(self, command: Command, interactor: Interactor | None) -> Run:
        """One that ends a little late may have been slowed by its neighbours, so it is run again alone."""
        limit = command.cpu_seconds
        run = self._once(command, limit + min(max(limit, 0.1), max(2.0, limit / 2)), interactor)
        if run.outcome.stopped:
            return run
        while run.verdict is Verdict.TLE and run.runs <= _RUNS_ALONE:
            alone = dataclasses.replace(command, alone=True)
            run = self._once(alone, limit, interactor)._replace(runs=run.runs + 1)
        return run

    def _once(self, command: Command, seconds: float, interactor: Interactor | None) -> Run:
        """It is stopped after `seconds`, but judged by the command's own limit."""
        started, dialogue = dataclasses.replace(command, cpu_seconds=seconds), None
        if interactor:
            dialogue = self.runner.interact(started, interactor[1], interactor[0].acceptance)
        outcome = dialogue.candidate if dialogue else self.runner.run(started)
        verdict, message = self._by_limits(outcome, command)
        return Run(
            outcome,
            command,
            verdict,
            message,
            runs=1,
            dialogue=dialogue,
            interactor=interactor,
        )

    def _interactor(
        self, checker: Checker, test_input: Spool, answer: Spool, candidate: Command
    ) -> Interactor | None:
        if not checker.interactive:
            return None
        from judge.checking.programs import Validator

        validator = Validator(self.runner, checker)
        command = validator.command(test_input, answer, None)
        command.idle_seconds += candidate.idle_seconds  # When both wait, the candidate's limit comes first.
        command.cpu_seconds += 2 * candidate.cpu_seconds
        return validator, command

    def _by_limits(self, outcome: Outcome, command: Command) -> tuple[Verdict | None, str]:
        """The order of verdicts: MLE, OLE, TLE, RE."""
        limit, written = command.cpu_seconds, max((file.size for file in outcome.files.values()), default=0)
        pattern = self.build.program.language.out_of_memory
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
        prove_toolchain(self.runner, self.build.program)
        return Verdict.RE, cause_of_end(outcome, command)
