"""The problem's own programs. Their failure is the problem's fault, never a candidate's."""

from dataclasses import replace

from judge.core import text
from judge.core.errors import ProblemError
from judge.core.input import Input
from judge.core.program import Program
from judge.core.rules import Limits, Rules
from judge.core.spool import Spool
from judge.core.text import MIB
from judge.programs.observer import Observation, Observer
from judge.sandbox.causes import cause_with_stderr
from judge.sandbox.facts import Role
from judge.sandbox.runner import Runner


class ProblemObserver(Observer):
    """A reference, generator, validator or checker, under generous limits."""

    role = Role.PROBLEM

    def __init__(
        self, runner: Runner, program: Program, duty: str, seconds: float, rules: Rules | None = None
    ) -> None:
        """`duty` names it in errors. Of the `rules`, only the names of files and the drivers apply to it."""
        named = rules or Rules()
        limits = Limits(seconds, 2048 * MIB, 1024 * MIB, time_factors={})
        own = Rules(limits, input_file=named.input_file, output_file=named.output_file)
        own = replace(own, function=named.function, drivers=named.drivers)
        super().__init__(runner, own, program)
        self.duty = duty
        if self.build.failure:
            raise self.fault(f"does not compile:\n{text.tail(self.build.log) or self.build.failure}")

    def output(self, given: Input) -> Spool:
        """What it prints. Raises ProblemError unless it ends well."""
        seen = self.observe(given)
        if not seen.outcome.succeeded:
            raise self.fault(self.ending(seen))
        return seen.output

    def ending(self, seen: Observation) -> str:
        """How it ended, with the last of its standard error."""
        return self.build.plain_message(cause_with_stderr(seen.outcome, seen.command).encode())

    def fault(self, what: str) -> ProblemError:
        return ProblemError(f"{self.program.path}: the {self.duty} {what}")
