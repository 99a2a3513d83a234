"""Finds the fixes under which a program compiles. No program is run here, and no answer is seen."""

from collections.abc import Iterator

from judge.core.errors import UnavailableError
from judge.core.program import Family, Language, Program
from judge.programs import python_2
from judge.programs.lenient import c_dialects, c_standards, removed_from_python
from judge.programs.lenient.absent_libraries import without_absent_imports
from judge.programs.lenient.fixes import SUPPLIED_FOLDER, Fix, Fixes, Rebuild, other_language, table
from judge.programs.neighbours import names_imported
from judge.programs.telling_warnings import FOLDER_SEARCH, folder_searches

_MOST_ROUNDS = 4
# Every new project names a resource file that nobody hands in, and newer ones name units in full.
_DELPHI_RESOURCES = ("{$R *.res}", "{$R *.RES}")
_DELPHI_UNITS = (r"(?i)\bSystem\.(?=(SysUtils|StrUtils|Math|Classes|Generics)\b)", "")
_UNIT_FLAGS = (f"-Fu{SUPPLIED_FOLDER}",)
_ONE_FILE = '{ return new java.io.File[] {new java.io.File("input.txt")}; }'
_LISTING = " ".join(
    f"public java.io.File[] listFiles({given}) {_ONE_FILE}"
    for given in ("", "java.io.FilenameFilter any", "java.io.FileFilter any")
)
# As CHelper's programs do. The file that it then opens is redirected like any other.
_FINDS_ITS_INPUT = Fix(
    "so that its search of a folder finds the test",
    in_code=(FOLDER_SEARCH, f'new java.io.File(".") {{ {_LISTING} }}'),
)


def find_language(program: Program, attempt: Rebuild) -> Fixes:
    """The change to the `otherwise` language, if the program needs it and it helps."""
    first, switch = attempt(()), (other_language(program.language),)
    is_python = program.language.family is Family.PYTHON
    has_old_names = is_python and any(python_2.old_names(program))
    if not program.language.otherwise or first.hit_limit or not (first.failure or has_old_names):
        return ()
    try:
        return () if attempt(switch).failure else switch
    except UnavailableError:
        # That this machine lacks Python 2 is no fault of a program that is plainly written in it.
        if has_old_names or (is_python and python_2.has_old_syntax(program)):
            raise
        return ()


def find_fixes(program: Program, attempt: Rebuild) -> Fixes:
    """If nothing helps: those that leave only the errors which no fix could mend."""
    if program.language.family is Family.C:
        return _for_c_family(program, attempt)
    if program.language.family is Family.JAVA and folder_searches(program):
        fixes = without_absent_imports(attempt, (_FINDS_ITS_INPUT,))
        if not attempt(fixes).failure:
            return fixes
    if program.language.family is Family.PYTHON:
        return find_language(program, attempt) or removed_from_python.fixes_for(program)
    standards, supplied = _standards(program.language), _supplied_units(program)
    if delphi := standards.get("Delphi"):  # Its `integer` is twice as wide, which no error shows.
        standards["Delphi"] = delphi = delphi._replace(blanked=_DELPHI_RESOURCES, in_code=_DELPHI_UNITS)
    starts: list[Fixes] = [(delphi,)] if delphi and _is_delphi(program) else []
    starts += [find_language(program, attempt), *((standard,) for standard in standards.values())]
    for start in [*((*supplied, *start) for start in starts if supplied), *starts]:
        fixes = without_absent_imports(attempt, start)
        if not attempt(fixes).failure or attempt(fixes).hit_limit:
            return fixes
    return ()


def _supplied_units(program: Program) -> Fixes:
    """Pascal's `crt` is for a terminal, and spoils any other output."""
    if program.language.id != "pascal":
        return ()
    used = [name.lower() for name in names_imported(program.text_of(program.main), program.language)]
    return tuple(
        Fix(f"with a stand-in for {name}", _UNIT_FLAGS, header=(f"{name}.pas", unit))
        for name, unit in table("pascal").items()
        if name in used
    )


def _is_delphi(program: Program) -> bool:
    source = program.text_of(program.main).lower()
    return "{$apptype" in source and "{$mode" not in source


def _standards(language: Language) -> dict[str, Fix]:
    return {name: Fix(f"as {name}", flags) for name, flags in language.older}


def _for_c_family(program: Program, attempt: Rebuild) -> Fixes:
    first: Fixes | None = None
    for fixes in _c_family_trials(program, attempt):
        if not attempt(fixes).failure or attempt(fixes).hit_limit:
            return fixes
        first = fixes if first is None else first
    return first if first and attempt(()).failure else ()  # A fix must never undo a build that works.


def _c_family_trials(program: Program, attempt: Rebuild) -> Iterator[Fixes]:
    """Other standards and the other language, as far as the errors suggest that they could help."""
    language, plain = program.language, c_dialects.fixes_from_text(program)
    starts = [(language, plain)]
    if language.otherwise and c_dialects.may_be_other_language(program):
        starts.append((language.otherwise, (other_language(language), *plain)))
    # What was only guessed to be C is not bent to compile as C if it is good C++.
    if program.is_guessed and attempt(plain).failure and not attempt(starts[-1][1]).failure:
        starts.reverse()
    for tried, start in starts:
        yield from _under_each_standard(attempt, start, tried)
    for tried, start in starts:  # Only now, since a header that C lacks may be one of C++'s.
        mended = _mended(attempt, start)
        if (pruned := without_absent_imports(attempt, mended)) != mended:
            yield from _under_each_standard(attempt, pruned, tried)


def _under_each_standard(attempt: Rebuild, start: Fixes, language: Language) -> Iterator[Fixes]:
    fixes = _mended(attempt, start)
    yield fixes
    for more in c_standards.alternatives(attempt, fixes, _standards(language)):
        yield _mended(attempt, (*fixes, *more))


def _mended(attempt: Rebuild, fixes: Fixes) -> Fixes:
    """Adds what the compiler's messages ask for, until they ask for nothing new."""
    for _ in range(_MOST_ROUNDS):
        built = attempt(fixes)
        more = (*fixes, *(fix for fix in c_dialects.fixes_from_log(built) if fix not in fixes))
        if more == fixes or built.hit_limit or (attempt(more).failure and not built.failure):
            break
        if attempt(more).failure.startswith(SUPPLIED_FOLDER):  # The user is told of the user's own files.
            break
        fixes = more
    return fixes
