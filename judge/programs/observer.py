"""The one way to run a program: `Observer.observe` turns an `Input` into an `Observation`."""

import copy
import errno
import functools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from judge.core import text
from judge.core.errors import InternalError, NotRunnableError
from judge.core.input import Input, spool_of
from judge.core.program import Program
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.programs.compiler import build, prove_toolchain
from judge.programs.executable import Build
from judge.programs.repeating import RunTrace, run_batch
from judge.sandbox.causes import cause_of_end
from judge.sandbox.facts import Command, Outcome, Redirection, Role, Stop
from judge.sandbox.runner import Dialogue, Runner

_RUNS_ALONE = 2
_LONGEST_PAUSE = 64
_DEBUG_SLOWNESS = 5
_DEBUG_MEMORY = 1024 * text.MIB


class Partner(NamedTuple):
    """An interactor, ready to be joined to a program."""

    command: Command
    acceptance: tuple[int, ...]
    """The exit codes with which it accepts."""


class Observation(NamedTuple):
    """What one program did on one input. It says nothing of whether the output is right."""

    output: Spool
    """Standard output, or the file that the rules name in its place."""
    outcome: Outcome
    command: Command
    verdict: Verdict | None
    """The limit that it broke, or RE. None if it ended well."""
    message: str
    runs: int = 1
    dialogue: Dialogue | None = None
    by_shortcut: bool = False
    """Whether it came from a fork server. Then it has no standard error, and its cost omits starting up."""
    trace: RunTrace | None = None
    """The coverage and the counted steps. A traced run's own time is up to four times too long."""


class Observer:
    """One built program under a problem's limits, in a worker."""

    role = Role.CANDIDATE

    def __init__(self, runner: Runner, rules: Rules, program: Program, peers: Sequence[str] = ()) -> None:
        self.runner, self.rules, self.program = runner, rules, program
        self._is_second_chance = False
        self.build = self._built(peers)
        self.telling_input: Input | None = None
        """Shows how the program does its input and output; by default, the first that it fails."""
        self._redirection: Redirection | None = None
        self._mended: Self | None = None
        # A script may name its other parts relative to the working folder.
        parts = program.sources[1:] if program.language.sources == "imported" else ()
        self._neighbours = {name: Spool(content) for name, content in program.files if name in parts}

    @property
    def seconds(self) -> float:
        seconds = self.rules.limits.seconds_for(self.build.program.language.id)
        return seconds * _DEBUG_SLOWNESS if self.build.debug else seconds

    @property
    def _memory(self) -> int:
        limit = self.rules.limits.memory_bytes
        return 2 * limit + _DEBUG_MEMORY if self.build.debug else limit

    def _built(self, peers: Sequence[str] = ()) -> Build:
        program, most = self.program, self.rules.code_bytes
        if most and program.sources and (size := sum(len(content) for _, content in program.files)) > most:
            defect = f"the source is {text.size(size)}; the limit is {text.size(most)}"
            program = replace(program, defect=defect)
        rules = self.rules
        builder: Callable[..., Build] = build
        if rules.function or rules.drivers:
            from judge.programs.functions.building import build_driven  # Few problems need it.

            builder = functools.partial(build_driven, rules, self.role)
        return builder(
            self.runner,
            program,
            debug=rules.debug,
            lenient=rules.lenient,
            second_chance=self._is_second_chance,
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

    @property
    def _may_use_either(self) -> bool:
        """Whether the standard streams will do where the rules name files."""
        return self._is_second_chance or self.role is Role.PROBLEM

    def command(self, given: Input, expected_bytes: int = 0, collect: Sequence[str] = ()) -> Command:
        """What the sandbox is asked to run. `collect` names files to take from the working folder."""
        rules, stdin = self.rules, spool_of(given.stdin)
        placed: dict[str, Spool | None] = dict(self._neighbours)
        for name, content in given.files:
            placed[name.rstrip("/")] = None if name.endswith("/") else spool_of(content)
        if rules.input_file:
            placed[rules.input_file] = stdin
        cap = rules.limits.output_bytes
        if not rules.has_exact_output_limit:
            cap = max(cap, 2 * expected_bytes)
        collect = (*collect, rules.output_file) if rules.output_file else tuple(collect)
        command = self.build.command(
            self.seconds, self._memory, cap, self.role, given.args, files=placed, collect=collect
        )
        if self._may_use_either or not rules.input_file:
            command.stdin = stdin
        command.counts_stderr, command.redirection = rules.has_exact_output_limit, self._redirection
        return command

    def second_chances(self, given: Input) -> Iterator[Self]:
        """Under --lenient, the other ways to run the program on an input that it has failed."""
        if not self.rules.lenient or self._is_second_chance:
            return
        # Only --lenient needs these.
        from judge.sandbox.file_habits import choose_redirection
        from judge.sandbox.mediation.redirection import lacks_last_newline

        may_redirect = self.runner.can_observe and not self.rules.checker.interactive
        if (mended := self._mended) is None:
            mended = copy.copy(self)
            mended._is_second_chance = True
            mended.build = mended._built()
            if may_redirect and not mended.build.failure:
                telling = mended.command(self.telling_input or given)
                mended._redirection = choose_redirection(self.runner, telling)
            self._mended = mended
        if mended.build.failure:
            return
        names_files = self.rules.input_file or self.rules.output_file
        if mended.build.accommodations != self.build.accommodations or mended._redirection or names_files:
            yield mended
        if may_redirect and lacks_last_newline(spool_of(given.stdin)):
            ended = copy.copy(mended)
            ended._redirection = replace(mended._redirection or Redirection(), ends_last_line=True)
            yield ended

    @property
    def adds_newline(self) -> bool:
        """Whether this is the second chance that ends the test's last line."""
        return bool(self._redirection and self._redirection.ends_last_line)

    def accommodations(self, outcome: Outcome) -> tuple[str, ...]:
        """What --lenient allowed in this run."""
        if not self._is_second_chance:
            return ()
        rules, allowed = self.rules, [f"was {each}" for each in self.build.accommodations]
        if self._redirection:
            from judge.sandbox.file_habits import describe_redirection  # Only --lenient needs it.

            allowed += describe_redirection(self._redirection)
        else:
            if rules.input_file and outcome.input_read:
                allowed.append(f"read standard input in place of {rules.input_file}")
            if rules.output_file and rules.output_file not in outcome.files and outcome.stdout.size:
                allowed.append(f"wrote standard output in place of {rules.output_file}")
        return tuple(allowed)

    def _output_of(self, outcome: Outcome) -> Spool:
        if not self.rules.output_file:
            return outcome.stdout
        return outcome.files.get(self.rules.output_file, outcome.stdout if self._may_use_either else Spool())

    def observe(
        self,
        given: Input,
        *,
        cut_off: float | None = None,
        expected_bytes: int = 0,
        collect: Sequence[str] = (),
        partner: Partner | None = None,
        paced: bool = False,
    ) -> Observation:
        """Runs the program once. With `cut_off`, that is the time limit, with no second chance.

        A `paced` run is fed a token at a time, and notes what was printed before each read.
        """
        command = self.command(given, expected_bytes, collect)
        command.paced = paced
        if cut_off:
            command.cpu_seconds, command.idle_seconds = cut_off, max(1.0, cut_off) + 1
        try:
            return self._observe(command, partner, is_fair=not cut_off and self.role is Role.CANDIDATE)
        except OSError as error:
            if self.mend_build():
                return self.observe(
                    given,
                    cut_off=cut_off,
                    expected_bytes=expected_bytes,
                    collect=collect,
                    partner=partner,
                    paced=paced,
                )
            is_its_file = (
                str(error.filename).startswith(self.build.folder) and not self.program.language.compile
            )
            is_unstartable = is_its_file and error.errno in (errno.ENOEXEC, errno.ENOENT)
            if is_unstartable and self.role is Role.CANDIDATE:
                raise NotRunnableError("it is not a program that this machine can run") from None
            raise

    def observe_each(
        self, inputs: Sequence[Input], *, cut_off: float | None = None, traced: bool = False
    ) -> Iterator[Observation]:
        """Observes each input in turn, as `observe` would, but far sooner where they are small.

        It works up to half a second ahead of its caller. A run that breaks a limit or crashes is always an
        ordinary one. Before a program is blamed for output that came `by_shortcut`, confirm with `observe`.
        With `traced`, each run of C, C++ or Python that comes by the shortcut has a `trace`.
        """
        done, pause = 0, 1
        while done < len(inputs):
            batch = self._by_shortcut(inputs[done:], cut_off, traced)
            yield from batch
            done += len(batch)
            if len(batch) > 1 or (batch and traced):
                pause = 1
                continue
            for given in inputs[done : done + pause]:
                yield self.observe(given, cut_off=cut_off)
            done += pause
            pause = min(2 * pause, _LONGEST_PAUSE)  # A shortcut that keeps failing is tried less often.

    def _by_shortcut(self, inputs: Sequence[Input], cut_off: float | None, traced: bool) -> list[Observation]:
        rules = self.rules
        if rules.input_file or rules.output_file or self._redirection:
            return []
        command = self.command(Input())
        command.cpu_seconds = cut_off or command.cpu_seconds
        runs: Sequence[tuple[Outcome, RunTrace | None]]
        if rules.function or rules.drivers:
            from judge.programs.functions.batches import run_calls  # As in `_built`.

            runs = [(outcome, None) for outcome in run_calls(self.runner, rules, command, inputs)]
        else:
            runs = run_batch(self.runner, self.build, command, inputs, traced)
        return [
            Observation(outcome.stdout, outcome, command, None, "", by_shortcut=True, trace=trace)
            for outcome, trace in runs
        ]

    def _observe(self, command: Command, partner: Partner | None, is_fair: bool) -> Observation:
        """One that ends a little late may have been slowed by its neighbours, so it is run again alone."""
        limit = command.cpu_seconds
        if not is_fair:
            return self._once(command, limit, partner)
        seen = self._once(command, limit + min(max(limit, 0.1), max(2.0, limit / 2)), partner)
        if seen.outcome.stopped:
            return seen
        while seen.verdict is Verdict.TLE and seen.runs <= _RUNS_ALONE:
            alone = replace(command, alone=True)
            seen = self._once(alone, limit, partner)._replace(runs=seen.runs + 1)
        return seen

    def _once(self, command: Command, seconds: float, partner: Partner | None) -> Observation:
        """It is stopped after `seconds`, but judged by the command's own limit."""
        started, dialogue = replace(command, cpu_seconds=seconds), None
        if partner:
            # When both wait, the candidate's limit comes first.
            patient = replace(
                partner.command,
                idle_seconds=partner.command.idle_seconds + command.idle_seconds,
                cpu_seconds=partner.command.cpu_seconds + 2 * command.cpu_seconds,
            )
            dialogue = self.runner.interact(started, patient, partner.acceptance)
        outcome = dialogue.candidate if dialogue else self.runner.run(started)
        verdict, message = self._by_limits(outcome, command)
        return Observation(self._output_of(outcome), outcome, command, verdict, message, dialogue=dialogue)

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
        if self.role is Role.CANDIDATE:
            prove_toolchain(self.runner, self.build.program)
        return Verdict.RE, cause_of_end(outcome, command)
