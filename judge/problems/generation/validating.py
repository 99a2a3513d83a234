"""Validates one input file, in a worker."""

from collections.abc import Sequence

from judge.core.errors import InvalidInputError, UsageError
from judge.core.input import Input
from judge.core.problem import InputValidator
from judge.core.rules import Rules
from judge.problems.generation.reference import lack_of_read, proper_input
from judge.problems.validation import InputCheck
from judge.sandbox.runner import Runner
from judge.schema import framing


def validate_job(
    runner: Runner, rules: Rules, validators: Sequence[InputValidator], data: bytes, strict: bool
) -> tuple[int, str]:
    """The number of cases, and a note if the layout is loose. Raises InvalidInputError."""
    text, cases = proper_input(rules, data, "")
    if cases is None and not validators:
        raise UsageError(f"{lack_of_read(rules)}, and there is no validator to check inputs by")
    if refusal := InputCheck(runner, validators).fault(Input(text.encode())):
        raise InvalidInputError(refusal)
    try:
        fault = framing.layout_fault(data.decode(), text)
    except UnicodeDecodeError:
        fault = InvalidInputError("it is not UTF-8", 1)
    if fault and strict:
        raise fault
    return len(cases or ()), str(fault or "")
