"""Imports of what this machine lacks. An editor adds them by itself, and a template brings them along."""

import re

from judge.core.program import Family
from judge.programs.diagnostics import own_place
from judge.programs.executable import Build
from judge.programs.lenient.fixes import Fix, Fixes, Rebuild, table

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


def without_absent_imports(attempt: Rebuild, fixes: Fixes) -> Fixes:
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
        line = program.line_of(*place).strip() if place else ""
        if not (found := _ONLY_AN_IMPORT.fullmatch(line)):
            continue
        name = found["file"] or found["name"]
        if program.language.family is Family.JAVA and name in table("java"):
            words = "with a stand-in for javafx.util.Pair"
            fixes.append(Fix(words, ending=table("java")[name], blanked=(line,)))
        else:
            fixes.append(Fix(f"without {name}, which it does not use", blanked=(line,)))
    return list(dict.fromkeys(fixes))
