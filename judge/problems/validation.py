"""Asks a problem's input validators whether an input is valid."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.core.input import Input, spool_of
from judge.core.problem import InputValidator, Problem, Test
from judge.core.program import Language
from judge.core.text import decode, one_line
from judge.problems.checktestdata import checktestdata_program, is_checktestdata, translated
from judge.programs.problem_programs import ProblemObserver
from judge.programs.snapshot import load_program
from judge.sandbox.runner import Runner

_LEAST_SECONDS, _MOST_SECONDS, _BYTES_A_SECOND = 5, 60, 20_000
_LOG = "overview.log"


def validators_for(problem: Problem, test: Test | None = None) -> tuple[InputValidator, ...]:
    """With a test's flags; by default the last test's, whose group is as a rule the loosest."""
    if test is None and problem.tests:
        *_, test = None, *problem.tests
    return tuple(with_flags(each, test) if test else each for each in problem.validators)


def with_flags(validator: InputValidator, test: Test) -> InputValidator:
    if is_checktestdata(validator.program):  # It takes no arguments.
        return validator
    by_name = dict(test.validator_args)
    flags = by_name.get(validator.name) or by_name.get(Path(validator.name).stem) or by_name.get("", ())
    return replace(validator, args=(*flags, *test.args))


def given_validator(path: str | Path, languages: Sequence[Language]) -> InputValidator:
    """One that the user names may follow either convention for its exit code."""
    if Path(path).suffix == ".ctd" and Path(path).is_file():
        program = checktestdata_program(Path(path), languages)
    else:
        program = load_program(path, languages, trusted=True)
    return InputValidator(Path(path).name, program, accepting=(0, 42))


class InputCheck:
    """Lives in a worker. A validator that crashes has refused the input; one that hangs is at fault."""

    def __init__(self, runner: Runner, validators: Sequence[InputValidator]) -> None:
        self._observers = [
            (each, ProblemObserver(runner, translated(each.program), "input validator", _MOST_SECONDS))
            for each in validators
        ]

    def fault(self, given: Input) -> str:
        """Why the first validator to refuse the input does so; empty if none does."""
        given = given.opened()
        seconds = min(_MOST_SECONDS, _LEAST_SECONDS + spool_of(given.stdin).size // _BYTES_A_SECOND)
        for validator, observer in self._observers:
            seen = observer.observe(_asked(validator, given), cut_off=seconds)
            if seen.outcome.stopped:
                shown = given.origin or f"the input '{one_line(decode(spool_of(given.stdin).read(0, 200)))}'"
                raise observer.fault(f"gave no verdict on {shown}: it {observer.ending(seen)}")
            if seen.outcome.exit_code not in validator.accepting:
                return f"{validator.name} {one_line(observer.ending(seen), 300)}"
        return ""

    def complaint(self, given: Input) -> str | None:
        """All that the first validator to refuse a small input says. To take a second is to refuse."""
        for validator, observer in self._observers:
            outcome = observer.observe(_asked(validator, given), cut_off=1).outcome
            if outcome.stopped or outcome.exit_code not in validator.accepting:
                said = decode(outcome.stdout.read(0, 500) + outcome.stderr)
                return f"{validator.name}:{outcome.exit_code} {said}"
        return None

    def overview(self, given: Input) -> str:
        """What the validators that use testlib log about their bounds."""
        logs = []
        for validator, observer in self._observers:
            if any(b"registerValidation" in content for _, content in validator.program.files):
                logging = replace(validator, args=(*validator.args, "--testOverviewLogFileName", _LOG))
                outcome = observer.observe(_asked(logging, given), cut_off=1, collect=[_LOG]).outcome
                logs += [decode(log.read(0, 100_000)) for log in outcome.files.values()]
        return "\n".join(logs)


def _asked(validator: InputValidator, given: Input) -> Input:
    own = validator.program.files if len(validator.program.files) > 1 else ()
    return replace(given, args=validator.args, files=(*own, *given.files))
