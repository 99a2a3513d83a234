"""The reference solution's answers, in a worker."""

from collections.abc import Sequence

from judge.checking.headers import Header, Sections, answer_sections
from judge.checking.streams import Span
from judge.core.errors import InvalidInputError, ProblemError
from judge.core.program import Program
from judge.core.rules import Limits, Rules
from judge.core.spool import Spool
from judge.core.text import MIB, count, decode_typed
from judge.programs.problem_programs import build_problem_program
from judge.programs.repeating import run_each
from judge.sandbox.causes import cause_with_stderr
from judge.sandbox.facts import Role, Stop
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.problem_module import reading_module
from judge.schema.reader import Case


class ReferenceTooSlowError(ProblemError):
    """It ran out of time or memory, as a brute force does on a large input."""


class Reference:
    def __init__(self, runner: Runner, program: Program, rules: Rules) -> None:
        self._runner, self._rules = runner, rules
        self._built = build_problem_program(runner, program, "reference")
        self._seconds = max(10.0, 2 * rules.limits.seconds_for(program.language.id))

    def answer(self, data: bytes, cases: int | None = None, seconds: float | None = None) -> Spool:
        """If `cases` is given, the answer must have that many of the declared headers."""
        rules = self._rules
        if rules.checker.interactive:
            return Spool()  # The interactor decides from the input.
        answer = self._run(data, seconds or self._seconds)
        if cases and rules.header:
            if not (found := self.sections(answer)):
                raise self._fault(f"does not print the headers '{rules.header}', numbered from 1")
            if len(found[1]) != cases:
                raise self._fault(f"answers {len(found[1])} of {count(cases, 'case')}")
        return answer

    def sections(self, answer: Spool) -> tuple[Header, Sections] | None:
        return answer_sections(Span.whole(answer), self._rules.header)

    def answer_each(self, cases: list[Case], seconds: float | None = None) -> list[bytes] | None:
        """Each case's answer as if it were alone, from few runs. None if headers do not tell them apart."""
        answers = []
        for batch in framing.pack(cases, self._rules.format.framing):
            text = framing.join(batch, self._rules.format.framing)
            found = self.sections(self.answer(text.encode(), len(batch), seconds))
            if not found or len(found[1]) != len(batch):
                return None
            answers += [found[0].of(1) + body.read() for body in found[1].bodies()]
        return answers

    def quick_answers(self, inputs: Sequence[bytes], seconds: float | None = None) -> list[Spool]:
        """Those of the first few inputs, if a shortcut gives them. They are not checked."""
        rules = self._rules
        if rules.checker.interactive or rules.input_file or rules.output_file:
            return []
        limits = Limits(seconds, 2048 * MIB, time_factors={}) if seconds else None
        return run_each(self._runner, self._built, [((), data) for data in inputs], limits)

    def _run(self, data: bytes, seconds: float) -> Spool:
        """The reference may use the named files, as candidates must, or the standard streams."""
        rules = self._rules
        files = {rules.input_file: Spool(data)} if rules.input_file else {}
        collect = (rules.output_file,) if rules.output_file else ()
        command = self._built.command(
            seconds, 2048 * MIB, 1024 * MIB, Role.PROBLEM, stdin=Spool(data), files=files, collect=collect
        )
        outcome = self._runner.run(command)
        if outcome.succeeded:
            return outcome.files.get(rules.output_file, outcome.stdout)
        fault = self._fault(self._built.plain_message(cause_with_stderr(outcome, command).encode()))
        if outcome.stopped in (Stop.CPU, Stop.IDLE, Stop.MEMORY):
            raise ReferenceTooSlowError(str(fault))
        raise fault

    def _fault(self, what: str) -> ProblemError:
        return ProblemError(f"{self._built.program.path}: the reference {what}")


def proper_input(rules: Rules, data: bytes, file: str) -> tuple[str, list[Case] | None]:
    """A user's input in the proper layout, and its cases if the problem has a `read`."""
    text = decode_typed(data)
    module = reading_module(rules.format.source)
    if module is None:
        return text.replace("\r\n", "\n"), None
    try:
        cases = module.split(text, rules.format.framing)
    except InvalidInputError as error:
        raise InvalidInputError(error.rule, error.line, error.case, file) from None
    return framing.join(cases, rules.format.framing), cases


def lack_of_read(rules: Rules) -> str:
    source = rules.format.source
    return f"{source.path} has no function `read(r)`" if source else "the problem has no `read` (see --read)"


def solve_job(runner: Runner, rules: Rules, program: Program, data: bytes, file: str) -> bytes:
    text, _ = proper_input(rules, data, file)
    return Reference(runner, program, rules).answer(text.encode()).read()


def has_reader_job(runner: Runner, rules: Rules) -> bool:
    return reading_module(rules.format.source) is not None
