"""Warnings that may explain why a program which compiles then fails."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.core import text
from judge.core.program import BuildWarning, Family, Program, WarningKind
from judge.programs import python_2, syntax
from judge.programs.diagnostics import Place, own_place

VOID_MAIN = r"\bvoid\s+(?=main\s*\()"
WINDOWS_FORMAT = r"(%[-+ #0-9.*]*)I64(?=[diuxXo])"
UNSYNCED = r"\bsync_with_stdio\s*\(\s*(?:false|0|NULL)\s*\)"
LOST_INCREMENT = r"(?<=[;{}),])(\s*)([A-Za-z_]\w*)\s*=\s*\2\s*(\+\+|--)(?=\s*[;),])"
"""Only as a whole statement, since `node -> id = id++` is sound."""
FOLDER_SEARCH = r"(?<![\w.])\w+(?=\.listFiles\()"
_HEADING = r": In (?:(?:\w+ )*function|instantiation of)(?: .*?([\w~]+)(?:\(|[’']:))?"
_MISSING_RETURN = r"no return statement|control reaches end|does not return a value"
_UNDEFINED = (
    "array-bounds div-by-zero division-by-zero integer-overflow overflow return-local-addr "
    "shift-count-overflow uninitialized"
)


class _Said(NamedTuple):
    place: Place
    function: str
    words: str
    flag: str


def telling_warnings(log: str, program: Program) -> tuple[BuildWarning, ...]:
    found: list[BuildWarning] = []
    if program.language.family is Family.C:
        found = [*_from_text(program), *_from_log(log, program)]
    elif program.language.family is Family.PYTHON and program.language.otherwise:
        found = list(python_2.old_names(program))
    elif program.language.family is Family.JAVA:
        found = folder_searches(program)
    return tuple(sorted(dict.fromkeys(found), key=lambda each: list(WarningKind).index(each.kind))[:10])


def folder_searches(program: Program) -> list[BuildWarning]:
    """Where a Java program looks for its input as CHelper's do. Finding nothing, it opens no file."""
    if not any("listFiles" in program.text_of(name) for name in program.sources):
        return []
    codes = {name: syntax.without_comments(program.text_of(name)) for name in program.sources}
    advice = "`listFiles` searches a folder for the input, but the program must read standard input"
    return [
        BuildWarning(WarningKind.FOLDER_SEARCH, name, syntax.line_at(code, found.start()), advice)
        for name, code in codes.items()
        if (found := re.search(FOLDER_SEARCH, code)) and "System.in" not in "".join(codes.values())
    ]


def _from_text(program: Program) -> Iterator[BuildWarning]:
    for name in program.sources:
        source = program.text_of(name)
        for kind, position, advice in _habits(source):
            yield BuildWarning(kind, name, syntax.line_at(source, position), advice)


def _habits(source: str) -> Iterator[tuple[WarningKind, int, str]]:
    """What works under Visual C++, and here compiles without a word."""
    if not re.search(rf"{VOID_MAIN}|{UNSYNCED}|=\s*\w+\s*(\+\+|--)|I64", source):
        return
    code = syntax.without_comments(source)
    if (found := re.search(VOID_MAIN, code)) and not re.search(r"\bint\s+main\s*\(", code):
        yield (
            WarningKind.VOID_MAIN,
            found.start(),
            "`void main` ends with a random exit code; write `int main`",
        )
    if not re.search(r"#\s*(el)?if.*(WIN|MSC|MINGW|linux|unix)", code):
        for literal in syntax.string_literals(source):
            if re.search(WINDOWS_FORMAT, literal[0]):
                advice = "`%I64d` is understood only on Windows; write `%lld`"
                yield WarningKind.WINDOWS_FORMAT, literal.start(), advice
    code = syntax.without_idle_directives(syntax.without_idle_functions(code))
    if found := re.search(LOST_INCREMENT, code):
        name, step = found[2], found[3]
        advice = f"`{name} = {name}{step}` leaves `{name}` as it was; write only `{name}{step}`"
        yield WarningKind.LOST_INCREMENT, found.start(2), advice
    for stream, functions in (("cin", "scanf|getchar|gets"), ("cout", "printf|putchar|puts")):
        found, other = re.search(UNSYNCED, code), re.search(rf"\b({functions})\s*(\(|(?m:$))", code)
        if found and other and re.search(rf"\b{stream}\s*(<<|>>|\.(get|read|put|write)|,)", code):
            advice = f"after `sync_with_stdio(false)`, `{stream}` and `{other[1]}` must not be mixed"
            yield WarningKind.MIXED_STREAMS, found.start(), advice


def _warnings_in(log: str, program: Program) -> Iterator[_Said]:
    function = ""
    for line in log.splitlines():
        if heading := re.search(_HEADING, line):
            function = heading[1] or ""
        said = re.search(r": warning: (.*?)(?: \[-W([\w-]+)=?\])?$", line)
        if said and (place := own_place(line, program)):
            yield _Said(place, function, said[1], said[2] or "")


def functions_that_may_not_return(log: str, program: Program) -> set[str]:
    """Those that return a value on some paths, but not on all."""
    return {said.function for said in _warnings_in(log, program) if "control reaches end" in said.words} - {
        ""
    }


def _from_log(log: str, program: Program) -> Iterator[BuildWarning]:
    for said in _warnings_in(log, program):
        if re.search(_MISSING_RETURN, said.words):
            subject = f"`{said.function}`" if said.function else "this function"
            words = f"{subject} promises a value, but can end without a `return`"
            yield BuildWarning(WarningKind.MISSING_RETURN, *said.place, words)
        elif said.flag in ("format", "format-extra-args", "format-insufficient-args"):
            yield BuildWarning(WarningKind.FORMAT, *said.place, text.one_line(said.words, 200))
        elif said.flag == "aggressive-loop-optimizations":
            words = "in its last rounds, this loop goes past the end of an array or overflows a number"
            yield BuildWarning(WarningKind.UNDEFINED, *said.place, words)
        elif said.flag in _UNDEFINED.split():
            yield BuildWarning(WarningKind.UNDEFINED, *said.place, text.one_line(said.words, 200))
