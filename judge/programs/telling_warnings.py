"""Warnings that may explain why a program which compiles then fails."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from judge.core import text
from judge.core.program import BuildWarning, Family, Program, WarningKind
from judge.programs import parsing, python_2
from judge.programs.diagnostics import SourceLine, own_place

VOID_MAIN = r"\bvoid\s+(?=main\s*\()"
WINDOWS_FORMAT = r"(%[-+ #0-9.*]*)I64(?=[diuxXo])"
UNSYNCED = r"\bsync_with_stdio\s*\(\s*(?:false|0|NULL)\s*\)"
LOST_INCREMENT = r"(?<=[;{}),])(\s*)([A-Za-z_]\w*)\s*=\s*\2\s*(\+\+|--)(?=\s*[;),])"
"""Only as a whole statement, since `node -> id = id++` is sound."""
FOLDER_SEARCH = r"(?<![\w.])\w+(?=\.listFiles\()"
_HEADING = r": In (?:(?:\w+ )*function|instantiation of)(?: .*?([\w~]+)(?:\(|[’']:))?"
_MISSING_RETURN = r"no return statement|control reaches end|does not return a value"
_DEEPEST_MACROS = 4
_UNDEFINED = (
    "array-bounds div-by-zero division-by-zero integer-overflow overflow return-local-addr "
    "shift-count-overflow uninitialized"
)


class _Said(NamedTuple):
    place: SourceLine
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
    codes = {name: parsing.code_only(program.text_of(name), "java") for name in program.sources}
    advice = "`listFiles` searches a folder for the input, but the program must read standard input"
    return [
        BuildWarning(WarningKind.FOLDER_SEARCH, name, parsing.line_at(code, found.start()), advice)
        for name, code in codes.items()
        if (found := re.search(FOLDER_SEARCH, code)) and "System.in" not in "".join(codes.values())
    ]


def _from_text(program: Program) -> Iterator[BuildWarning]:
    for name in program.sources:
        source = program.text_of(name)
        for kind, position, advice in _habits(source):
            yield BuildWarning(kind, name, parsing.line_at(source, position), advice)


def _habits(source: str) -> Iterator[tuple[WarningKind, int, str]]:
    """What works under Visual C++, and here compiles without a word."""
    if not re.search(rf"{VOID_MAIN}|{UNSYNCED}|=\s*\w+\s*(\+\+|--)|I64", source):
        return
    code = parsing.code_only(source, "cpp")
    if (found := re.search(VOID_MAIN, code)) and not re.search(r"\bint\s+main\s*\(", code):
        yield (
            WarningKind.VOID_MAIN,
            found.start(),
            "`void main` ends with a random exit code; write `int main`",
        )
    if not re.search(r"#\s*(el)?if.*(WIN|MSC|MINGW|linux|unix)", code):
        for start, end in parsing.string_spans(source, "cpp"):
            if re.search(WINDOWS_FORMAT, source[start:end]):
                advice = "`%I64d` is understood only on Windows; write `%lld`"
                yield WarningKind.WINDOWS_FORMAT, start, advice
    code = without_idle_definitions(code)
    if found := re.search(LOST_INCREMENT, code):
        name, step = found[2], found[3]
        advice = f"`{name} = {name}{step}` leaves `{name}` as it was; write only `{name}{step}`"
        yield WarningKind.LOST_INCREMENT, found.start(2), advice
    for stream, functions in (("cin", "scanf|getchar|gets"), ("cout", "printf|putchar|puts")):
        found, other = re.search(UNSYNCED, code), re.search(rf"\b({functions})\s*(\(|(?m:$))", code)
        if found and other and re.search(rf"\b{stream}\s*(<<|>>|\.(get|read|put|write)|,)", code):
            advice = f"after `sync_with_stdio(false)`, `{stream}` and `{other[1]}` must not be mixed"
            yield WarningKind.MIXED_STREAMS, found.start(), advice


def without_idle_definitions(code: str) -> str:
    """Blanks the C functions and macros that nothing uses. A contestant's template has many."""
    code = re.sub(r"[^\0-\x7f]", "_", code)  # So that the tree's positions are the text's.
    names = {}
    for node in parsing.syntax_tree(code, "cpp").named_children:
        declarator = node.child_by_field_name("declarator") if node.type == "function_definition" else None
        if declarator or node.type in ("preproc_def", "preproc_function_def"):
            name = declarator.child_by_field_name("declarator") if declarator else node.named_children[0]
            names[node.byte_range] = parsing.text_of(name)
    for _ in range(_DEEPEST_MACROS):
        mentions = Counter(re.findall(r"\w+", code))
        idle = [span for span, name in names.items() if mentions[name] == 1 and not name.endswith("main")]
        code = parsing.blanked(code, idle)
    return code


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
    warned = _warnings_in(log, program)
    return {said.function for said in warned if said.function and "control reaches end" in said.words}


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
