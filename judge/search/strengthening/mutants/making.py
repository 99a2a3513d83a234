"""Makes a solution's mutants. Compiling is dear, so those in C or C++ all come from one build."""

import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.core.program import Family, Program
from judge.programs.compilation import compile_once
from judge.programs.executable import BINARY_NAME
from judge.programs.snapshot import BINARY
from judge.sandbox.runner import Runner
from judge.search.strengthening.mutants.c_edits import SWITCH, c_edits, with_switches
from judge.search.strengthening.mutants.mutation import Mutation, spread
from judge.search.strengthening.mutants.python_edits import python_mutations

_ALL_OFF = 0x7A6A756467656D75
"""The switch's first value. A mutant is the executable with these eight bytes replaced by its number."""
_MOST_BUILDS, _BUILDS_BEFORE_CAUTION = 5, 3
_BLAMED_LINE = r"(?m)^{}:(\d+):\d+:\s+(?:error|required from|in .* expansion of|note: in expansion of)"


class Mutants(NamedTuple):
    control: Program
    """The solution, unchanged, but made in the same way as the mutants."""
    mutations: list[Mutation]


def can_be_mutated(program: Program) -> bool:
    language = program.language
    is_plain_c = language.family is Family.C and language.run == ("{binary}",)
    return bool(program.main) and (language.id == "python" or is_plain_c)


def mutants_job(runner: Runner, program: Program, most: int) -> Mutants:
    if program.language.family is Family.C:
        return _from_one_build(runner, program, most)
    try:
        return Mutants(program, python_mutations(program, most))
    except (SyntaxError, RecursionError):  # It may be in Python 2, or in a later one than the judge's own.
        return Mutants(program, [])


def _from_one_build(runner: Runner, program: Program, most: int) -> Mutants:
    """An edit that the compiler refuses, as when a type lacks an operator, is dropped from the next build."""
    source = program.text_of(program.main).removeprefix("\ufeff")
    edits = spread(c_edits(source, "c" if program.language.id == "c" else "cpp"), most)
    language = program.language.with_flags(["-w"])
    for attempt in range(1, _MOST_BUILDS + 1):
        text = f"long long {SWITCH} = {_ALL_OFF}LL;\n".encode() + with_switches(source, edits)
        files = tuple((dict(program.files) | {program.main: text}).items())
        built = compile_once(runner, replace(program, files=files, language=language))
        if not built.failure:
            executable = Path(built.folder, BINARY_NAME).read_bytes()
            mutations = [
                Mutation(edit.line, edit.change, _switched(program, executable, number))
                for number, edit in enumerate(edits)
            ]
            return Mutants(_switched(program, executable, _ALL_OFF), mutations)
        blamed = _blamed_edits(built.log, program.main, text)
        is_cautious = attempt >= _BUILDS_BEFORE_CAUTION or not blamed
        kept = [
            edit
            for number, edit in enumerate(edits)
            if number not in blamed and (edit.suits_any_type or not is_cautious)
        ]
        if kept == edits:
            break
        edits = kept
    return Mutants(program, [])


def _blamed_edits(log: str, name: str, text: bytes) -> set[int]:
    lines = text.split(b"\n")
    numbers = re.findall(_BLAMED_LINE.format(re.escape(name)), log)
    marks = (re.match(rb"/\*(\d+)\*/", b"".join(lines[int(each) - 1 : int(each)])) for each in numbers)
    return {int(mark[1]) for mark in marks if mark}


def _switched(program: Program, executable: bytes, number: int) -> Program:
    content = executable.replace(_ALL_OFF.to_bytes(8, sys.byteorder), number.to_bytes(8, sys.byteorder))
    return Program(program.name, program.path, BINARY, (("program", content),), "program")
