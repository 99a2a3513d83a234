"""Builds a program: strictly or leniently, for speed or for debugging. A failure says what would mend it."""

import functools
import re
from collections.abc import Sequence
from dataclasses import replace

import judge
from judge.core import store, text
from judge.core.errors import UnavailableError
from judge.core.program import Accommodation, Family, Language, Program
from judge.core.text import MIB
from judge.programs.build_cache import record_path
from judge.programs.compilation import compile_once
from judge.programs.compilation import content_key as content_key
from judge.programs.compile_command import COMPILE_SECONDS
from judge.programs.executable import Build
from judge.programs.fixes import Attempt, Fix, Fixes, other_language, with_fixes
from judge.programs.precompiled import WATCHING as WATCHING
from judge.programs.precompiled import can_precompile as can_precompile
from judge.programs.recognise import recognise
from judge.programs.telling_warnings import (
    telling_warnings,
)
from judge.programs.toolchain import find_toolchain
from judge.sandbox.causes import cause_with_stderr
from judge.sandbox.runner import Runner

_SEARCH_REVISION = 2
"""Raise it when the search would choose otherwise for a program that builds, since choices are cached."""
_PROVEN: set[tuple[Language, str]] = set()


def build(
    runner: Runner,
    program: Program,
    *,
    debug: bool = False,
    lenient: bool = False,
    second_chance: bool = False,
    peers: Sequence[str] = (),
    seconds: float | None = None,
) -> Build:
    """`peers` are the content keys of this run's programs that could share a precompiled header.

    With `lenient`, a program that does not build as it is may be mended. For a `second_chance`, so may
    one that builds and then goes wrong. `seconds` limits each run of the compiler.
    """

    @functools.cache
    def attempt(fixes: Fixes, debug_flags: tuple[str, ...] = ()) -> Build:
        variant = with_fixes(program, fixes, debug_flags)
        sharing = peers if variant == program or peers == WATCHING else ()
        return compile_once(runner, variant, sharing, seconds or COMPILE_SECONDS)

    fixes: Fixes = ()
    if program.is_guessed and program.language.family is Family.C and attempt(()).failure:
        fixes = _chosen_fixes(runner, program, attempt, lenient=False)  # Text cannot always tell C from C++.
    if second_chance or lenient:
        fixes = _chosen_fixes(runner, program, attempt, lenient=True)
    built = attempt(fixes)
    warnings = telling_warnings(built.log, built.program)
    if built.failure and not built.hit_limit:
        prove_toolchain(runner, program)
        built = built if lenient else _with_advice(runner, built, attempt)
    if debug and not built.failure:
        debugging = (attempt(fixes, flags) for flags in _debug_flags(built.program.language))
        built = next((replace(each, debug=True) for each in debugging if not each.failure), built)
    return replace(
        built,
        program=with_fixes(program, [fix for fix in fixes if fix.changes_how_it_runs]),
        log=program.in_own_words(built.log),
        failure=program.in_own_words(built.failure),
        accommodations=_described(fixes),
        warnings=tuple(each._replace(file=program.in_own_words(each.file)) for each in warnings),
    )


def _chosen_fixes(runner: Runner, program: Program, attempt: Attempt, lenient: bool) -> Fixes:
    """They are chosen once, and every worker and later run finds them in the cache."""
    from judge.programs.lenient import search

    key = (judge.__version__, _SEARCH_REVISION, content_key(program))
    record = record_path(runner, find_toolchain(program.language), "chosen fixes", key, lenient)
    with store.locked(record):
        if (saved := store.read_record(record)) is not None:
            fixes = tuple(map(Fix.from_saved, saved))
            if not attempt(fixes).failure:
                return fixes
        fixes = search.find_fixes(program, attempt) if lenient else search.find_language(program, attempt)
        if not attempt(fixes).failure:
            store.write_record(record, fixes)
        return fixes


def _with_advice(runner: Runner, failed: Build, attempt: Attempt) -> Build:
    program = failed.program
    try:
        fixes = _chosen_fixes(runner, program, attempt, lenient=True)
    except UnavailableError:  # It is plainly in the other language, whose compiler could not be asked.
        would_accept = _described([other_language(program.language)])
        failure = f"{failed.failure}; it looks like Python 2, which is not installed"
        return replace(failed, failure=failure, would_accept=would_accept)
    if attempt(fixes).failure:
        return failed
    changes = ", ".join(dict.fromkeys(fix.text for fix in fixes))
    error = re.sub(r"[;.] [Dd]id you mean .*", "", failed.failure)  # That guess is wrong, then.
    failure = f"{error}; it compiles {changes}, which --lenient allows"
    return replace(failed, failure=failure, would_accept=_described(fixes))


def _described(fixes: Sequence[Fix]) -> tuple[Accommodation, ...]:
    return tuple(dict.fromkeys(fix.accommodation for fix in fixes))


def _debug_flags(language: Language) -> list[tuple[str, ...]]:
    """The library's full checks change its types, which a few right programs notice."""
    milder = tuple(flag for flag in language.sanitize if flag != "-D_GLIBCXX_DEBUG")
    return [flags for flags in dict.fromkeys([language.sanitize, milder]) if flags]


def hello_program(language: Language) -> Program:
    files = {"hello" + "".join(language.extensions[:1]): language.hello.encode()}
    return recognise("hello", "", files, [language], language)


def prove_toolchain(runner: Runner, suspect: Program) -> None:
    """Before a program is blamed for failing to build or start, shows that a sound one does not fail too."""
    language = suspect.language
    if not language.hello or (proof := (language, find_toolchain(language).identity)) in _PROVEN:
        return
    if suspect.content == (hello := hello_program(language)).content:
        return
    built = compile_once(runner, hello)
    cause = text.tail(built.log) or built.failure
    if not built.failure:
        command = built.command(10, 512 * MIB, MIB)
        outcome = runner.run(command)
        if outcome.succeeded:
            _PROVEN.add(proof)
            return
        cause = cause_with_stderr(outcome, command)
    raise UnavailableError(
        f"the {language.name} toolchain fails on a trivial program too; see `judge doctor`. It said: {cause}"
    )
