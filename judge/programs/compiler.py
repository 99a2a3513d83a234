"""Builds a program: strictly or leniently, for speed or for debugging. A failure says what would mend it."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace

from judge.core import text
from judge.core.errors import UnavailableError
from judge.core.program import Family, Language, Program
from judge.core.text import MIB
from judge.programs.compilation import compile_once
from judge.programs.compile_command import COMPILE_SECONDS
from judge.programs.executable import Build
from judge.programs.includes import WATCHING
from judge.programs.recognise import recognise
from judge.programs.toolchain import find_toolchain
from judge.sandbox.causes import cause_with_stderr
from judge.sandbox.runner import Runner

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
    """`peers` are the digests of this run's programs that could share a precompiled header.

    With `lenient`, a program that does not build as it is may be mended. For a `second_chance`, so may
    one that builds and then goes wrong. `seconds` limits each run of the compiler.
    """

    @functools.cache
    def compiled(variant: Program) -> Build:
        sharing = peers if variant == program or peers == WATCHING else ()
        return compile_once(runner, variant, sharing, seconds or COMPILE_SECONDS)

    if program.project:
        from judge.programs.project_builds import build_either_way  # Most programs are no projects.

        from_sources = functools.partial(
            build, runner, debug=debug, lenient=lenient, second_chance=second_chance, seconds=seconds
        )
        return build_either_way(runner, program, from_sources, seconds, prefers_sources=debug)
    built = compiled(program)
    if built.failure and not built.hit_limit:
        from judge.programs.newer_syntax import in_newer_edition  # Most programs build at once.

        built = in_newer_edition(built, compiled)
    if built.failure or second_chance:
        from judge.programs.lenient.mending import Mender  # Most programs never need its tables and parsers.

        mender = Mender(runner, program, compiled)
        if program.is_guessed and program.language.family is Family.C:  # Text cannot always tell C from C++.
            built = mender.in_other_language()
        if second_chance or (lenient and built.failure):
            built = mender.mended()
        if built.failure and not built.hit_limit:
            prove_toolchain(runner, program)
            built = built if lenient else mender.with_advice(built)
    if debug and not built.failure:
        built = _for_debugging(built, compiled)
    return replace(
        built,
        program=_as_it_runs(program, built.program.language),
        log=program.in_own_words(built.log),
        failure=program.in_own_words(built.failure),
        warnings=tuple(each._replace(file=program.in_own_words(each.file)) for each in built.warnings),
    )


def _as_it_runs(program: Program, built_in: Language) -> Program:
    """The user's own text, in the language that it was built in, without the flags of that one build."""
    own = program.language
    language = own.otherwise if own.otherwise and own.id != built_in.id else own
    language = replace(language, env=built_in.env)
    return program if language == own else replace(program, language=language)


def _for_debugging(built: Build, compiled: Callable[[Program], Build]) -> Build:
    """The library's full checks change its types, which a few right programs notice."""
    language = built.program.language
    milder = tuple(flag for flag in language.sanitize if flag != "-D_GLIBCXX_DEBUG")
    for flags in filter(None, (language.sanitize, milder)):
        checked = compiled(replace(built.program, language=language.with_flags(flags)))
        if not checked.failure:
            return replace(checked, debug=True, accommodations=built.accommodations, warnings=built.warnings)
    return built


def hello_program(language: Language) -> Program:
    files = {"hello" + "".join(language.extensions[:1]): language.hello.encode()}
    return recognise("hello", "", files, [language], language)


def prove_toolchain(runner: Runner, suspect: Program) -> None:
    """Before a program is blamed for failing to build or start, shows that a sound one does not fail too."""
    language = suspect.language
    if not language.hello or (proof := (language, find_toolchain(language).identity)) in _PROVEN:
        return
    if suspect.digest == (hello := hello_program(language)).digest:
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
