"""Imports of what this machine lacks. An editor adds them by itself, and a template brings them along."""

import re

from judge.core.program import Dialect, Family
from judge.programs.diagnostics import own_place
from judge.programs.executable import Build
from judge.programs.fixes import Attempt, Fix, Fixes

_MOST_ROUNDS = 8
_ONLY_AN_IMPORT = re.compile(
    r"""(?: \#\s*include\s*["<](?P<file>[^">]+)[">]
          | (?:import|using)\s+(?:static\s+|qualified\s+)?(?P<name>\w[\w.*]*)[^;=]*;?
        ) \s*(?://.*)?""",
    re.VERBOSE,
)
_NOT_FOUND = re.compile(
    r"No such file|not found|does not exist|cannot find symbol|is not visible|could not be found"
    r"|is not a member of package|[Uu]nresolved reference"
)
_JAVAFX_PAIR = """
class Pair<K, V> implements java.io.Serializable {
    private final K key;
    private final V value;
    Pair(K key, V value) { this.key = key; this.value = value; }
    public K getKey() { return key; }
    public V getValue() { return value; }
    public String toString() { return key + "=" + value; }
    public int hashCode() { return java.util.Objects.hashCode(key) * 13 + java.util.Objects.hashCode(value); }
    public boolean equals(Object other) {
        return other instanceof Pair && java.util.Objects.equals(key, ((Pair<?, ?>) other).key)
            && java.util.Objects.equals(value, ((Pair<?, ?>) other).value);
    }
}"""


def without_absent_imports(attempt: Attempt, fixes: Fixes) -> Fixes:
    """Adds to `fixes`. That the program then compiles is what shows that it never used them."""
    for _ in range(_MOST_ROUNDS):  # A C compiler stops at the first.
        more = [fix for fix in _fixes_for(attempt(fixes)) if fix not in fixes]
        if not more:
            break
        fixes = (*fixes, *more)
    return fixes


def _fixes_for(built: Build) -> list[Fix]:
    program, fixes = built.program, []
    for said in built.log.splitlines() if built.failure else ():
        place = own_place(said, program) if _NOT_FOUND.search(said) else None
        line = program.line_of(*place).lstrip("\ufeff").strip() if place else ""
        if not (found := _ONLY_AN_IMPORT.fullmatch(line)):
            continue
        name = found["file"] or found["name"]
        if program.language.family is Family.JAVA and name in ("javafx.util.Pair", "javafx.util.*"):
            words = "with a stand-in for javafx.util.Pair"
            fixes.append(Fix(Dialect.LIBRARY, words, ending=_JAVAFX_PAIR, blanked=(line,)))
        else:
            fixes.append(
                Fix(Dialect.UNUSED_IMPORT, f"without {name}, which it does not use", blanked=(line,))
            )
    return list(dict.fromkeys(fixes))
