"""What a lenient build may do to a copy of a program. No fix adds or removes a line of the user's."""

import functools
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.core.program import Family, Language, Program
from judge.core.yaml_reader import load_yaml
from judge.programs import parsing
from judge.programs.executable import Build

SUPPLIED_FOLDER = "judge-lenient"


class Fix(NamedTuple):
    text: str
    """Completes 'It compiles ...'."""
    flags: tuple[str, ...] = ()
    prelude: str = ""
    """Code that is read before each source."""
    header: tuple[str, ...] = ()
    """The name and text of a header or a unit that is supplied."""
    in_code: tuple[str, ...] = ()
    """A pattern and its replacement, outside comments and strings."""
    in_strings: tuple[str, ...] = ()
    ending: str = ""
    """Code that is put after the main file's last line."""
    changes_language: bool = False
    blanked: tuple[str, ...] = ()
    """Lines that are emptied, without the white space around them."""


Fixes = tuple[Fix, ...]
Rebuild = Callable[[Fixes], Build]
"""Compiles the program with these fixes, or recalls having done so."""


@functools.cache
def table(name: str) -> dict[str, str]:
    """A table of dialects.yaml, with an entry for each of the words in a key."""
    entries = load_yaml(Path(__file__).with_name("dialects.yaml")).mapping()[name].mapping()
    return {word: node.text() for key, node in entries.items() for word in key.split()}


def other_language(language: Language) -> Fix:
    name = language.otherwise.name if language.otherwise else language.name
    return Fix(f"as {name}", changes_language=True)


def with_fixes(program: Program, fixes: Sequence[Fix]) -> Program:
    language, files, flags = program.language, dict(program.files), list[str]()
    if language.otherwise and any(fix.changes_language for fix in fixes):
        language = language.otherwise
        if language.family is Family.C:  # GCC goes by the extension unless it is told.
            kind = "c" if ".c" in language.extensions else "c++"
            language = replace(language, compile=(language.compile[0], "-x", kind, *language.compile[1:]))
    for fix in fixes:
        flags += fix.flags
        if fix.blanked:
            files = {name: _with_blanks(content, fix.blanked) for name, content in files.items()}
        if fix.in_code or fix.in_strings:
            files = {name: _rewritten(content, fix, language) for name, content in files.items()}
    for fix in fixes:
        files[program.main] += f"\n{fix.ending}\n".encode() if fix.ending else b""
    if headers := {
        f"{SUPPLIED_FOLDER}/{fix.header[0]}": fix.header[1].encode() for fix in fixes if fix.header
    }:
        files |= headers
        flags += ["-idirafter", SUPPLIED_FOLDER] if language.family is Family.C else []
    prelude = "".join(f"{fix.prelude}\n" for fix in fixes if fix.prelude)
    if prelude and language.family is Family.PYTHON:
        files[f"{SUPPLIED_FOLDER}/sitecustomize.py"] = prelude.encode()
        language = replace(language, env=(*language.env, ("PYTHONPATH", f"{{build}}/{SUPPLIED_FOLDER}")))
    elif prelude:
        files[f"{SUPPLIED_FOLDER}/prelude.h"] = prelude.encode()
        flags += ["-include", f"{SUPPLIED_FOLDER}/prelude.h"]
    return replace(program, language=language.with_flags(flags), files=tuple(sorted(files.items())))


def _with_blanks(content: bytes, blanked: Sequence[str]) -> bytes:
    unwanted = {line.encode() for line in blanked}
    lines = content.split(b"\n")
    return b"\n".join(b"" if line.strip() in unwanted else line for line in lines)


def _rewritten(content: bytes, fix: Fix, language: Language) -> bytes:
    source = content.decode("utf-8", "surrogateescape")
    if fix.in_code:
        code = parsing.code_only(source, language.id)
        code = re.sub(r"(?m)^[ \t]*#[ \t]*include.*", lambda line: " " * len(line[0]), code)
        changes = [
            (found.span(), found.expand(fix.in_code[1])) for found in re.finditer(fix.in_code[0], code)
        ]
    else:
        pattern, replacement = fix.in_strings
        strings = parsing.string_spans(source, language.id)
        changes = [(span, re.sub(pattern, replacement, source[slice(*span)])) for span in strings]
    pieces, done = [], 0
    for (start, end), new in changes:
        lost_lines = source.count("\n", start, end) - new.count("\n")
        pieces += [source[done:start], new, "\n" * lost_lines]
        done = end
    return "".join([*pieces, source[done:]]).encode("utf-8", "surrogateescape")
