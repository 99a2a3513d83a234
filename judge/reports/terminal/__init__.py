"""Results as text. Users' text can hold no escape sequence by the time it is printed."""

import importlib

from judge.core.results.any import Result
from judge.core.text import printable


def format_result(result: Result) -> str:
    """The text that the command prints for a result."""
    # Each type of result has a module here, named like its own.
    module = importlib.import_module(f"{__name__}.{type(result).__module__.rpartition('.')[2]}")
    return printable("\n".join(line.rstrip() for line in module.lines(result)))
