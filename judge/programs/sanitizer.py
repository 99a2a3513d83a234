"""Cuts a debug build's report down to the error and the user's line."""

import re
from typing import NamedTuple

from judge.core import text
from judge.core.program import Program
from judge.programs.diagnostics import own_place
from judge.programs.executable import Build

_ERRORS = (
    r"runtime error: (.*)",
    r"(?s)\nError: (.*?)\.?\n\n",  # The checks of libstdc++, wrapped over several lines.
    r"(Assertion [`'].*' failed)",
    r"terminate called after throwing an instance of ('.*'(?:\n\s*what\(\):.*)?)",
    r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)",
    r"panicked at .*:\d+:\n(.*)|panicked at '(.*)', ",
    r"(Runtime error \d+)|\n(E\w+: .*)",
)
_PLAIN_WORDS = {
    "heap-buffer-overflow": "an index out of range in allocated memory (heap-buffer-overflow)",
    "stack-buffer-overflow": "an index out of range in a local array (stack-buffer-overflow)",
    "stack-buffer-underflow": "an index before the start of a local array (stack-buffer-underflow)",
    "dynamic-stack-buffer-overflow": "an index out of range in a local array (dynamic-stack-buffer-overflow)",
    "global-buffer-overflow": "an index out of range in a global array (global-buffer-overflow)",
    "heap-use-after-free": "memory used after it was freed or moved (heap-use-after-free)",
    "stack-use-after-scope": "a local variable used after its block ended (stack-use-after-scope)",
    "stack-overflow": "the stack is full: recursion too deep, or a huge local array (stack-overflow)",
    "double-free": "memory freed twice (double-free)",
    "SEGV": "a bad pointer, or an index far out of range (SEGV)",
    "FPE": "a division by zero (FPE)",
    "ABRT": "it aborted (ABRT)",
    "Runtime error 200": "a division by zero (runtime error 200)",
    "Runtime error 201": "an index or a value out of range (runtime error 201)",
    "Runtime error 215": "an arithmetic overflow (runtime error 215)",
}


class SanitizerReport(NamedTuple):
    error: str
    file: str = ""
    line: int = 0
    code: str = ""

    @property
    def place(self) -> str:
        return f" at {self.file}:{self.line}, `{self.code}`" if self.line else ""

    def __str__(self) -> str:
        return f"{self.error}\n{self.file}:{self.line}: {self.code}" if self.line else self.error


def quoted_line(program: Program, file: str, line: int) -> str:
    return f"{program.in_own_words(file)}:{line}: {text.one_line(program.line_of(file, line).strip(), 100)}"


def summarise(built: Build, stderr: bytes) -> SanitizerReport | None:
    """None if `stderr` holds no report."""
    report = "\n" + text.decode(stderr)
    found = next(filter(None, (re.search(pattern, report) for pattern in _ERRORS)), None)
    if found is None:
        return None
    said = " ".join(found[found.lastindex or 0].split())
    said = f"an uncaught exception {said}" if found[0].startswith("terminate") else said
    error = text.one_line(_PLAIN_WORDS.get(said, said), 200)
    # What the program itself printed before the report may name its own lines too.
    start = report.rfind("\n", 0, found.start() + 1)
    program = built.program
    for line in report[start:].splitlines():
        if place := own_place(re.sub(r"line (\d+) of (\S+)", r"\2:\1", line), program):
            code = program.line_of(*place).strip()
            return SanitizerReport(
                error, program.in_own_words(place.file), place.line, text.one_line(code, 100)
            )
    return SanitizerReport(error)
