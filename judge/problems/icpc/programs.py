"""A package's own programs: validators and submissions."""

import dataclasses
import re
from collections.abc import Sequence
from pathlib import Path

from judge.errors import UsageError
from judge.languages.recognise import NoProgramError, language_of
from judge.languages.snapshot import load_program, read_files, walk_files
from judge.model.program import Language, Program
from judge.problems.icpc.files import inside

Constants = Sequence[tuple[str, str]]
_SCRIPTED = Language(
    "scripts",
    "build and run scripts",
    compile=("sh", "-c", "if [ -f build ]; then ./build; fi && test -f run"),
    run=("sh", "-c", 'exec "$0" "$@"', "{build}/run"),
    version=(),
)


def with_constants(text: str, constants: Constants) -> str:
    for name, value in constants:
        text = text.replace("{{" + name + "}}", value)
    return text


def package_program(
    path: Path,
    package: Path,
    languages: Sequence[Language],
    constants: Constants = (),
    forced: Language | None = None,
    entry: Sequence[str] = (),
    name: str = "",
    may_have_scripts: bool = True,
) -> Program:
    names = list(walk_files(inside(path, package), follow_links=True)) if path.is_dir() else []
    for each in [path / name for name in names] or [path]:
        inside(each, package)
    if may_have_scripts and {"build", "run"} & set(names):
        program = Program(path.name, str(path), _SCRIPTED, tuple(read_files(path, names).items()), "run")
    elif (
        path.is_file() and not forced and not language_of(path.name, b"", languages) and not may_have_scripts
    ):
        raise NoProgramError(f"{path}: its language is not supported")
    else:
        program = load_program(path, languages, forced, name, [*entry, "main.*"], trusted=True)
    if (
        re.match(rb"#![^\n]*python2", dict(program.files).get(program.main, b""))
        and program.language.id == "python"
    ):
        raise NoProgramError(f"{path}: Python 2 is not supported")
    return filled_in(program, constants)


def filled_in(program: Program, constants: Constants) -> Program:
    files = (
        (file, with_constants(content.decode("utf-8", "surrogateescape"), constants))
        for file, content in program.files
    )
    return dataclasses.replace(
        program, files=tuple((file, text.encode("utf-8", "surrogateescape")) for file, text in files)
    )


def refuse(where: object, feature: str) -> UsageError:
    return UsageError(f"{where}: this package uses {feature}, which is not supported, so it is not graded")
