"""The reference solution's answers, in a worker."""

from judge.checking.headers import Header, Sections, answer_sections
from judge.checking.streams import Span
from judge.core.errors import InvalidInputError, ProblemError
from judge.core.input import Input
from judge.core.program import Program
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.text import count, decode_typed
from judge.programs.observer import Observation
from judge.programs.problem_programs import ProblemObserver
from judge.sandbox.facts import Stop
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.problem_module import load_schema
from judge.schema.reader import Case


class ReferenceTooSlowError(ProblemError):
    """It ran out of time or memory, as a brute force does on a large input."""


class Reference:
    def __init__(self, runner: Runner, program: Program, rules: Rules) -> None:
        seconds = max(10.0, 2 * rules.limits.seconds_for(program.language.id))
        self._rules, self.observer = rules, ProblemObserver(runner, program, "reference", seconds, rules)

    def answer(self, given: Input, cases: int | None = None, seconds: float | None = None) -> Spool:
        """If `cases` is given, the answer must have that many of the declared headers."""
        if self._rules.checker.interactive:
            return Spool()  # The interactor decides from the input.
        return self.answer_in(self.observer.observe(given, cut_off=seconds), cases)

    def answer_in(self, seen: Observation, cases: int | None = None) -> Spool:
        """The output of a run. Raises ProblemError if that is no proper answer."""
        rules, observer = self._rules, self.observer
        if not seen.outcome.succeeded:
            fault = observer.fault(observer.ending(seen))
            is_too_slow = seen.outcome.stopped in (Stop.CPU, Stop.IDLE, Stop.MEMORY)
            raise ReferenceTooSlowError(str(fault)) if is_too_slow else fault
        if cases and rules.header:
            if not (found := self.sections(seen.output)):
                raise observer.fault(f"does not print the headers '{rules.header}', numbered from 1")
            if len(found[1]) != cases:
                raise observer.fault(f"answers {len(found[1])} of {count(cases, 'case')}")
        return seen.output

    def sections(self, answer: Spool) -> tuple[Header, Sections] | None:
        return answer_sections(Span.whole(answer), self._rules.header)

    def answer_each(self, cases: list[Case], seconds: float | None = None) -> list[bytes] | None:
        """Each case's answer as if it were alone, from few runs. None if headers do not tell them apart."""
        answers = []
        for batch in framing.pack(cases, self._rules.schema.framing):
            text = framing.join(batch, self._rules.schema.framing)
            found = self.sections(self.answer(Input(text.encode()), len(batch), seconds))
            if not found or len(found[1]) != len(batch):
                return None
            answers += [found[0].of(1) + body.read() for body in found[1].bodies()]
        return answers


def proper_input(rules: Rules, data: bytes, file: str) -> tuple[str, list[Case] | None]:
    """A user's input in the proper layout, and its cases if the problem has a `read`."""
    text = decode_typed(data)
    module = load_schema(rules.schema)
    if module is None:
        return text.replace("\r\n", "\n"), None
    try:
        cases = module.split(text, rules.schema.framing)
    except InvalidInputError as error:
        raise InvalidInputError(error.rule, error.line, error.case, file) from None
    return framing.join(cases, rules.schema.framing), cases


def lack_of_read(rules: Rules) -> str:
    source = rules.schema.source
    return f"{source.path} has no function `read(r)`" if source else "the problem has no `read` (see --read)"


def solve_job(runner: Runner, rules: Rules, program: Program, data: bytes, file: str) -> bytes:
    text, _ = proper_input(rules, data, file)
    return Reference(runner, program, rules).answer(Input(text.encode())).read()


def has_reader_job(runner: Runner, rules: Rules) -> bool:
    return load_schema(rules.schema) is not None
