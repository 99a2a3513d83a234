"""A package's own programs: validators and submissions."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from judge.languages.definitions import language_named
from judge.languages.snapshot import load_program, read_files
from judge.model.program import Language, Program
from judge.problems.package_files import files_inside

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
) -> Program:
    names = files_inside(path, package) or [path.name]
    forced = forced or marked_python(names, languages)
    program = load_program(path, languages, forced, entry=[*entry, "__main__.py", "main.*"], trusted=True)
    return filled_in(program, constants)


def marked_python(names: Sequence[str], languages: Sequence[Language]) -> Language | None:
    """The format's extensions .py2 and .py3 say which Python is meant."""
    endings = {Path(name).suffix for name in names}
    marked = [language for ending, language in ((".py2", "python2"), (".py3", "python")) if ending in endings]
    return language_named(marked[0], languages) if marked else None


def validator_program(
    path: Path, package: Path, languages: Sequence[Language], constants: Constants
) -> Program:
    """Unlike a submission, it may bring its own `build` and `run` scripts."""
    names = files_inside(path, package)
    if not {"build", "run"} & set(names):
        return package_program(path, package, languages, constants)
    files = tuple(read_files(path, names).items())
    return filled_in(Program(path.name, str(path), _SCRIPTED, files, main="run"), constants)


def filled_in(program: Program, constants: Constants) -> Program:
    files = (
        (file, with_constants(content.decode("utf-8", "surrogateescape"), constants))
        for file, content in program.files
    )
    return dataclasses.replace(
        program, files=tuple((file, text.encode("utf-8", "surrogateescape")) for file, text in files)
    )
