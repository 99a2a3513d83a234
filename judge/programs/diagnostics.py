"""Reads a compiler's errors, and finds the user's own line in them."""

import re
from typing import NamedTuple

from judge.core import text
from judge.core.program import Program

_ERROR = (
    r"(?i:\b(error|fatal)\b[ \w\[\]]{0,9}[:,])|\wError\b"
    r"|undefined reference|multiple definition|relocation truncated"
)
_QUOTED_SOURCE = r"\s*\d*\s+\||    (?!\s*-->)"
_LINK_ERRORS = {
    "undefined reference to `main'": "there is no function `main`",
    "relocation truncated": "its global arrays are too large: together they pass 2 GiB",
}


class SourceLine(NamedTuple):
    file: str
    line: int


def own_place(line: str, program: Program) -> SourceLine | None:
    """The first of the program's files that a line of a log or a traceback points into."""
    for found in re.finditer(
        r'([^\s"(\']+\.[\w+]+|[\w/]+)(?::|\(|", line |:? line | on line )(\d+)', line[:600]
    ):
        path = re.sub(r"^(\./)+", "", found[1])
        is_system = re.match(r"/usr/|.*/(include|lib|rustc)/", path) and "/builds/" not in path
        for name, _ in program.files:
            if path == name or (path.endswith(f"/{name}") and not is_system):
                return SourceLine(name, int(found[2]))
    return None


def first_error(log: str, program: Program) -> str:
    """An error in a library's header is put on the user's line that led to it."""
    lines = [line for line in log.splitlines() if line.strip() and not re.match(_QUOTED_SOURCE, line)]
    lines = [line for line in lines if not re.search(r"(?i)\b(warning|note|hint):", line)]
    places = [own_place(line, program) for line in lines]
    errors = [index for index, line in enumerate(lines) if re.search(_ERROR, line)]
    placed = [index for index, place in enumerate(places) if place]
    if not errors and not placed:
        return text.one_line(lines[-1].strip(), 300) if lines else ""
    index = (errors or placed)[0]
    message = lines[index].strip()
    if linked := re.search(r"undefined reference.*|multiple definition[^;]*|relocation truncated", message):
        return f"{program.main}: error: {_LINK_ERRORS.get(linked[0], linked[0])}"
    before, after = [at for at in placed if at < index], [at for at in placed if at > index]
    near = (
        after[:1] if message.startswith("error") else before[-1:] or after[:1]
    )  # rustc's place comes after.
    if not places[index] and near and (place := places[near[0]]):
        message = f"{place.file}:{place.line}: " + re.sub(r"^/\S+:\d+: ", "", message)
    return text.one_line(message, 300)


def is_plain_error(log: str) -> bool:
    """Whether GCC or Clang found fault with the code itself, whatever its flags and search paths."""
    is_about_setup = re.search(r"fatal error|-Werror|internal compiler error|\.gch|PCH", log)
    return not is_about_setup and re.search(r":\d+: error: |undefined reference", log) is not None
