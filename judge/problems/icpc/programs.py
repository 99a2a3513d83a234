"""A package's own programs: validators and submissions."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.core.program import Language, Program
from judge.problems.checktestdata import checktestdata_program
from judge.problems.package_files import files_inside
from judge.programs import python_2
from judge.programs.definitions import language_named
from judge.programs.detection import shebang
from judge.programs.snapshot import load_program, read_files

Constants = Sequence[tuple[str, str]]
_SCRIPTED = Language(
    "scripts",
    "build and run scripts",
    compile=("sh", "-c", "if [ -f build ]; then ./build; fi && test -f run"),
    run=("sh", "-c", 'exec "$0" "$@"', "{build}/run"),
    version=(),
)


def with_constants(content: bytes, constants: Constants) -> bytes:
    for name, value in constants:
        content = content.replace(b"{{%s}}" % name.encode(), value.encode())
    return content


def package_program(
    path: Path,
    package: Path,
    languages: Sequence[Language],
    constants: Constants = (),
    forced: Language | None = None,
    entry: Sequence[str] = (),
) -> Program:
    names = files_inside(path, package) or [path.name]
    if not forced and any(name.endswith(".py3") for name in names):
        forced = language_named("python", languages)
    entry = [*entry, "__main__.py", "main.*"]
    program = load_program(path, languages, forced, entry=entry, trusted=True)
    if not forced and program.language.id == "python" and _is_python_2(program):
        program = replace(program, language=language_named("python2", languages))
    return filled_in(program, constants)


def _is_python_2(program: Program) -> bool:
    """By its shebang. Where that names no version, as in old packages, by how it is written."""
    command = " ".join(shebang(dict(program.files)[program.main]))
    if version := re.search("(?:python|pypy)([23])", command):
        return version[1] == "2"
    return any(python_2.old_names(program)) or python_2.has_old_syntax(program)


def validator_program(
    path: Path, package: Path, languages: Sequence[Language], constants: Constants
) -> Program:
    """Unlike a submission, it may bring its own `build` and `run` scripts."""
    names = files_inside(path, package)
    if path.suffix == ".ctd":
        return filled_in(checktestdata_program(path, languages), constants)
    if not {"build", "run"} & set(names):
        return package_program(path, package, languages, constants)
    files = tuple(read_files(path, names).items())
    return filled_in(Program(path.name, str(path), _SCRIPTED, files, main="run"), constants)


def filled_in(program: Program, constants: Constants) -> Program:
    files = ((file, with_constants(content, constants)) for file, content in program.files)
    return replace(program, files=tuple(files))
