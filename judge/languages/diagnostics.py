"""Reads what compilers say: the first error in the user's own file, and the telling warnings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge import text
from judge.languages import python_2, syntax
from judge.model.program import BuildWarning, Family, Program, WarningKind

VOID_MAIN = r"\bvoid\s+(?=main\s*\()"
WINDOWS_FORMAT = r"(%[-+ #0-9.*]*)I64(?=[diuxXo])"
_ERROR = (
    r"(?i:\b(error|fatal)\b[ \w\[\]]{0,9}[:,])|\wError\b"
    r"|undefined reference|multiple definition|relocation truncated"
)
_QUOTED_SOURCE = r"\s*\d*\s+\||    (?!\s*-->)"
_MISSING_RETURN = r"no return statement|control reaches end|does not return a value"
_UNDEFINED = (
    "aggressive-loop-optimizations array-bounds div-by-zero division-by-zero integer-overflow overflow "
    "return-local-addr shift-count-overflow uninitialized"
)
_LINK_ERRORS = {
    "undefined reference to `main'": "there is no function `main`",
    "relocation truncated": "its global arrays are too large: together they pass 2 GiB",
}


class Place(NamedTuple):
    file: str
    line: int


def own_place(line: str, program: Program) -> Place | None:
    """The first of the program's files that a line of a log or a traceback points into."""
    for found in re.finditer(
        r'([^\s"(\']+\.[\w+]+|[\w/]+)(?::|\(|", line |: line | on line )(\d+)', line[:600]
    ):
        path = re.sub(r"^(\./)+", "", found[1])
        is_system = re.match(r"/usr/|.*/(include|lib|rustc)/", path) and "/builds/" not in path
        for name, _ in program.files:
            if path == name or (path.endswith(f"/{name}") and not is_system):
                return Place(name, int(found[2]))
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


def telling_warnings(log: str, program: Program) -> tuple[BuildWarning, ...]:
    found: list[BuildWarning] = []
    if program.language.family is Family.C:
        found = [*_from_text(program), *_from_log(log, program)]
    elif program.language.family is Family.PYTHON and program.language.otherwise:
        found = list(python_2.old_names(program))
    return tuple(sorted(dict.fromkeys(found), key=lambda each: list(WarningKind).index(each.kind))[:10])


def _from_text(program: Program) -> Iterator[BuildWarning]:
    for name in program.sources:
        source = program.text_of(name)
        if re.search(VOID_MAIN, source) and (found := re.search(VOID_MAIN, syntax.without_comments(source))):
            advice = "`void main` ends with a random exit code; write `int main`"
            yield BuildWarning(WarningKind.VOID_MAIN, name, syntax.line_at(source, found.start()), advice)
        if "I64" in source and not re.search(r"#\s*(el)?if.*(WIN|MSC|MINGW|linux|unix)", source):
            for literal in syntax.string_literals(source):
                if re.search(WINDOWS_FORMAT, literal[0]):
                    advice = "`%I64d` is understood only on Windows; write `%lld`"
                    yield BuildWarning(
                        WarningKind.WINDOWS_FORMAT, name, syntax.line_at(source, literal.start()), advice
                    )


def _from_log(log: str, program: Program) -> Iterator[BuildWarning]:
    function = ""
    for line in log.splitlines():
        if heading := re.search(
            r": In (?:(?:\w+ )*function|instantiation of)(?: .*?([\w~]+)(?:\(|[’']:))?", line
        ):
            function = heading[1] or ""
        said = re.search(r": warning: (.*?)(?: \[-W([\w-]+)=?\])?$", line)
        if not said or not (place := own_place(line, program)):
            continue
        if re.search(_MISSING_RETURN, said[1]):
            subject = f"`{function}`" if function else "this function"
            words = f"{subject} promises a value, but can end without a `return`"
            yield BuildWarning(WarningKind.MISSING_RETURN, *place, words)
        elif (said[2] or "") in ("format", "format-extra-args", "format-insufficient-args"):
            yield BuildWarning(WarningKind.FORMAT, *place, text.one_line(said[1], 200))
        elif said[2] in _UNDEFINED.split():
            yield BuildWarning(WarningKind.UNDEFINED, *place, text.one_line(said[1], 200))
