"""Builds a program with its driver. Whatever goes wrong is told in the terms of the user's own files."""

import functools
import re
from dataclasses import fields, replace
from typing import Any

from judge.core.program import Program
from judge.core.record import record
from judge.core.rules import Rules
from judge.core.signature import Signature
from judge.core.text import count
from judge.programs import diagnostics
from judge.programs.compiler import build, prove_toolchain
from judge.programs.executable import Build
from judge.programs.functions.adapters import (
    DRIVEN_LANGUAGES,
    adapter_for,
    found_in,
    grammar_of,
    is_broken,
    lack_of,
)
from judge.programs.functions.declarations import DRIVER, MisdeclaredError, Target
from judge.programs.functions.given_drivers import driver_for, private_lines, with_driver
from judge.programs.recognise import listing
from judge.sandbox.facts import Command, Role
from judge.sandbox.runner import Runner

_NEW_MESSAGE = r"(?m)^(?=[^\s:(]+(?::\d|: |\(\d)|error|warning|In file included|\d+ (?:error|warning))"
_DRIVERS_FRAME = rf"{DRIVER}|JudgeDriver|\.reflect\.|<frozen runpy>|^reflect\.|/reflect/|main\.judge[A-Z]"
_LACKS_MAIN = r"\bmain\b[^.]"


@record
class DrivenBuild(Build):
    """Its `program` is the user's own, with nothing of the driver."""

    whole: Build | None = None
    """What is run."""
    private: frozenset[str] = frozenset()
    """The lines of the problem's own driver."""

    def command(self, *arguments: Any, **more: Any) -> Command:
        assert self.whole
        return self.whole.command(*arguments, **more)

    def plain_message(self, raw: bytes) -> str:
        kept, is_hidden = [], False
        for line in super().plain_message(raw).splitlines(keepends=True):
            is_marker = is_hidden and not line.strip(" ^~\n")
            is_hidden = is_marker or line.strip() in self.private or bool(re.search(_DRIVERS_FRAME, line))
            kept += [] if is_hidden else [line]
        return "".join(kept)


def build_driven(rules: Rules, role: Role, runner: Runner, program: Program, **options: Any) -> Build:
    """As `compiler.build`. An executable or a command line is taken to read the call by itself."""
    given = driver_for(program.language, rules.drivers)
    if not program.sources or (role is Role.PROBLEM and not (given or rules.function)):
        return build(runner, program, **options)
    try:
        whole, misfit = _driven(program, rules.function, given, rules.drivers)
    except MisdeclaredError as error:
        return _refused(runner, program, str(error), options)
    # A trivial program proves the toolchain in the plain language, not in the one that starts a driver.
    built = build(runner, replace(whole, language=replace(whole.language, hello="")), **options)
    messages = re.split(_NEW_MESSAGE, built.log)
    log = "".join(each for each in messages if DRIVER not in each and not each.startswith("In file included"))
    failure = built.failure
    if failure and not (built.hit_limit or whole.defect):
        prove_toolchain(runner, program)
        named = replace(
            program, files=tuple((program.in_own_words(name), data) for name, data in program.files)
        )
        failures = (failure, diagnostics.first_error(log, named))
        failure = next((each for each in failures if _is_within(named, each)), "")
        if not failure or "undefined reference" in built.failure:
            return _refused(runner, program, misfit + _reason(built.failure, bool(given)), options)
    language = (
        program.language if built.program.language.id == program.language.id else built.program.language
    )
    values: dict[str, Any] = {each.name: getattr(built, each.name) for each in fields(built)} | {
        "program": replace(program, language=language, defect=""),
        "log": log,
        "failure": failure,
        "warnings": tuple(each for each in built.warnings if DRIVER not in each.file),
    }
    return DrivenBuild(**values, whole=built, private=private_lines(given) if given else frozenset())


def _is_within(program: Program, error: str) -> bool:
    """Whether an error is on a line that the user wrote, and not on one that was added to their file."""
    place = diagnostics.own_place(error, program)
    return (
        place is not None
        and place.line <= program.text_of(place.file).count("\n") + 1
        and DRIVER not in error
    )


@functools.lru_cache(64)
def _driven(
    program: Program, signature: Signature | None, given: Program | None, drivers: tuple[Program, ...]
) -> tuple[Program, str]:
    """The whole program, and what to say if the compiler finds fault with the driver."""
    language, grammar = program.language, grammar_of(program.language)
    if program.defect and not re.search(_LACKS_MAIN, program.defect):
        raise MisdeclaredError(program.defect)
    if given:
        return with_driver(program, given), "it does not fit the problem's driver"
    if not signature:
        known = listing([each.language.name for each in drivers])
        raise MisdeclaredError(f"the problem has a driver for {known}, but none for {language.name}")
    if not grammar:
        raise MisdeclaredError(
            f"a function can be called in {DRIVEN_LANGUAGES}; {language.name} needs --driver"
        )
    name, faults = program.function or signature.name, []
    for file, declaration in found_in(program, name):
        where = f"{program.in_own_words(file)}:{declaration.line}: `{declaration.name}`"
        try:
            target = Target(replace(program, defect=""), file, declaration, signature)
            _check_result(target)
            return adapter_for(grammar).driven(target, grammar), f"{where} cannot be called as {signature}"
        except MisdeclaredError as error:
            taken = count(len(declaration.parameters), "parameter")
            faults.append(f"{where} {str(error) or f'has {taken}'}, but must be callable as {signature}")
    raise MisdeclaredError(faults[0] if faults else lack_of(program, str(signature._replace(name=name))))


def _check_result(target: Target) -> None:
    if target.declaration.result == "void" and not target.signature.changed:
        raise MisdeclaredError("returns nothing")


def _refused(runner: Runner, program: Program, message: str, options: dict[str, Any]) -> Build:
    """A syntax error may be why the function was not found, so the compiler's word on that comes first."""
    if is_broken(program):
        alone = build(runner, replace(program, defect=""), **options)
        if alone.failure and not re.search(_LACKS_MAIN, alone.failure):
            return alone
    empty = replace(program, language=replace(program.language, compile=(), hello=""), defect=message)
    return replace(build(runner, empty), program=program, failure=message, log=message)


def _reason(failure: str, is_given: bool) -> str:
    """What a compiler's error in a driver says of the user's program, without its place."""
    if missing := re.search(r"undefined reference to [`']([^']+)'", failure):
        return f": `{missing[1]}` is not defined"
    if is_given:
        return ": " + re.sub(rf"\S*{DRIVER}\S*\s*|error(\[\w+\])?: ", "", failure)
    return ": docs/functions.md lists the types that it may take and return"
