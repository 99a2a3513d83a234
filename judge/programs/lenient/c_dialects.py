"""Reads, from a C or C++ source and from what its compiler said, which fixes it needs."""

import re

from judge.core.program import Language, Program, WarningKind
from judge.programs.executable import Build
from judge.programs.includes import includes
from judge.programs.lenient.fixes import Fix, table
from judge.programs.parsing import code_only
from judge.programs.telling_warnings import (
    LOST_INCREMENT,
    UNSYNCED,
    VOID_MAIN,
    WINDOWS_FORMAT,
    functions_that_may_not_return,
    telling_warnings,
)

_NAME = r"[‘'`](?:std::)?(\w+)[’']"
_UNKNOWN = (
    rf"{_NAME} (?:was not declared|does not name a|has not been declared|undeclared)"
    rf"|{_NAME} (?:is not a member of|in namespace) .std"
    rf"|(?:undefined reference to|unknown type name|undeclared identifier|no template named) {_NAME}"
    rf"|(?:declaration of function|no arguments to) {_NAME}"
    r"|[‘']std::(\w+)[^’']*[’'] has (?:initializer but )?incomplete type"
)
_DECLARATION = r"[‘'][^’'(\[]*?(\w+)(?: ?[(\[][^’']*)?[’']"
_REDECLARED = (
    rf"error: (?:{_DECLARATION} redeclared as different kind"
    rf"|(?:conflicting types for|conflicting declaration|new declaration of|redefinition of) {_DECLARATION})"
    r".*\n(?:(?!.*error: ).*\n){0,14}?(?:/|<built-in>).*note: .*(?:previous|old decl)"
)
_LIBRARY_MEMBERS = (
    "begin count data empty end erase fill find max merge min read remove reverse size sort swap unique write"
)
# With these, GCC treats the end of a function as it did before version 8: it returns.
_RETURN_AS_BEFORE = ("-fsanitize=unreachable", "-fno-sanitize=return", "-fsanitize-undefined-trap-on-error")
_PERMITTED = r"\[-(fpermissive|Wnarrowing|Wimplicit|Wint-conversion|Wincompatible-pointer|Wreturn-mismatch)"
_LARGE_ARRAYS = Fix("with room for global arrays past 2 GiB", ("-mcmodel=medium",))
_STACK_SWITCH = r"\bmovl?\s+%0\s*,\s*%%esp"
_PERMISSIVE = Fix("with -fpermissive", ("-fpermissive", "-Wno-narrowing"))


def is_c(language: Language) -> bool:
    return ".c" in language.extensions


def code_of(program: Program) -> str:
    return "\n".join(code_only(program.text_of(name), "cpp") for name in program.sources)


def errors_of(built: Build) -> list[str]:
    return re.findall(r".*(?:: (?:fatal )?error: |undefined reference|multiple definition).*", built.log)


def may_be_other_language(program: Program) -> bool:
    is_surely_cpp = re.search(r"\b(namespace|template)\s*[\w<]|::|#\s*include\s*<\w+>", code_of(program))
    return bool(is_surely_cpp or program.is_guessed) if is_c(program.language) else not is_surely_cpp


def fixes_from_text(program: Program) -> tuple[Fix, ...]:
    """For what would compile, and then go wrong."""
    kinds, fixes = {warning.kind for warning in telling_warnings("", program)}, []
    if WarningKind.WINDOWS_FORMAT in kinds:
        rewrite = (WINDOWS_FORMAT, r"\1ll")
        fixes.append(Fix("with %lld for %I64d", in_strings=rewrite))
    if WarningKind.MIXED_STREAMS in kinds:
        rewrite = (UNSYNCED, "sync_with_stdio(true)")
        fixes.append(Fix("with C's and C++'s streams kept in step", in_code=rewrite))
    if WarningKind.LOST_INCREMENT in kinds:
        fixes.append(Fix("with `i++` for `i = i++`", in_code=(LOST_INCREMENT, r"\1\2\3")))
    if WarningKind.VOID_MAIN in kinds:
        fixes.append(_void_main(program))
    return tuple(fixes)


def _void_main(program: Program) -> Fix:
    """It is called from a proper `main`, since a bare `return;` in that would leave the exit code random."""
    declared = re.search(VOID_MAIN + r"main\s*\(([^)]*)", code_of(program))
    given = declared[1].strip() if declared else ""
    count = 0 if given in ("", "void") else given.count(",") + 1
    call = f"void_main({', '.join(('count', '(char **) words', '(char **) more')[:count])})"
    ending = f"#undef int\nint main(int count, char **words, char **more) {{ {call}; return 0; }}"
    rewrite = (r"(?<![\w.>])main(?=\s*\()", "void_main")
    return Fix("with `void main` ending in exit code 0", in_code=rewrite, ending=ending)


def fixes_from_log(built: Build) -> list[Fix]:
    fixes = _for_missing_returns(built)
    if built.failure:
        fixes += _for_missing_files(built) + _for_unknown_names(built) + renamings(_REDECLARED, built)
        fixes += _for_linking(built)
        # Among other errors, a conversion that is refused may be that of an overload which was never meant.
        if errors_of(built) and all(re.search(_PERMITTED, error) for error in errors_of(built)):
            fixes.append(_PERMISSIVE)
        if re.search(r"suffix .u?i64|operator\"\"u?i64", built.log):
            rewrite = (r"\b(\d\w*?)i64\b", r"\1LL")
            fixes.append(Fix("with LL for the suffix i64", in_code=rewrite))
        if "exception::exception(const char" in built.log:
            rewrite = (r"\b(throw\s+(?:new\s+)?)(?:std::)?exception\s*\((?!\))", r"\1std::runtime_error(")
            words = "with a runtime_error for an exception with a message"
            fixes.append(Fix(words, prelude="#include <stdexcept>", in_code=rewrite))
        if re.search(r"before .each|expected .\(. after .for", built.log):
            rewrite = (r"\bfor\s+each(\s*\([^;(){}]*?)\bin\b", r"for\1:")
            fixes.append(Fix("with `for (x : v)` for `for each (x in v)`", in_code=rewrite))
    return list(dict.fromkeys(fixes))


def _for_missing_returns(built: Build) -> list[Fix]:
    words, fixes = "with its missing `return` made harmless", []
    warnings = telling_warnings(built.log, built.program)
    found = any(warning.kind is WarningKind.MISSING_RETURN for warning in warnings)
    flags = ("-fno-strict-return",) if "clang" in built.toolchain.version else _RETURN_AS_BEFORE
    if found and not is_c(built.program.language):
        fixes.append(Fix(words, flags))
    # Unoptimised, a function gives back what it last worked out. Its caller may count on that.
    if names := "|".join(sorted(functions_that_may_not_return(built.log, built.program) - {"main"})):
        definition = rf"(?<![\w:])((?:\w+::)*(?:{names}))(?=\s*\([^;{{}}]*\)\s*(const\s*)?\{{)"
        rewrite = (definition, r'__attribute__((optimize("O0"))) \1')
        fixes.append(Fix(words, in_code=rewrite))
    return fixes


def _for_linking(built: Build) -> list[Fix]:
    """For what the assembler and the linker refuse."""
    fixes = [
        Fix(f"with {flags}", tuple(flags.split()))
        for start, flags in table("libraries").items()
        if f"undefined reference to `{start}" in built.log
    ]
    if "relocation truncated" in built.log:
        fixes.append(_LARGE_ARRAYS)
    if "Assembler messages" in built.log and re.search(
        _STACK_SWITCH, built.program.text_of(built.program.main)
    ):
        # The stack may use all the memory here, so the program needs none of its own.
        fixes.append(Fix("without its 32-bit change of stack", in_strings=(_STACK_SWITCH, "")))
    return fixes


def _for_missing_files(built: Build) -> list[Fix]:
    """The compiler stops at the first, so the others that are known to be missing are supplied too."""
    missing = re.findall(r"fatal error: '?([^\n:']+)(?:: No such file|' file not found)", built.log)
    program, known, fixes = built.program, table("headers"), []
    included = [name for source in program.sources for name in includes(program.text_of(source))]
    own = {name.rpartition("/")[2] for name, _ in program.files}
    for name in dict.fromkeys([*missing, *included] if missing else []):
        plain = name.lower().replace("\\", "/").strip()
        if name in own or not re.fullmatch(r"\w[\w+ -]*([./\\][\w+ -]+)*", name):
            continue
        if plain in known and (plain not in ("io.h", "hash_map", "hash_set") or name in missing):
            fixes.append(Fix(f"with a stand-in for {name}", header=(name, known[plain])))
        elif plain != name and name in missing:  # Windows ignores the case of a file's name.
            header = (name, f"#include <{plain}>\n")
            fixes.append(Fix(f"with {plain} for {name}", header=header))
    return fixes


def _for_unknown_names(built: Build) -> list[Fix]:
    names = {name for groups in re.findall(_UNKNOWN, built.log) for name in groups if name}
    # An unknown type often shows only as an error in the next word.
    for name in set(
        re.findall(r"\b(?:__?int\d+|_tmain|_TCHAR|__forceinline|__declspec|_+cdecl)\b", built.log)
    ):
        if not re.search(rf"\btypedef\b[^;]*\b{name}\s*;", code_of(built.program)):
            names.add(name)
    windows, homes = table("windows"), table("c") | table("c++")
    if is_c(built.program.language):
        windows, homes = windows | table("windows-c"), table("c")
    fixes = [
        Fix(f"with {name} as on Windows", prelude=windows[name]) for name in sorted(names & set(windows))
    ]
    suggested = re.findall(r"did you forget to [‘']#include <([\w./]+)>", built.log)
    for header in sorted({homes[name] for name in names if name in homes} or set(suggested)):
        line = f"#include <{header}>"
        fixes.append(Fix(f"with the missing {line}", prelude=line))
    return fixes


def renamings(pattern: str, built: Build) -> list[Fix]:
    """Gives the user's own global another name than the library's."""
    fixes = []
    for name in sorted({name for groups in re.findall(pattern, built.log) for name in groups if name}):
        is_member = name in _LIBRARY_MEMBERS.split()
        not_the_librarys = rf"(?<!std::)(?!(?<=[.>]){name}\s*\()" if is_member else "(?<!std::)"
        rewrite = (rf"{not_the_librarys}\b{name}\b", f"{name}_of_its_own")
        words = f"with its own `{name}` kept apart from the library's"
        fixes.append(Fix(words, in_code=rewrite))
    return fixes
