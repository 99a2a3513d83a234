"""Signs that a program which Python 3 can compile was written for Python 2 all the same."""

import re
from collections.abc import Iterator

from judge.languages import syntax
from judge.model.program import BuildWarning, Program, WarningKind

_OLD_NAME = (
    r"(?<![\w.])(raw_input|xrange|unichr|basestring|execfile|(?:long|unicode|reduce|cmp|file)(?=\())\b"
    r"|\bsys\.(maxint)\b|\.(iteritems|iterkeys|itervalues|has_key|xreadlines)\("
    r"|(?m:^[ \t]*)(?:import|from) +(Queue|cPickle|cStringIO|StringIO|sets)\b"
    r"|(?:(?<![\w.])|itertools\.)(izip|imap|ifilter)\("
    r"|(?<![\w.])(string\.(?:ato[fil]|split|strip|join|replace|maketrans|letters|lowercase|uppercase))\b"
    r"|(?<![\w.])(range\((?:\w+, *)?input\(\)(?: *\+ *1)?\))"
)
_MAPPED = r"(?m:^[ \t]*)(\w+) *= *map\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\)[ \t\r]*(?m:$)"
_OLD_SYNTAX = r"(?m)^(?:[^#\n]*[:;])?[ \t]*(?:print(?: +[^\s(=.,]|[\"'])|except +[\w.]+ *, *\w+ *:)"
_FOR_PYTHON_3 = (
    r"(?<![\w.])input\(\s*\)\.|\bsys\.(version|stdin\.buffer)|\b(NameError|ImportError|six|lru_cache)\b"
    r"|(?<![\w.])print\((?:[^()\n]|\([^()\n]*\))*,"
)


def old_names(program: Program) -> Iterator[BuildWarning]:
    """Names that only Python 2 has, unless the program defines them or shows that it knows Python 3."""
    if not any(re.search(f"{_OLD_NAME}|{_MAPPED}", program.text_of(name)) for name in program.sources):
        return
    codes = {name: syntax.without_python_comments(program.text_of(name)) for name in program.sources}
    everything = "\n".join(codes.values())
    if re.search(_FOR_PYTHON_3, everything) and "print_function" not in everything:
        return
    for file, code in codes.items():
        yield from _indexed_maps(file, code)
        for found in list(re.finditer(_OLD_NAME, code))[:50]:
            written = found[found.lastindex or 0]
            name = "input" if "input()" in written else written.partition(".")[0]
            defines = rf"\b{name}\b[\w, ]*=[^=]|\b(def|class|as|for) +{name}\b|\bdef .*\b{name}\b.*:"
            if found[1]:  # A built-in name may have been imported.
                defines += rf"|\bimport .*\b{name}\b|\bfrom +(functools|builtins|past\S*) +import +\*"
            if not re.search(defines, everything) and f"{name}.py" not in codes:
                line, verb = syntax.line_at(code, found.start()), "works" if name == "input" else "exists"
                yield BuildWarning(WarningKind.PYTHON_2, file, line, f"`{written}` {verb} only in Python 2")


def _indexed_maps(file: str, code: str) -> Iterator[BuildWarning]:
    """Only a name that never stands for anything else is sure to be a `map` where it is indexed."""
    for found in list(re.finditer(_MAPPED, code))[:50]:
        name = rf"(?<![\w.]){found[1]}\b"
        bindings = re.findall(rf"{name}[\w, ]*:?=(?!=)|\b(?:for|def|lambda|as)\b[^:\n]*{name}(?!\[)", code)
        is_sure = len(bindings) == 1 and not re.search(r"\b(def +map|map *=)", code)
        if is_sure and (use := re.search(rf"{name}\[", code)):
            advice = "what `map` gives can be indexed only in Python 2; write `list(map(...))`"
            yield BuildWarning(WarningKind.PYTHON_2, file, syntax.line_at(code, use.start()), advice)


def has_old_syntax(program: Program) -> bool:
    """For when there is no Python 2 to ask."""
    return any(re.search(_OLD_SYNTAX, program.text_of(name)) for name in program.sources)
