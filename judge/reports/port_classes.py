"""The words for the table of ports by classes of input."""

import shlex
from collections.abc import Sequence

from judge.core.results.counterexample import Counterexample
from judge.core.results.grade import ClassAgreement, PortAgreement
from judge.core.text import one_line

MASKED = "A ? marks a class in which the port differs only as it does in another."


def class_names(ports: Sequence[PortAgreement]) -> list[str]:
    return list(dict.fromkeys(each.name for port in ports for each in port.classes))


def class_cell(cell: ClassAgreement) -> str:
    """How many cases agreed, or that one did not."""
    if cell.is_masked:
        return "?"
    return "DIFFERS" if cell.difference else f"{cell.cases:,}" if cell.cases else "-"


def given_briefly(example: Counterexample, width: int = 70) -> str:
    arguments = f"arguments {shlex.join(example.args)}" if example.args else ""
    stdin = f'"{example.input.removesuffix(chr(10))}"' if example.input or not arguments else ""
    return one_line(example.call or " with input ".join(filter(None, [arguments, stdin])), width)


def difference_briefly(example: Counterexample, width: int = 50) -> str:
    expected, got = (one_line(each.strip(), width) for each in (example.expected, example.got))
    failure = next((each.message for each in example.failures if each.message), "")
    if failure and (expected == got or not got):
        return one_line(failure, 3 * width)
    return f"expected {expected or 'nothing'}, got {got or 'nothing'}"
