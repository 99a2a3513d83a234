"""Signs that a program which Python 3 can compile was written for Python 2 all the same."""

import re
from collections.abc import Iterator

from judge.core.program import BuildWarning, Program, WarningKind
from judge.programs import syntax
from judge.programs.python_2_values import old_uses

_OLD_NAME = (
    r"(?<![\w.])(raw_input|xrange|unichr|basestring|execfile|(?:long|unicode|reduce|cmp|file)(?=\())\b"
    r"|\bsys\.(maxint)\b|\.(iteritems|iterkeys|itervalues|has_key|xreadlines)\("
    r"|(?m:^[ \t]*)(?:import|from) +(Queue|cPickle|cStringIO|StringIO|sets)\b"
    r"|(?:(?<![\w.])|itertools\.)(izip|imap|ifilter)\("
    r"|(?<![\w.])(string\.(?:ato[fil]|split|strip|join|replace|maketrans|letters|lowercase|uppercase))\b"
)
_OLD_SYNTAX = r"(?m)^(?:[^#\n]*[:;])?[ \t]*(?:print(?: +[^\s(=.,]|[\"'])|except +[\w.]+ *, *\w+ *:)"
_FOR_PYTHON_3 = (
    r"(?<![\w.])input\(\s*\)\.|\bsys\.(version|stdin\.buffer)|\b(NameError|ImportError|six|lru_cache)\b"
    r"|(?<![\w.])print\((?:[^()\n]|\([^()\n]*\))*,"
)
_NEWER_LIBRARY = (
    r"\bmath(\.| +import .*\b)(gcd|lcm|comb|perm|prod|isqrt|inf|log2|isclose)\b"
    r"|\b(import|from) +(queue|typing|dataclasses|statistics|enum|pathlib)\b|\b(accumulate|zip_longest)\b"
)


def old_names(program: Program) -> Iterator[BuildWarning]:
    """What only Python 2 has, unless the program defines it or shows that it knows Python 3."""
    codes = {name: syntax.without_python_comments(program.text_of(name)) for name in program.sources}
    everything = "\n".join(codes.values())
    if re.search(_FOR_PYTHON_3, everything) and "print_function" not in everything:
        return
    sources = {name: program.text_of(name) for name in program.sources}
    asks_for_3 = re.match(r"#!.*(python|pypy)3", sources[program.main])
    if not asks_for_3 and not re.search(_NEWER_LIBRARY, everything):
        yield from (BuildWarning(WarningKind.PYTHON_2, *use) for use in old_uses(sources))
    for file, code in codes.items():
        for found in list(re.finditer(_OLD_NAME, code))[:50]:
            written = found[found.lastindex or 0]
            name = written.partition(".")[0]
            defines = rf"\b{name}\b[\w, ]*=[^=]|\b(def|class|as|for) +{name}\b|\bdef .*\b{name}\b.*:"
            if found[1]:  # A built-in name may have been imported.
                defines += rf"|\bimport .*\b{name}\b|\bfrom +(functools|builtins|past\S*) +import +\*"
            if not re.search(defines, everything) and f"{name}.py" not in codes:
                line = syntax.line_at(code, found.start())
                yield BuildWarning(WarningKind.PYTHON_2, file, line, f"`{written}` exists only in Python 2")


def has_old_syntax(program: Program) -> bool:
    """For when there is no Python 2 to ask."""
    return any(re.search(_OLD_SYNTAX, program.text_of(name)) for name in program.sources)
